"""Defects between equipment, panel schedules and the circuits on plans."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

PANEL = re.compile(r"(?:(?:BRANCH )?PANEL(?:BOARD)?|DESIGNATION):? ([A-Z\d-]{2,8})", re.IGNORECASE)
MARK = re.compile(r"[A-Z]{1,4}-\d{1,3}")
SUPPLY = re.compile(r"(\d{3})V?[/-][13].{0,6}")
TRIP = re.compile(r"(\d{2,3}) ?A?(?:/[123])?")
#: In letter heights: how far from a circuit's description its breaker stands.
REACH = 20


def absent_circuit(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """No panel of two sections has a circuit past 84."""
    lines = [line for page in raw.lines.values() for line in page]
    panels = {match[1] for line in lines if (match := PANEL.fullmatch(line.text))}
    for line in lines:
        panel, _, numbers = line.text.rpartition("-")
        if panel in panels and re.fullmatch(r" ?\d{1,2}(?:,\d{1,2})*", numbers):
            new = f"{panel}-{chance.randint(85, 99)}"
            yield Defect("circuit.undefined", (Edit(line, new),), changes=frozenset({new}))


def other_volts(raw: RawSet, chance: Random) -> Iterator[Defect]:
    for mark, supply, _ in _fed_equipment(raw):
        new = ("208" if supply.text[:3] in ("277", "460", "480") else "480") + supply.text[3:]
        yield Defect("equipment.electrical", (Edit(supply, new),), changes=frozenset({mark.text}))


def larger_breaker(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Only where the equipment's row is under a MOCP heading, and holds the breaker's size."""
    for mark, _, load in _fed_equipment(raw):
        level = (line for line in raw.lines[load.page] if load.box.y0 < line.box.cy < load.box.y1)
        trips = [line for line in level if TRIP.fullmatch(line.text) and not line.text.isdecimal()]
        trip = min(trips, key=lambda line: line.box.gap(load.box), default=None)
        limited = any("MOCP" in line.text for line in raw.lines[mark.page])
        if trip and limited and trip.box.gap(load.box) < REACH * load.size:
            amps = re.split(r"\D", trip.text)[0]
            if amps in (cell.text for cell in raw.beside(mark)):
                edit = Edit(trip, trip.text.replace(amps, str(int(amps) + 20), 1))
                yield Defect("equipment.electrical", (edit,), changes=frozenset({mark.text}))


def _fed_equipment(raw: RawSet) -> Iterator[tuple[Words, Words, Words]]:
    """A scheduled mark, its volts and phase, and the one place where a sheet of panels names it."""
    boards = {page for page, lines in raw.lines.items() if any(PANEL.fullmatch(w.text) for w in lines)}
    marks = [line for lines in raw.lines.values() for line in lines if MARK.fullmatch(line.text)]
    for mark in (mark for mark in marks if mark.page not in boards):
        loads = [load for load in marks if load.page in boards and load.text == mark.text]
        if len(loads) == 1:
            supplies = [cell for cell in raw.beside(mark) if SUPPLY.fullmatch(cell.text)]
            yield from ((mark, supply, loads[0]) for supply in supplies[:1])


PLANTERS: tuple[Planter, ...] = (absent_circuit, other_volts, larger_breaker)
