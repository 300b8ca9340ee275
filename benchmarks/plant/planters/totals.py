"""Totals that their rows no longer give, and ratings under their loads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.raw import RawSet, once
from benchmarks.plant.rewrite import Edit

TOTAL = re.compile(r"\b(?:SUB)?TOTAL\b", re.IGNORECASE)
#: At the end of a line, with a short unit or none.
FIGURE = re.compile(r"(?:^|[:=.] )(\d[\d,]*(?:\.\d+)?) ?(?:[A-Za-z]{1,3}|SQ\.? FT)?$")
#: A footer that counts its rows.
COUNT = re.compile(r"total: \d+$")
ESTIMATE = re.compile(r"EST\. DEMAND|DEMAND LOAD", re.IGNORECASE)
CONNECTED = re.compile(r"TOTAL (?:CONN|PHASE|LOAD:)", re.IGNORECASE)
RATING = re.compile(r"\b(?:BUS AMPS|RATING|AMPERAGE|MAINS?(?: RATING| BREAKER)?):", re.IGNORECASE)
LOAD = re.compile(r"TOTAL (?:EST\. )?(?:DEMAND|CURRENT)", re.IGNORECASE)
NUMBERED = re.compile(r"(\d{1,2})\. +(?=[A-Z].{30})")
#: In text heights: from a caption to its figure, and the height of a table.
ROW_REACH, TALLEST = 90, 150
#: The VA of one amp at 480 V, three phase. At any lower voltage a load draws more.
VA_AN_AMP = 831


class Printed(NamedTuple):
    line: Words
    match: re.Match[str]

    @property
    def amount(self) -> float:
        return float(self.match[1].replace(",", ""))

    @property
    def place(self) -> Words:
        return self.line.part(*self.match.span(1))

    @property
    def decimals(self) -> int:
        return len(self.match[1].partition(".")[2])

    def rewritten(self, amount: float) -> Edit:
        new = f"{amount:{',' if ',' in self.match[1] else ''}.{self.decimals}f}"
        return Edit.inside(self.line, self.match.span(1), new)


class Total(NamedTuple):
    stated: Printed
    #: Empty for a panel's, whose circuits stand in several columns.
    parts: list[Printed]


def changed_total(raw: RawSet, chance: Random) -> Iterator[Defect]:
    for stated, parts in totals(raw):
        edit = stated.rewritten(stated.amount + chance.choice((-1, 1)) * _error(stated, chance))
        yield _defect(edit, stated, parts)


def changed_row(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """A row was revised, and its total was not."""
    for stated, parts in totals(raw):
        if rows := [part for part in parts if part.amount and not _is_total(raw, part)]:
            row = chance.choice(rows)
            yield _defect(row.rewritten(row.amount + _error(stated, chance)), stated, [stated])


def small_main(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """A rating in a schedule's head is put under the first load that is stated below it."""
    loads = [own for line in raw.drawn if LOAD.search(line.text) for own in _figures_of(raw, line)[:1]]
    captions = [line for line in raw.drawn if RATING.search(line.text)]
    for caption in captions:
        under = (
            load
            for load in loads
            if load.line.page == caption.page and load.line.box.y0 > caption.box.y1
            if -5 < (load.line.box.cx - caption.box.cx) / caption.size < ROW_REACH
            if not any(_heads_the_next(other, caption, load.line) for other in captions)
        )
        load = min(under, key=lambda load: load.line.box.y0, default=None)
        for rating in _figures_of(raw, caption)[:1] if load else ():
            if load and re.search(r"[\d ]A$", rating.line.text):
                amps = load.amount if re.search(r"[\d ]A$", load.line.text) else load.amount / VA_AN_AMP
                edit = rating.rewritten(chance.uniform(0.6, 0.85) * amps)
                if amps > (0.1 if rating.decimals else 20):
                    yield Defect("total.capacity", (edit,), against=(load.line,))


