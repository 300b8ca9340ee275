"""The tags of doors, told from other numbers without a door schedule to learn them from."""

from __future__ import annotations

import re
from collections import defaultdict

from pipeline.checks.scope.schedule_kinds import ARCHITECT
from pipeline.checks.tags.definitions import Definitions
from pipeline.link.partners import MOST
from pipeline.link.tagging.families import keynote_outlines
from pipeline.link.tagging.schedules import trade_of
from pipeline.link.tagging.styles import Placed, Tagging, by_key, shows_old_work

#: Fewer marks than this do not show that they are the tags of doors.
DOORS = 5
#: A tag stands in its door's swing or on the wall's other side, so many leaves from the hinge at most.
LEAVES = 1.25

_DOOR_NUMBER = re.compile(r"([A-Z]?-?\d{3,4})(?:[-.]?[A-Z]|[-.]\d)?").fullmatch


def door_tags(tagging: Tagging, definitions: Definitions) -> list[Placed]:
    """Tags of one outline that follow the rooms' numbers, or that stand one to a swing."""
    sheets = tagging.drawings.sheets
    rooms = {room.number.text for sheet in sheets for room in sheet.rooms if room.number}
    # That a table has a row `1` does not make every `1` its tag.
    claimed = {id(placed.tag) for style in tagging.styles for placed in style.listed}
    keynotes = {sheet.ref: keynote_outlines(sheet) for sheet in sheets}
    scheduled = any(schedule.kind == "door" for schedule in tagging.schedules)
    numbered: dict[str, list[Placed]] = defaultdict(list)
    short = defaultdict(list)
    for placed in tagging.tags:
        sheet, tag = placed.sheet, placed.tag
        old = tag.existing or shows_old_work(sheet, tag.view)
        if old or not tag.outline or trade_of(sheet) not in ARCHITECT:
            continue
        if _DOOR_NUMBER(tag.mark):
            numbered[tag.outline] += [] if placed.key in tagging.listing else [placed]
        elif sheet.swings and not scheduled and tag.outline not in keynotes[sheet.ref]:
            short[tag.outline, placed.series].append(placed)
    found = [placed for tags in numbered.values() if _are_door_numbers(tags, rooms) for placed in tags]
    for tags in filter(_stand_one_to_a_swing, short.values()):
        left = [placed for placed in tags if id(placed.tag) not in claimed and not definitions.covers(placed)]
        found += left if len(left) >= MOST * len(tags) else []
    return sorted(found, key=lambda placed: (len(placed.key) > 2, len(placed.key) == 2, placed.key))


def _are_door_numbers(tags: list[Placed], rooms: set[str]) -> bool:
    """They are the rooms' numbers with a letter for a second door, or half of them stand at swings."""
    numbers = [number for mark in {p.tag.mark for p in tags} if (number := _DOOR_NUMBER(mark))]
    of_rooms = [number for number in numbers if {number[0], number[1]} & rooms]
    enough = max(DOORS, len(numbers) / 2)
    by_rooms = len(of_rooms) >= enough and any(number[0] not in rooms for number in of_rooms)
    return by_rooms or len(by_key(placed for placed in tags if _swing_at(placed, 1) is not None)) >= enough


def _stand_one_to_a_swing(tags: list[Placed]) -> bool:
    """`7` or `D3` could be anything. Keynotes and wall types are near some doors, but also far from any."""
    swings = {(p.sheet.ref, at): p for p in tags if (at := _swing_at(p, LEAVES)) is not None}
    return len(by_key(swings.values())) >= DOORS and len(swings) >= MOST * len(tags)


def _swing_at(placed: Placed, leaves: float) -> int | None:
    """The nearest one's place in the sheet's `swings`."""
    gaps = ((s.hinge.gap(placed.tag.quote.box), s.radius, at) for at, s in enumerate(placed.sheet.swings))
    return min(((gap, at) for gap, radius, at in gaps if gap < leaves * radius), default=(0, None))[1]
