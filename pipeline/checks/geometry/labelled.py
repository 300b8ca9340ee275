"""Where a plan's labels put its fixtures, air devices, ducts and pipes. Their linework is not read."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pipeline.link.tagging.schedules import ScheduleEntry
from pipeline.link.tagging.styles import Placed, tagging_of
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote
from pipeline.model.parts.notes import LONGEST_LABEL, Note
from pipeline.plans.frames import PlacedPlan

Kind = Literal["duct", "pipe", "plumbing fixture", "air device", "light fixture"]

_INCHES = r'(?:\d{1,2}(?:[ -]\d/\d)?|\d/\d) ?["”]'
_AIR = r"(?:[SRE]/?A|EXH|(?:(?:SUPPLY|RETURN|EXHAUST) )?(?:AIR )?DUCT)\b"
_SIDES = r'\d\d?["”]? ?[X×] ?\d\d?["”]?'
_DUCT = re.compile(
    rf'{_SIDES}$|(?:{_SIDES}|\d\d?["”]?/\d\d?["”]?|\d{{3,4}} ?[X×] ?\d{{3,4}}|\d\d?["”]? ?[Ø⌀∅]) ?{_AIR}'
).match
#: Only what stays indoors. Sewers, drains, gas, cold water and refrigerant all have business outside.
_PIPE = re.compile(
    rf"(?:{_INCHES}|DN ?\d\d+|\d\d+ ?MM) ?[Ø⌀∅]? ?(?:D?HW[RSC]?|HHW[RS]|HOT WATER|V|VENT)\b"
).match
_OUTDOORS = re.compile(
    r"\b(?:EXTERIOR|OUTDOORS?|OUTSIDE|SITE|YARD|GRADE|ROOF\w*|CANOPY|SOFFIT|PORCH|PATIO|POOL|LOUVERS?|HOODS?"
    r"|HOSE|HYDRANTS?|WALL ?(?:PACK|CAP)S?|POLES?|BOLLARDS?|FLOOD\w*|FA[CÇ]ADE|LANDSCAPE|PARKING|WET|WP"
    r"|WEATHER\w*|(?:FREEZE|FROST)\w*|IP ?6\d)\b"
).search
#: A run that is on its way somewhere, or that is not new.
_LEAVES = re.compile(
    r"\b(?:TO|FROM|SEE|CONT\w*|CIVIL|SERVICE|BELOW|UNDER\w*|BURIED|UG|EXIST\w*|EX|REMOVE\w*|FUTURE)\b|\(E\)"
).search
_PLUMBING = re.compile(
    r"\b(?:WATER CLOSET|TOILET|URINAL|LAVATORY|SINK|BASIN|SHOWER|(?:BATH)?TUB|FOUNTAIN|WATER COOLER)S?\b"
).search
#: These name a fixture only to say where they are.
_FITTING = re.compile(r"\b(?:FANS?|HEATERS?|PUMPS?|VALVES?|CATCH|INTERCEPTORS?|ACCESSOR\w+|EXHAUST)\b").search
_AIR_DEVICE = re.compile(r"\b(?:DIFFUSER|GRILLE?|REGISTER|AIR (?:DEVICE|TERMINAL|OUTLET|INLET))S?\b").search


class Labelled(NamedTuple):
    kind: Kind
    label: Quote
    #: In the frame: where its leader ends, or else the label itself.
    box: Box
    led: bool
    on: PlacedPlan


def runs_on(placed: PlacedPlan) -> Iterator[Labelled]:
    """The sizes of ducts and pipes that belong indoors. A riser is not a run."""
    sheet, view = placed.plan.sheet, placed.plan.view
    taken = [table.box for table in sheet.tables if table.title]
    taken += [each.label.box for each in view.uprights if each.label]
    for text in sheet.texts:
        words = text.text.upper()
        ducted = placed.plan.trade == "Mechanical" and _DUCT(words)
        if (ducted or _PIPE(words)) and not any(box.holds(text.box) for box in taken):
            note = _note_at(text.box, placed)
            words = note.text.upper() if note else words
            if len(words) <= LONGEST_LABEL and not _OUTDOORS(words) and not _LEAVES(words):
                yield from _places("duct" if ducted else "pipe", text.quote, note, placed)


def fixtures_on(placed: PlacedPlan, drawings: DrawingSet) -> Iterator[Labelled]:
    """The scheduled ones that belong indoors."""
    for kind, each in _fixture_tags(drawings).get(placed.plan.sheet.ref, ()):
        label = each.tag.quote
        note = _note_at(label.box, placed)
        words = note.text.upper() if note else ""
        if len(words) <= LONGEST_LABEL and not _OUTDOORS(words) and not _LEAVES(words):
            yield from _places(kind, label, note, placed)


def _note_at(box: Box, placed: PlacedPlan) -> Note | None:
    x, y = box.cx, box.cy
    for note in placed.plan.sheet.notes:
        for _, (x0, y0, x1, y1), _ in note.lines:
            if y0 <= y <= y1 and x0 <= x <= x1:
                return note
    return None


def _places(kind: Kind, label: Quote, note: Note | None, placed: PlacedPlan) -> Iterator[Labelled]:
    tips = note.tips if note else ()
    for box in tips or (label.box,):
        if placed.plan.view.box.holds(box):
            yield Labelled(kind, label, placed.matrix.box(box), bool(tips), placed)


@once_a_set
def _fixture_tags(drawings: DrawingSet) -> dict[PageRef, list[tuple[Kind, Placed]]]:
    found: dict[PageRef, list[tuple[Kind, Placed]]] = defaultdict(list)
    for style in tagging_of(drawings).styles:
        kinds = {key: _kind(entries[0]) for key, entries in style.schedule.entries.items()}
        for each in style.listed:
            if (kind := kinds.get(each.key)) and not each.tag.existing and not each.is_sample:
                found[each.sheet.ref].append((kind, each))
    return found


def _kind(entry: ScheduleEntry) -> Kind | None:
    title = entry.table.title.text.upper() if entry.table.title else ""
    words = " ".join([title, *(cell.text.upper() for cell in entry.row.cells if cell)])
    if _OUTDOORS(words) or entry.table.kind not in ("luminaire", "equipment", "other"):
        return None
    if entry.table.kind == "luminaire":
        return "light fixture"
    if _AIR_DEVICE(words):
        return "air device"
    return "plumbing fixture" if _PLUMBING(words) and not _FITTING(words) else None
