"""Stands in for a model that follows up one entry of its start, and knows nothing of what it should find."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from pipeline.agents.contents.parts import Entry
from pipeline.agents.investigation import CALLS_A_STEP
from pipeline.llm.gateway import Gateway
from pipeline.llm.question import Answer, Question, ToolCall, ToolCalls
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import is_mark

Call = tuple[str, dict[str, Any]]

MOST_MARKS = 3
_MARK = re.compile(r"\b[A-Z]{1,4}-?\d{1,4}(?:\.\d{1,2})?[A-Z]?\b|\b\d{3,4}[A-Z]?\b(?![\"'])")
_WORD = re.compile(r"\b[A-Z]{3,}\b")
_FILLER = re.compile(
    r"THE|AND|FOR|ALL|SEE|PER|NOT|ARE|ANY|SHALL|WITH|FROM|THAT|THIS|WHERE|EACH|REFER|PROVIDE"
)


def calls_from(entry: Entry, words: str, sheet: Sheet) -> list[Call]:
    """`words` are those of the entry that caught the eye."""
    callouts = (c for c in sheet.callouts if c.sheet and entry.box.holds(c.quote.box))
    calls: list[Call] = [
        ("follow", {"callout": f"{c.view}/{c.sheet}"}) if c.view else ("read", {"sheet": c.sheet})
        for c in callouts
    ]
    first_cell = entry.text.partition("|")[0] if "|" in entry.text else ""
    # A stacked tag is listed as its two lines, `EF 1`, so the entry as a whole may be a mark.
    whole = entry.text if is_mark(entry.text.replace(" ", "-")) else ""
    marks = dict.fromkeys(
        filter(None, [first_cell, whole, *_MARK.findall(f"{words} | {entry.text}".upper())])
    )
    calls += [("facts", {"thing": mark}) for mark in list(marks)[:MOST_MARKS]]
    phrases = (words, entry.text.replace("|", " "), *_neighbours(words), *_neighbours(entry.text))
    return [*calls, *(("search", {"words": phrase}) for phrase in dict.fromkeys(phrases) if phrase)]


class Follower(Gateway):
    """Makes its calls in order, again where a step had no room, and then asks for what results left out."""

    def __init__(self, like: Gateway, calls: list[Call]) -> None:
        super().__init__(like.server, like.settings, like.ledger)
        self._waiting = list(calls)
        self._made: list[Call] = []

    def turn(self, question: Question[Answer]) -> Answer | ToolCalls:
        if question.earlier:
            answered = list(zip(self._made, question.earlier[-1].results, strict=True))
            self._waiting[:0] = [call for call, result in answered if "no room" in result.get("error", "")]
            self._waiting += [more for call, result in answered for more in _rest(call, result)]
        if question.must_answer or not question.tools or not self._waiting:
            return question.answer.model_construct()
        self._made, self._waiting = self._waiting[:CALLS_A_STEP], self._waiting[CALLS_A_STEP:]
        calls = (ToolCall(str(at), name, json.dumps(given)) for at, (name, given) in enumerate(self._made))
        return ToolCalls(tuple(calls), {})


def _neighbours(text: str) -> Iterator[str]:
    words = [word for word in _WORD.findall(text.upper()) if not _FILLER.fullmatch(word)]
    return map(" ".join, pairwise(words))


def _rest(call: Call, result: Mapping[str, Any]) -> Iterator[Call]:
    name, given = call
    if result.get("next_page") and name == "read":
        yield name, given | {"page": result["next_page"]}
    if name in ("search", "facts") and "sheet" not in given and "note" not in result:
        for sheet in result.get("more_by_sheet", ()):
            yield "search", {"words": given.get("words") or given["thing"], "sheet": sheet}
