"""Gives an assertion the level, grid position and details of its spot on the sheet."""

from __future__ import annotations

from dataclasses import replace

from pipeline.assertion import Assertion
from pipeline.geometry import Box
from pipeline.read.view_map import view_at
from pipeline.sheet import Callout, Sheet
from pipeline.sheet_number import folded
from pipeline.values.storeys import storey_of

#: How far a callout's bubble can stand from a label that it is about, in the label's letter heights.
CALLOUT_REACH = 14


def placed(assertion: Assertion, sheet: Sheet) -> Assertion:
    box, known = assertion.quote.box, assertion.location
    if any(table.box.holds(box) for table in sheet.tables):
        return assertion
    view = view_at(sheet.views, box) if assertion.view is None else assertion.view
    location = replace(
        known,
        level=known.level or level_of(sheet, view),
        grid=known.grid or grid_at(sheet, view, box),
        details=tuple(dict.fromkeys((*known.details, *_details(sheet, view, box)))),
    )
    return replace(assertion, location=location, view=view)


def level_of(sheet: Sheet, view: int | None) -> str | None:
    own = None if view is None else storey_of(sheet.views[view].title.text)
    return own or storey_of(sheet.title or "")


def grid_at(sheet: Sheet, view: int | None, box: Box) -> str | None:
    """The nearest crossing, letters first, so that a plan that is turned gives the same."""
    labels = []
    for plumb in (True, False):
        grids = [g for g in sheet.grids if g.view == view and (g.line.height > g.line.width) == plumb]
        offsets = [(abs(g.line.cx - box.cx if plumb else g.line.cy - box.cy), g.label.text) for g in grids]
        if not offsets:
            return None
        labels.append(min(offsets)[1])
    return "/".join(sorted(labels, reverse=True))


def detail_key(view: str, sheet: str) -> str:
    return f"{view.upper().lstrip('0')}/{folded(sheet)}"


def own_detail(sheet: Sheet, view: int | None) -> str | None:
    """The key by which callouts name this view."""
    own = None if view is None else sheet.views[view].id
    return detail_key(own.text, sheet.name) if own else None


def distance_to(callout: Callout, *boxes: Box) -> float:
    """From a callout, or the note that holds it, to the nearest of the boxes."""
    return min(map((callout.note or callout.quote).box.gap, boxes))


def _details(sheet: Sheet, view: int | None, box: Box) -> list[str]:
    reach = CALLOUT_REACH * min(box.width, box.height)
    called = (
        detail_key(callout.view, callout.sheet or sheet.name)
        for callout in sheet.callouts
        if callout.view and distance_to(callout, box) <= (0 if callout.form == "note" else reach)
    )
    return list(filter(None, (own_detail(sheet, view), *called)))
