"""A sheet's lettering as a person groups it: in views, tables and notes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote, ReadBy, Text

PartKind = Literal["view", "table", "notes", "index", "title block", "other"]
#: Capitals, figures and JSON make short tokens.
CHARACTERS_A_TOKEN = 2.5
#: The characters that an entry's id and place add to it.
ENTRY_OVERHEAD = 20
#: From this many up, a part's entries that read alike are listed once, with their count.
REPEATS = 4


class Entry(NamedTuple):
    """A whole note, a table's row, a tag with its labels, or a lone line."""

    ref: PageRef
    box: Box
    text: str
    lines: tuple[Quote, ...]
    #: Its part's place among the sheet's. None for a line that is listed by itself.
    part: int | None = None

    @classmethod
    def of_line(cls, ref: PageRef, text: Text) -> Entry:
        return cls(ref, text.box, text.text, (text.quote,))

    @property
    def read_by(self) -> ReadBy:
        return next((line.read_by for line in self.lines if line.read_by != "text"), "text")

    @property
    def tokens(self) -> float:
        return (len(self.text) + ENTRY_OVERHEAD) / CHARACTERS_A_TOKEN


@dataclass(eq=False)
class Part:
    ref: PageRef
    kind: PartKind
    #: As a model asks for it: `5 Stair section`, `DOOR SCHEDULE`.
    name: str
    #: For a view, all that a picture of it must show.
    box: Box
    columns: tuple[str, ...] = ()
    #: Its places in the sheet's `views` and `plans`.
    view: int | None = None
    plan: int | None = None
    entries: list[Entry] = field(default_factory=list)


def counted_once(entries: Iterable[Entry]) -> list[tuple[Entry, int]]:
    """Each with the number of entries that it stands for."""
    alike = defaultdict(list)
    for entry in (entries := list(entries)):
        alike[entry.ref, entry.part, entry.text].append(entry)
    groups = ((entry, alike[entry.ref, entry.part, entry.text]) for entry in entries)
    return [
        (entry, len(group) if len(group) >= REPEATS else 1)
        for entry, group in groups
        if len(group) < REPEATS or entry is group[0]
    ]


def tokens_of(entries: Iterable[Entry]) -> float:
    return sum(entry.tokens for entry, _ in counted_once(entries))
