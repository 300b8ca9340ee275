"""Defects in schedules and keynote legends."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

MARK_HEADING = re.compile(
    r"(?:TYPE )?MARK|TAG|TYPE|CODE|ITEM|DOOR(?: NO\.?| NUMBER| #)?|EQUIPMENT #", re.IGNORECASE
)
#: With a last full stop, it numbers a note under the schedule.
MARK = re.compile(r"[A-Z]{0,4}-?\d[\w.-]{0,6}(?<!\.)")
LEGEND_TITLE = re.compile(r"(?:\w+ )?(?:KEY(?:ED)? ?NOTES|SHEET NOTES):?", re.IGNORECASE)
FEWEST_ROWS = 4
#: In text heights: between one row's mark and the next, and from a mark to the cell beside it.
ROW_GAP, CELL_REACH = 5, 25


def repeated_mark(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Gives a row the mark of another, where their next cells differ."""
    for lines in raw.lines.values():
        for heading in (line for line in lines if MARK_HEADING.fullmatch(line.text)):
            marks = _column(heading, [line for line in lines if MARK.fullmatch(line.text)], 1)
            rows = {mark: _cells(raw, mark) for mark in marks}
            single = [m for m in marks if rows[m] and sum(other.text == m.text for other in marks) == 1]
            for mark in single if len(single) >= FEWEST_ROWS else ():
                if others := [other.text for other in single if rows[other] != rows[mark]]:
                    new = chance.choice(others)
                    yield Defect(
                        "schedule.duplicate",
                        (Edit(mark, new),),
                        # The old mark's tags are rightly left with no row.
                        tuple(line for own in raw.lines.values() for line in own if line.text == mark.text),
                        changes=frozenset({mark.text, new, f"schedule {heading.page} {heading.box}"}),
                        follows=frozenset({"tag.unscheduled", "schedule.value"}),
                    )


def renumbered_keynote(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Renumbers an entry of a legend, and leaves its tags as they were."""
    for lines in raw.lines.values():
        numbers = [line for line in lines if re.fullmatch(r"\d{1,2}", line.text)]
        for title in (line for line in lines if LEGEND_TITLE.fullmatch(line.text)):
            keys = _column(title, numbers, 4)
            for key in keys if len(keys) >= FEWEST_ROWS else ():
                tags = [
                    n for n in numbers if n.text == key.text and n != key and abs(n.size - key.size) < 0.1
                ]
                if tags:
                    edit = Edit(key, str(len(keys) + chance.randint(20, 60)), centred=True)
                    yield Defect("keynote.undefined", (edit,), tuple(tags))


def _column(heading: Words, lines: Sequence[Words], slack: float) -> list[Words]:
    """The unbroken run of lines under a heading, at most `slack` text heights to its side."""
    top = heading.upright
    under = (
        line
        for line in lines
        if line.angle == heading.angle
        and line.upright.cy > top.y1
        and line.upright.x_overlap(top) > -slack * heading.size
    )
    column = [heading]
    for line in sorted(under, key=lambda line: line.upright.cy):
        if line.upright.y0 - column[-1].upright.y1 > ROW_GAP * line.size:
            break
        column.append(line)
    return column[1:]


def _cells(raw: RawSet, mark: Words) -> list[str]:
    return [cell.text for cell in raw.beside(mark)[:2] if cell.box.gap(mark.box) < CELL_REACH * mark.size]


PLANTERS: tuple[Planter, ...] = (repeated_mark, renumbered_keynote)
