"""The answering side: takes a conversation, reads it and replies. Uses only the standard library."""

import json
import time
from collections.abc import Collection
from pathlib import Path
from typing import Any

from benchmarks.relay.conversation import CLOSED, POLL, Conversation, compact, conversations
from benchmarks.relay.schema import faults

#: Characters. An assistant's shell cuts output that is much longer.
PAGE = 27_000
_CALL = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "arguments": {"type": "object"}},
    "required": ["name", "arguments"],
}
_CALLS = {"properties": {"tool_calls": {"type": "array", "items": _CALL}}, "additionalProperties": False}


class Refused(Exception):
    """Nothing was sent."""


def take_next(folder: Path, only: Collection[str], seconds: float) -> str:
    deadline = time.monotonic() + seconds
    while not (folder / CLOSED).exists():
        waiting = [each for each in conversations(folder) if each.waiting()]
        for each in waiting:
            if (not only or each.prompt in only) and each.claim():
                return page(each, 1, whole=True)
        if time.monotonic() >= deadline:
            others = ", ".join(sorted({each.prompt for each in waiting})) or "none"
            return f"NOTHING YET. The run goes on, so ask again. Waiting for others: {others}."
        time.sleep(POLL)
    return "FINISHED. The run has ended."


def reply(conversation: Conversation, text: str, seconds: float) -> str:
    """After tool calls it waits for their results. Raises Refused."""
    turn = _held(conversation)
    try:
        given = json.loads(text)
    except ValueError as error:
        raise Refused(f"Not JSON: {error}") from None
    if wrong := _faults(conversation, turn, given):
        raise Refused("; ".join(wrong[:20]))
    conversation.renew()
    conversation.write(f"reply-{turn}.json", compact(given))
    if "tool_calls" not in given:
        return "ANSWERED. This conversation is over."
    deadline = time.monotonic() + seconds
    while not conversation.waiting():
        if time.monotonic() >= deadline or (conversation.folder.parent / CLOSED).exists():
            return f"The calls were sent, and no results have come. Try: show {conversation.folder}"
        time.sleep(POLL)
    return page(conversation, 1, whole=False)


def page(conversation: Conversation, number: int, *, whole: bool) -> str:
    """Of the turn that waits, or of all up to it. Raises Refused."""
    turn = _held(conversation)
    pages = _pages(_text(conversation, turn, whole=whole or turn == 1))
    if not 1 <= number <= len(pages):
        raise Refused(f"There are {len(pages)} pages.")
    if number < len(pages):
        ending = f"READ ON: show {conversation.folder} --page {number + 1}{' --all' * (whole and turn > 1)}"
    elif conversation.load(f"turn-{turn}.json")["may_call"]:
        ending = 'REPLY with {"tool_calls":[{"name":"...","arguments":{...}}]}, or with the answer.'
    else:
        ending = "REPLY with the answer. No tool may be called."
    heading = f"CONVERSATION {conversation.folder}, turn {turn}, page {number} of {len(pages)}"
    return f"{heading}\n{pages[number - 1]}\n{ending}"


def _held(conversation: Conversation) -> int:
    if (turn := conversation.waiting()) is None:
        raise Refused(f"No turn is waiting in {conversation.folder}.")
    return turn


def _faults(conversation: Conversation, turn: int, given: Any) -> list[str]:
    if not isinstance(given, dict):
        return ["A reply is a JSON object"]
    if "tool_calls" not in given:
        schema = conversation.load("schema.json")
        return list(faults(given, schema, schema, "answer"))
    if not conversation.load(f"turn-{turn}.json")["may_call"]:
        return ["No tool may be called in this turn. Give the answer"]
    return list(faults(given, _CALLS, {}, "reply")) if given["tool_calls"] else ["tool_calls is empty"]


def _text(conversation: Conversation, turn: int, *, whole: bool) -> str:
    files = {"SYSTEM": "system.txt", "TOOLS": "tools.txt", "ANSWER'S SCHEMA": "schema.json"} if whole else {}
    files |= {f"TURN {each}": f"turn-{each}.txt" for each in range(1 if whole else turn, turn + 1)}
    texts = {title: conversation.read(name) for title, name in files.items()}
    return "\n".join(f"=== {title}\n{text}" for title, text in texts.items() if text)


def _pages(text: str) -> list[str]:
    pages = []
    while len(text) > PAGE:
        end = text.rfind("\n", 0, PAGE) + 1 or PAGE
        pages.append(text[:end])
        text = text[end:]
    return [*pages, text]
