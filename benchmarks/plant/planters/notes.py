"""Defects in notes: a value changed in one of the places that state it, and a wrong section number."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

EDITION = re.compile(
    r"(20[012]\d) (?:IBC|IFC|NEC|INTERNATIONAL \w+ CODE)|(?:IBC|ASCE 7|ACI 318)[ -](\d\d+)\b"
)
AMOUNT = re.compile(r"(?<![\d/.,-])(\d+) ?(?:\"|PS[IF]\b|MPH\b|INCH|FEET\b)", re.IGNORECASE)
REQUIRED = re.compile(r"\b(?:SHALL|MUST)\b", re.IGNORECASE)
SECTION = re.compile(r"SECTION (\d\d ?\d\d ?(\d\d))\b", re.IGNORECASE)


def other_edition(raw: RawSet, chance: Random) -> Iterator[Defect]:
    places = defaultdict(list)
    for line in _lines(raw):
        if found := EDITION.search(line.text):
            places[found[0]].append((line, found))
    for code, named in places.items():
        for line, found in named if len(named) > 1 else ():
            group = found.lastindex or 1
            earlier = f"{int(found[group]) - 3:02}"
            yield Defect("note.value", (_swap(line, found.span(group), earlier),), changes=frozenset({code}))


def other_amount(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """In a requirement that is printed twice or more, word for word."""
    places = defaultdict(list)
    for line in _lines(raw):
        if REQUIRED.search(line.text) and line.page in raw.numbers:
            places[line.text].append(line)
    for text, lines in places.items():
        if len({line.page for line in lines}) > 1 and (found := AMOUNT.search(text)):
            edit = _swap(chance.choice(lines), found.span(1), str(int(found[1]) * 2))
            yield Defect("note.value", (edit,), changes=frozenset({text}))


def absent_section(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """A sheet's citation of a section that the set holds gets a number that it does not."""
    cited = [(line, found) for line in _lines(raw) if (found := SECTION.search(line.text))]
    held = {found[1] for line, found in cited if line.page not in raw.numbers and not found.start()}
    for line, found in cited:
        if line.page in raw.numbers and found[1] in held:
            edit = _swap(line, found.span(2), str(chance.randrange(91, 99)))
            yield Defect("spec.section", (edit,), changes=frozenset({"specification"}))


def _lines(raw: RawSet) -> Iterator[Words]:
    return (line for lines in raw.lines.values() for line in lines)


def _swap(line: Words, span: tuple[int, int], new: str) -> Edit:
    return Edit(line, line.text[: span[0]] + new + line.text[span[1] :])


PLANTERS: tuple[Planter, ...] = (other_edition, other_amount, absent_section)
