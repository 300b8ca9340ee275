"""Which titles are those of plans of a floor."""

from __future__ import annotations

import re
from dataclasses import replace

from pipeline.model.sheet import Sheet, View
from pipeline.model.values.scales import POINTS_AN_INCH, parse_scale
from pipeline.model.values.storeys import storeys_in

#: Inches a point. Nothing larger is a plan of a floor, or of one room, unless its title says so.
FLOOR_SCALE, ROOM_SCALE = 40 / POINTS_AN_INCH, 20 / POINTS_AN_INCH
#: A title with no scale that is lettered this much smaller than those with one is a label in a drawing.
LESSER = 0.85

says_plan = re.compile(r"\b(?:PLANS?|LAYOUTS?|RCP)\b", re.IGNORECASE).search
_NO_FLOOR_PLAN = re.compile(
    r"\b(?:DETAILS?|SECTIONS?|ELEVATIONS?|KEY ?PLAN|SITE|VICINITY|LOCATION|DIAGRAMS?|RISERS?|ISO(?:METRICS?)?"
    r"|3D|AXON\w*|SCHEMATICS?|SCHEDULES?|NOTES|LEGENDS?|TYP(?:ICAL)?|TRUSS(?:ES)?|PROFILES?)\b",
    re.IGNORECASE,
).search


def is_plan(view: View, sheet_title: str) -> bool:
    """Over a plan's scale, a floor's name is title enough, and on a sheet of plans a room's name is."""
    title, scale = view.title.text, view.inches or 0
    if says_plan(title):
        return not _NO_FLOOR_PLAN(title)
    on_plans, on_others = bool(says_plan(sheet_title)), _NO_FLOOR_PLAN(sheet_title)
    if storeys_in(title):
        fits = scale > 0 if on_plans else scale >= FLOOR_SCALE and not on_others
    else:
        fits = scale >= ROOM_SCALE and on_plans and not on_others
    return fits and not _NO_FLOOR_PLAN(title)


def is_surely_no_plan(view: View) -> bool:
    return bool(_NO_FLOOR_PLAN(view.title.text)) or (view.inches or ROOM_SCALE) < ROOM_SCALE


def is_sheet_of_plans(title: str) -> bool:
    """For a sheet whose views have no titles of their own. ROOF alone names much besides a plan."""
    floor = storeys_in(title) and re.search(r"\b(?:FLOOR|LEVEL)\b", title, re.IGNORECASE)
    return bool(says_plan(title) or floor) and not _NO_FLOOR_PLAN(title)


def may_have_plans(sheet: Sheet) -> bool:
    """Before scales are settled. A view that states none may yet be given one by its dimensions."""
    title = sheet.title or ""
    views = (replace(view, inches=parse_scale(view.scale or "") or FLOOR_SCALE) for view in sheet.views)
    return is_sheet_of_plans(title) or any(is_plan(view, title) for view in views)


def heads_a_drawing(view: View, views: list[View]) -> bool:
    scaled = [other.title.box.height for other in views if other.scale]
    return bool(view.scale) or view.title.box.height >= LESSER * min(scaled, default=0)
