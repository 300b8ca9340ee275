"""Gives each view its extent and scale, and finds the views that are plans of a floor."""

from __future__ import annotations

from dataclasses import replace

from pipeline.model.geometry import Box, smallest_around, union
from pipeline.model.parts.plans import PlanView
from pipeline.model.parts.tags import Room
from pipeline.model.sheet import Sheet
from pipeline.model.values.scales import is_not_to_scale
from pipeline.read.plans.areas import areas
from pipeline.read.plans.extents import extents
from pipeline.read.plans.scale_bars import scale_bars
from pipeline.read.plans.scales import (
    bars_by_title,
    borne_out,
    is_of_another_scale,
    scaling_of,
    sheet_note,
    unclaimed_scales,
)
from pipeline.read.plans.swings import read_swings
from pipeline.read.plans.titles import (
    heads_a_drawing,
    is_plan,
    is_sheet_of_plans,
    is_surely_no_plan,
    says_plan,
)
from pipeline.read.prints import apply_scales
from pipeline.read.reading import PageReading

#: A sheet is shared out among its views only if that leaves each plan this much of its linework.
PLAN_KEPT = 0.8


def read_view_areas(reading: PageReading) -> None:
    """A plan keeps the lettering that is nearest to its title, since its wings and notes can stand apart."""
    sheet, content = reading.sheet, reading.layout.content
    heads = {at: view for at, view in enumerate(sheet.views) if heads_a_drawing(view, sheet.views)}
    plans = {at for at, view in heads.items() if is_plan(view, sheet.title or "")}
    blanks, block = _blanks(sheet), sheet.title_block.box
    if plans or len(heads) == 1:
        titled = extents(content, [view.title.box for view in heads.values()], blanks, block)
        for (at, view), extent in zip(heads.items(), titled, strict=True):
            sheet.views[at] = replace(view, extent=extent)
    if len(heads) < 2 or len(plans) == len(heads):
        return
    titles = [union(quote.box for quote in (view.id, view.title) if quote) for view in heads.values()]
    shares = {at: area for at, area in zip(heads, areas(content, titles, blanks, block), strict=True) if area}
    for at in plans:
        drawn = sheet.views[at].extent
        if drawn and (at not in shares or shares[at].whole.shared_area(drawn) < PLAN_KEPT * drawn.area):
            return
    for at in shares.keys() - plans:
        sheet.views[at] = replace(sheet.views[at], box=shares[at].whole, extent=shares[at].linework)


def _blanks(sheet: Sheet) -> list[Box]:
    # A ruled grid with no title may be a plan's own rooms.
    tables = [table.box for table in sheet.tables if table.title]
    return [*tables, *(panel.box for panel in sheet.panels), *(index.box for index in sheet.indexes)]


def read_plans(reading: PageReading) -> None:
    sheet, content = reading.sheet, reading.layout.content
    bars = list(scale_bars(reading.layout))
    _scale_views(sheet, bars_by_title(bars, sheet))
    sheet.plans = [
        PlanView(view.title, view.extent, at, scaling=view.scaling)
        for at, view in enumerate(sheet.views)
        if view.extent and is_plan(view, sheet.title or "")
    ]
    sheet.rooms = [replace(room, view=_plan_of(room, sheet.plans)) for room in sheet.rooms]
    title = sheet.title_block.title
    if title and not sheet.plans and len(sheet.views) < 2 and is_sheet_of_plans(title.text):
        (box,) = extents(content, [None], _blanks(sheet), sheet.title_block.box)
        barred = {scale for _, scale in bars}
        scaling = scaling_of(sheet_note(sheet), sheet.dimensions, barred.pop() if len(barred) == 1 else None)
        if box and not any(view.extent == box and is_surely_no_plan(view) for view in sheet.views):
            sheet.plans = [PlanView(title, box, scaling=scaling)]
    if not any(view.scale for view in sheet.views) and is_not_to_scale(sheet_note(sheet)):
        sheet.dimensions = [replace(dimension, scale=None) for dimension in sheet.dimensions]
    apply_scales(sheet)


def read_door_swings(reading: PageReading) -> None:
    sheet = reading.sheet
    if sheet.plans or any(says_plan(view.title.text) for view in sheet.views):
        sheet.swings = [replace(s, view=reading.view_at(s.hinge)) for s in read_swings(reading.layout)]
        apply_scales(sheet)


def _plan_of(room: Room, plans: list[PlanView]) -> int | None:
    """A wing of one plan can reach over the next plan's title. Its rooms go by the linework around them."""
    own = next((plan for plan in plans if plan.view == room.view), None)
    if own is None or own.box.holds(room.name.box):
        return room.view
    around = smallest_around(room.name.box, [plan.box for plan in plans])
    return room.view if around is None else plans[around].view


def _scale_views(sheet: Sheet, bars: dict[int, float]) -> None:
    """The dimensions of a view that is not to scale lose theirs, as do those that fit another view's."""
    boxes = [view.extent for view in sheet.views]
    held = [(each, each.drawing(boxes)) for each in sheet.dimensions]
    general = "" if any(view.scale for view in sheet.views) else sheet_note(sheet)
    spare = unclaimed_scales(sheet)
    for at, view in enumerate(sheet.views):
        own = [dimension for dimension, place in held if place == at]
        scaling = scaling_of(view.scale or general, own, bars.get(at))
        if scaling.disclaimed and (voted := scaling_of("", own, None)).voted in spare:
            # Its title was taken for that of a drawing whose own title was missed.
            scaling = voted
        sheet.views[at] = replace(view, scaling=scaling, inches=scaling.at(1))
        if borne_out(scaling.at(1), own):
            lacking = {each for each in own if each.sure and not each.scale}
            held = [(replace(d, scale=scaling.at(1)) if d in lacking else d, place) for d, place in held]
    loose = {at for at, view in enumerate(sheet.views) if view.scaling and view.scaling.disclaimed}
    scales = {view.inches for view in sheet.views if view.inches}
    sheet.dimensions = [
        replace(each, scale=None) if at in loose or is_of_another_scale(each, scales) else each
        for each, at in held
    ]
