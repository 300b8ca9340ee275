"""Defects in tags, in the amounts written with them, and in rooms' names."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

MARK = re.compile(r"[A-Z]{1,4}-?\d{1,4}[A-Z]?|\d{3}(?:\.?[A-Z])?")
NAME = re.compile(r"[A-Z][A-Z /.()]{3,20}")
AMOUNT = re.compile(r"(?:[A-Z]+-)?(\d+) ?(CFM|GPM|MBH|KW|SF)")
#: The schedules whose every row should be on a drawing.
INSTANCES = re.compile(r"DOOR|TERMINAL|EQUIPMENT|UNIT|FAN", re.IGNORECASE)
OTHER_NAMES = ("NURSERY", "ARCHIVE", "SAUNA", "VAULT")
#: Fewer marks than this, one under another, may be chance.
FEWEST_ROWS = 3
FEWEST_CELLS = 4


class Scheduled(NamedTuple):
    title: str
    row: Words
    tags: list[Words]


def unscheduled_tag(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Renumbers one tag. Its old row may then be rightly unplaced."""
    printed = {line.text for lines in raw.lines.values() for line in lines}
    for _, row, tags in _scheduled(raw):
        marks = [re.sub(r"\d(?=\D*$)", digit, row.text) for digit in "6789"]
        marks += [re.sub(r"\d(?=\d\D*$)", digit, row.text) for digit in "6789"]
        if unused := [mark for mark in marks if mark not in printed]:
            tag, new = chance.choice(tags), chance.choice(unused)
            yield Defect(
                "tag.unscheduled",
                (Edit(tag, new, centred=True),),
                (tag, row),
                changes=frozenset({row.text, new}),
                follows=frozenset({"tag.unplaced"}),
            )


def unplaced_row(raw: RawSet, chance: Random) -> Iterator[Defect]:
    for title, row, tags in _scheduled(raw):
        if INSTANCES.search(title) and len(tags) <= 2:
            edits = tuple(Edit(tag, "") for tag in tags)
            yield Defect("tag.unplaced", edits, (row,), changes=frozenset({row.text}))


def other_amount(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Changes an amount that is written with a name or a mark, where a row of that name gives it too."""
    printed = defaultdict(list)
    for line in (line for lines in raw.lines.values() for line in lines):
        printed[line.text].append(line)
    for line in (line for lines in raw.lines.values() for line in lines):
        amount = AMOUNT.fullmatch(line.text)
        if amount is None or _in_row(raw, line):
            continue
        near = (other for other in raw.lines[line.page] if other.box.gap(line.box) < 2 * line.size)
        owners = [other.text for other in near if NAME.fullmatch(other.text) or MARK.fullmatch(other.text)]
        rows = (row for owner in owners for row in printed[owner] if _in_row(raw, row))
        cells = {cell.text for row in rows for cell in _cells(raw, row)}
        figure, unit = amount.groups()
        if cells & {figure, f"{figure} {unit}"}:
            new = line.text.replace(figure, str(int(figure) + chance.choice((35, 65, 85))))
            yield Defect("schedule.value", (Edit(line, new),), changes=frozenset(owners))


def other_room_name(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Renames a room on one of the sheets that tag it."""
    rooms = defaultdict(list)
    for lines in raw.lines.values():
        names = [line for line in lines if NAME.fullmatch(line.text)]
        for number in (line for line in lines if re.fullmatch(r"\d{3,4}(?:\.?[A-Z])?", line.text)):
            for name in (name for name in names if _stacked(name, number)):
                if not any(_stacked(other, name) for other in names):
                    rooms[number.text, name.text].append(name)
    for (text, _), places in rooms.items():
        if len({name.page for name in places}) > 1:
            edit = Edit(chance.choice(places), chance.choice(OTHER_NAMES), centred=True)
            yield Defect("room.name", (edit,), changes=frozenset({f"room {text}"}))


def _scheduled(raw: RawSet) -> Iterator[Scheduled]:
    """The marks in each schedule's first column of marks, with the places that tag them."""
    loose = defaultdict(list)
    rows: dict[str, tuple[str, Words]] = {}
    for lines in raw.lines.values():
        titles = [line for line in lines if re.search(r"(?i)^[A-Z& ]+ SCHEDULE\b", line.text)]
        marks = [line for line in lines if MARK.fullmatch(line.text) and not _is_load(raw, line)]
        for mark in marks:
            column = [other for other in marks if _in_column(other, mark)]
            if len(column) < FEWEST_ROWS or not _cells(raw, mark):
                if not any(NAME.fullmatch(line.text) and _stacked(line, mark) for line in lines):
                    loose[mark.text].append(mark)
            elif above := [title for title in titles if title.box.y1 < mark.box.y0]:
                title = min(
                    above, key=lambda title: title.box.gap(mark.box) + abs(title.box.cx - mark.box.cx)
                )
                # A door's number comes again in the column of rooms, further right.
                leftmost = mark.text not in rows or mark.box.x0 < rows[mark.text][1].box.x0
                if leftmost and not re.search("ROOM|VENTILATION", title.text.upper()):
                    rows[mark.text] = (title.text, mark)
    yield from (Scheduled(title, row, loose[text]) for text, (title, row) in rows.items() if loose[text])


def _cells(raw: RawSet, line: Words) -> list[Words]:
    return [other for other in _level_with(raw, line) if other.upright.x0 > line.upright.x1]


def _is_load(raw: RawSet, line: Words) -> bool:
    """On a breaker's row, a mark or a figure belongs to a panel schedule and tags nothing."""
    return any(re.fullmatch(r"\d{2,3} A", other.text) for other in _level_with(raw, line))


def _in_row(raw: RawSet, line: Words) -> bool:
    return len(_level_with(raw, line)) >= FEWEST_CELLS


def _level_with(raw: RawSet, line: Words) -> list[Words]:
    """All that stands on the very same baseline."""
    middle, alike = line.upright.cy, (other for other in raw.lines[line.page] if other.angle == line.angle)
    return [other for other in alike if abs(other.upright.cy - middle) < 0.05 * line.size]


def _in_column(one: Words, other: Words) -> bool:
    offset = min(abs(one.box.cx - other.box.cx), abs(one.box.x0 - other.box.x0))
    return offset < 0.1 * one.size and one.box.gap(other.box) < 12 * one.size


def _stacked(upper: Words, lower: Words) -> bool:
    top, bottom = upper.upright, lower.upright
    lined_up = min(abs(top.cx - bottom.cx), abs(top.x0 - bottom.x0)) < 0.4 * lower.size
    return upper.angle == lower.angle and lined_up and 0.6 < (bottom.cy - top.cy) / lower.size < 2.6


PLANTERS: tuple[Planter, ...] = (unscheduled_tag, unplaced_row, other_amount, other_room_name)
