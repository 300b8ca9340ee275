"""A turn in which a model calls tools, from a server's message or from the ledger's copy of it."""

import json
from typing import Any

from pipeline.llm.question import ToolCall, ToolCalls

#: What a kept turn starts with. No answer does, since an answer is JSON.
KEPT = "tool calls: "
#: More in one turn are dropped, and are not sent back.
MOST_CALLS = 16


def tool_calls_in(kept: str) -> ToolCalls | None:
    try:
        message = json.loads(kept.removeprefix(KEPT)) if kept.startswith(KEPT) else {}
    except (ValueError, RecursionError):
        return None
    given = message.get("tool_calls", [])[:MOST_CALLS]
    calls = tuple(_call(number, call) for number, call in enumerate(given))
    # Other fields of a call, such as Gemini's thought signature, go back as they came.
    whole = [
        own | {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": _valid(call)}}
        for own, call in zip(given, calls, strict=True)
    ]
    return (
        ToolCalls(calls, {"content": None, **message, "role": "assistant", "tool_calls": whole})
        if calls
        else None
    )


def _call(number: int, given: dict[str, Any]) -> ToolCall:
    function = given["function"] if isinstance(given.get("function"), dict) else {}
    arguments = function.get("arguments") or "{}"
    return ToolCall(
        id=str(given.get("id") or f"call_{number}"),
        name=str(function.get("name") or "unnamed")[:64],
        arguments=arguments if isinstance(arguments, str) else json.dumps(arguments),
    )


def _valid(call: ToolCall) -> str:
    """Some servers refuse a conversation that holds their own model's broken JSON."""
    try:
        return call.arguments if isinstance(json.loads(call.arguments), dict) else "{}"
    except (ValueError, RecursionError):
        return "{}"
