"""Doors, stairs and occupant loads past the limits of the code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

LENGTH = re.compile(r"""\d' ?- ?\d+\"""")
OCCUPIED = re.compile(r"BEDROOM|OFFICE|CORRIDOR|STAIR|LOBBY|CONFERENCE|RECEPTION|DINING|EXAM", re.IGNORECASE)
AREA = re.compile(r"(\d+) SF")
NUMBER = re.compile(r"\d+(?:\.\d+)?")
NOTE = re.compile(r"[A-Z]+(?: [A-Z]+){2,5}")
MINUTES = re.compile(r"(?:45|60|90) MIN\.?")
WALL_HOURS = re.compile(r"[12][ -]?HR\.?")
#: Each is past the limit for a house too.
STAIR_NOTES = (
    '14 RISERS @ 8 1/4"',
    '12 TREADS @ 9"',
    'HANDRAIL AT 30" AFF',
    '32" HIGH GUARDRAIL',
    "RAMP UP AT 1:6",
    '15R @ 7" = 9\'-11"',
)
#: In text heights: how far a row's cells lie from one another.
ROW_REACH = 40


def small_door(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """A width and a height that follow an occupied room's name, on a sheet with a door schedule."""
    for lines in raw.lines.values():
        if not any("DOOR SCHEDULE" in line.text.upper() for line in lines):
            continue
        for room in (line for line in lines if OCCUPIED.match(line.text)):
            cells = _row(raw, room)
            sizes = [cell for cell in cells if LENGTH.fullmatch(cell.text)]
            if len(sizes) >= 2 and not any("WINDOW" in cell.text for cell in cells):
                edit = chance.choice((Edit(sizes[0], "2'-4\""), Edit(sizes[1], "6'-2\"")))
                yield Defect("code.door", (edit,), follows=frozenset({"schedule.duplicate"}))


def steep_stair(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Few sets give a stair's sizes in words, so a note that stands alone is made to."""
    for page, lines in raw.lines.items():
        width = max((line.box.x1 for line in lines), default=0)
        for line in lines:
            if NOTE.fullmatch(line.text) and len(line.text) > 17 and line.box.x1 < 0.8 * width:
                alone = sum(other.box.gap(line.box) < 2 * line.size for other in raw.lines[page]) == 1
                if alone and line.size <= min(other.size for other in lines) * 1.5:
                    yield Defect("code.stair", (Edit(line, chance.choice(STAIR_NOTES)),))


def weak_door(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """A row that gives a door's rating and then its wall's."""
    for lines in raw.lines.values():
        for rating in (line for line in lines if MINUTES.fullmatch(line.text)):
            if wall := next((cell for cell in _row(raw, rating) if WALL_HOURS.fullmatch(cell.text)), None):
                yield Defect("code.rating", (Edit(rating, "20 MIN"), Edit(wall, "2 HR")))


def wrong_load(raw: RawSet, chance: Random) -> Iterator[Defect]:
    for area in (line for lines in raw.lines.values() for line in lines if AREA.fullmatch(line.text)):
        numbers = [cell for cell in _row(raw, area) if NUMBER.fullmatch(cell.text.removesuffix(" SF"))]
        if len(numbers) >= 2:
            feet, factor, load = (float(cell.text.removesuffix(" SF")) for cell in (area, *numbers[:2]))
            if factor and abs(feet / factor - load) < 1:
                yield Defect("code.occupancy", (Edit(numbers[1], f"{load + chance.randint(3, 9):g}"),))


def _row(raw: RawSet, first: Words) -> list[Words]:
    return [cell for cell in raw.beside(first) if cell.box.gap(first.box) < ROW_REACH * first.size]


PLANTERS: tuple[Planter, ...] = (small_door, steep_stair, weak_door, wrong_load)
