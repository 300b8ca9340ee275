"""Finds a set's parts by their sheet, and its entries by their words."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from math import log

from pipeline.agents.contents.border import Printing, border_lettering
from pipeline.agents.contents.parts import Entry, Part
from pipeline.agents.contents.sorting import parts_of
from pipeline.agents.spelling import spelled
from pipeline.link.requirements.words import words_of
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.values.marks import mark_key

#: A word that more entries have says little of any, and would make planning grow faster than the set.
COMMON = 300
#: Of an entry's words, so many count towards its likeness, lest long notes always win.
TELLING_WORDS = 3
#: The tokens at which an entry's likeness is halved, since it takes the room of several.
LONG = 60
_MARK = re.compile(r"\b[A-Z]{1,5}[-. ]?\d{1,4}(?:[.-]\d{1,3})?[A-Z]?\b|\b\d{3,4}(?:\.?[A-Z]\d?)?\b")
#: A number that is no part of a word, with its decimals, its fraction or its inches.
_FIGURE = re.compile(r"(?<![\w.])\d+(?:(?:[./]|' ?-? ?)\d+)*")
_ENDING = re.compile(r"(?<=[A-Z]{3})(?:ING|ED|E)$")


def terms_of(text: str) -> frozenset[str]:
    """Its words without their endings, and its marks however they are spelled."""
    capitals = text.upper().replace("|", " ; ")
    words = (_ENDING.sub("", word) for word in words_of(capitals))
    return frozenset((*words, *map(mark_key, _MARK.findall(capitals))))


class Contents:
    def __init__(self, drawings: DrawingSet) -> None:
        self._drawings = drawings
        self._parts: dict[PageRef, list[Part]] = {}

    def parts(self, ref: PageRef) -> list[Part]:
        if ref not in self._parts:
            # Threads that sort a sheet at once must end with the same parts.
            self._parts.setdefault(ref, parts_of(self._drawings.at(ref), self._border))
        return self._parts[ref]

    def part_of(self, entry: Entry) -> Part | None:
        return None if entry.part is None else self.parts(entry.ref)[entry.part]

    def entries(self, ref: PageRef) -> list[Entry]:
        return [entry for part in self.parts(ref) for entry in part.entries]

    def entry_at(self, ref: PageRef, box: Box) -> Entry | None:
        """The one that prints what is quoted there."""
        held = (
            entry
            for entry in self.entries(ref)
            if entry.box.touches(box) and any(box.holds(q.box) or q.box.holds(box) for q in entry.lines)
        )
        return min(held, key=lambda entry: abs(entry.box.area - box.area), default=None)

    def search(self, words: str, on: Container[PageRef] | None = None) -> tuple[list[Entry], bool]:
        """The entries with all the words, or else with some, the rarest first. And whether they have all."""
        # `EF1` and `EF 1` are both the mark `EF-1`, whose parts need not stand as words.
        marks = _MARK.findall(words.upper()) if _MARK.fullmatch(words.upper().strip()) else []
        terms = frozenset(map(mark_key, marks)) or terms_of(_MARK.sub(_apart, words.upper()))
        scores: Counter[int] = Counter()
        weights: dict[int, float] = defaultdict(float)
        for term in sorted(terms):
            for at in (holders := self._holders.get(term, [])):
                if on is None or self._all[at].ref in on:
                    scores[at] += 1
                    weights[at] += log(1 + len(self._all) / len(holders))
        whole = [at for at, count in scores.items() if count == len(terms)]
        for figure in _figures(words):
            whole = [at for at in whole if figure.search(self._titled(self._all[at]))]
        if not whole and all(map(str.isdecimal, terms)):
            # Part of a figure is no part of an answer.
            return [], False
        ranked = sorted(whole) or sorted(scores, key=lambda at: (-weights[at], at))
        return [self._all[at] for at in ranked], bool(whole)

    def related(self, own: Sequence[Entry]) -> list[Entry]:
        """What the rest of the set says of the same things, likeliest first.

        A word counts by the share of its uses that are here: GAS for a plumber's sheets, and their marks.
        """
        uses = Counter(term for entry in own for term in self._terms(entry.text))
        shares: dict[int, list[float]] = defaultdict(list)
        for term, count in uses.items():
            holders = self._holders.get(term, [])
            if 0 < len(holders) <= COMMON + count and len(term) > 2:
                for at in holders:
                    shares[at].append(min(count / len(holders), 1))
        scores = {
            at: sum(sorted(each, reverse=True)[:TELLING_WORDS]) / (1 + self._all[at].tokens / LONG)
            for at, each in shares.items()
        }
        ours, said = set(own), {entry.text for entry in own}
        others = (self._all[at] for at in sorted(scores, key=lambda at: (-round(scores[at], 6), at)))
        return _first_of_each(e for e in others if e not in ours and e.text not in said)

    def _titled(self, entry: Entry) -> str:
        part = self.part_of(entry)
        return spelled(f"{part.name} ; {entry.text}" if part and part.kind == "table" else entry.text)

    def _terms(self, text: str) -> frozenset[str]:
        return self._spelled.get(text) or terms_of(text)

    @cached_property
    def _border(self) -> set[Printing]:
        return border_lettering([sheet for sheet in self._drawings.sheets if not sheet.spec])

    @cached_property
    def _all(self) -> list[Entry]:
        """Title blocks repeat the same names and addresses on every sheet, and are left out."""
        parts = (part for sheet in self._drawings.sheets for part in self.parts(sheet.ref))
        return [entry for part in parts if part.kind != "title block" for entry in part.entries]

    @cached_property
    def _spelled(self) -> dict[str, frozenset[str]]:
        return {text: terms_of(text) for text in {entry.text for entry in self._all}}

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        holders = defaultdict(list)
        for at, entry in enumerate(self._all):
            part = self.part_of(entry)
            # A row is found by its table's title too: "door 101".
            title = terms_of(part.name) if part and part.kind == "table" else frozenset()
            for term in self._spelled[entry.text] | title:
                holders[term].append(at)
        return dict(holders)


def _figures(words: str) -> Iterator[re.Pattern[str]]:
    """Terms have no punctuation, so by them alone 101 is 1.01, and 3'-0" is any 3 with any 0."""
    for figure in _FIGURE.findall(spelled(words)):
        digits = re.sub(r"' ?-? ?", "' ?-? ?", re.sub(r"^0+(?=\d)", "", figure).replace(".", r"\."))
        yield re.compile(rf"(?<!\d)(?<!\d\.)0*{digits}(?!\d)")


def _apart(mark: re.Match[str]) -> str:
    """`DOOR 101` is a word and a number, and need not be printed together."""
    return mark[0].replace(" ", " ; ")


def _first_of_each(entries: Iterable[Entry]) -> list[Entry]:
    firsts: dict[str, Entry] = {}
    for entry in entries:
        firsts.setdefault(entry.text, entry)
    return list(firsts.values())


@once_a_set
def contents_of(drawings: DrawingSet) -> Contents:
    return Contents(drawings)


def within(entries: Iterable[Entry], tokens: float) -> list[Entry]:
    """The first that there is room for."""
    kept = []
    for entry in entries:
        if (tokens := tokens - entry.tokens) < 0:
            break
        kept.append(entry)
    return kept