def line_given_twice(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Few sets have a worksheet, so two numbered notes of one line each are made into its lines."""
    for lines in raw.sheets.values():
        notes = [(match, line) for line in lines if (match := NUMBERED.match(line.text))]
        for (first, upper), (second, lower) in pairwise(notes):
            if int(second[1]) == int(first[1]) + 1 and raw.under(upper) == lower and lower.text.endswith("."):
                texts = (
                    f"{n[1]}. STATIC HEAD AT THE MAIN: {psi} PSI" for n, psi in ((first, 55), (second, 62))
                )
                yield Defect("note.value", tuple(map(Edit, (upper, lower), texts)))


@once
def totals(raw: RawSet) -> list[Total]:
    """Figures after the word, which some run of the figures over them gives, and panels' connected loads."""
    found = []
    for caption in (line for line in raw.drawn if TOTAL.search(line.text) and not ESTIMATE.search(line.text)):
        for stated in (own for own in _figures_of(raw, caption) if own.amount >= 20 * 10**-own.decimals):
            if parts := _parts(raw, stated):
                found.append(Total(stated, parts))
            elif CONNECTED.match(caption.text) and stated.amount > 1000:
                found.append(Total(stated, []))
    return found


def _heads_the_next(other: Words, caption: Words, load: Words) -> bool:
    """Whether the load is of a schedule to the right of the caption's, which has a rating of its own."""
    between = caption.box.cx + ROW_REACH / 2 * caption.size < other.box.cx < load.box.x1
    return other.page == load.page and other.box.y1 < load.box.y0 and between


def _defect(edit: Edit, stated: Printed, proof: list[Printed]) -> Defect:
    """Other checks may read the same figures."""
    follows = frozenset({"code.occupancy", "schedule.value", "total.capacity", "note.value"})
    places = (stated.place, edit.old)
    return Defect("total.sum", (edit,), places, follows=follows, against=tuple(p.line for p in proof))


def _error(stated: Printed, chance: Random) -> float:
    return stated.amount * chance.uniform(0.12, 0.35)


def _printed(line: Words) -> Printed | None:
    match = FIGURE.search(line.text)
    return Printed(line, match) if match else None


def _figures_of(raw: RawSet, caption: Words) -> list[Printed]:
    """In its own line, or else after it, or else under it."""
    if (own := _printed(caption)) and not COUNT.search(caption.text):
        return [own]
    found = []
    for line in raw.beside(caption, ROW_REACH):
        if not (own := _printed(line)) or own.match.start(1):
            break
        found.append(own)
    below = (line for line in raw.near(caption, 1.5) if line.upright.cy > caption.upright.y1)
    under = next(below, None)
    return found or [own for own in [under and _printed(under)] if own and not own.match.start(1)]


def _is_total(raw: RawSet, own: Printed) -> bool:
    box, reach = own.line.upright, ROW_REACH * own.line.size
    row = raw.within(own.line, box._replace(x0=box.x0 - reach, y0=box.cy, y1=box.cy))
    return any(TOTAL.search(line.text) for line in (own.line, *row))


def _parts(raw: RawSet, stated: Printed) -> list[Printed]:
    box = stated.line.upright
    over = raw.within(stated.line, box._replace(y0=box.y0 - TALLEST * stated.line.size, y1=box.y0))
    column = list(filter(None, map(_printed, sorted(over, key=lambda line: -line.upright.cy))))
    for figures in (column, [own for own in column if not _is_total(raw, own)], column[1:]):
        for count, amount in enumerate(accumulate(own.amount for own in figures), 1):
            slack = min(0.02 * amount, count * 10**-stated.decimals / 2)
            if sum(bool(own.amount) for own in figures[:count]) > 1 and abs(amount - stated.amount) <= slack:
                return figures[:count]
    return []


PLANTERS: tuple[Planter, ...] = (changed_total, changed_row, small_main, line_given_twice)
