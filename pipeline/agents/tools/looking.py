"""The tools that give pictures and lengths."""

from __future__ import annotations

import re
from itertools import pairwise
from math import dist, log2

from pydantic import Field

from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.parts import Part
from pipeline.agents.contents.ways import way_between
from pipeline.agents.pictures import MOST_LETTER, Layer, Picture, small_letter, whole_picture
from pipeline.agents.showing import Json, ModelInput
from pipeline.agents.tools.reading import read_out
from pipeline.agents.tools.tool import (
    AtPlace,
    Points,
    Refusal,
    Tool,
    note_look,
    part_named,
    place_name,
    sheet_named,
)
from pipeline.agents.untrusted import Words
from pipeline.model.geometry import Box, bounds, smallest_around, union
from pipeline.model.sheet import Sheet
from pipeline.model.values.quantities import feet_and_inches
from pipeline.plans.floors import FloorPlan, floor_plans

COLOURS = {"red": "#e00000", "blue": "#0050e0", "green": "#009030"}
#: The height in pixels of lettering in a picture of a box, which is asked for to see it closely.
CLOSE_LETTER = 2 * MOST_LETTER / 3
#: Letter heights. The box of a few words is pictured with what they point to.
LEAST_SIDE = 24
_CALLOUT = re.compile(r"(\S+?)(?: ?/ ?| )(\S.*)")


class TakePicture(AtPlace):
    """A picture of a view, a table, a box or a whole sheet. A smaller box shows finer detail."""

    name = "picture"

    def run(self, shown: ModelInput) -> Json:
        sheet, part, box = self.place(shown)
        note_look(shown, f"Looked at {place_name(sheet, part, box)}", sheet, box)
        if self.box:
            half = LEAST_SIDE * small_letter(sheet) / 2
            box = union([box, Box(box.cx, box.cy, box.cx, box.cy).grown(half)])
        return shown.picture(_framed(sheet, part, box))


class Follow(Tool):
    """The words and a picture of the view that a callout points to."""

    name = "follow"
    callout: Words = Field(description="View and sheet: 5/A501")

    def run(self, shown: ModelInput) -> Json:
        if not (named := _CALLOUT.fullmatch(self.callout)):
            raise Refusal("Give the view and its sheet, as 5/A501.")
        sheet = sheet_named(shown, named[2])
        part = part_named(shown, sheet, named[1])
        if part.view is None or not part.name.casefold().lstrip("0").startswith(
            named[1].casefold().lstrip("0")
        ):
            raise Refusal(f"No view on {sheet.name} was read with that id. Try `picture` of the sheet.")
        note_look(shown, f"Followed the callout to {place_name(sheet, part, part.box)}", sheet, part.box)
        return read_out(shown, sheet, part.entries) | shown.picture(_framed(sheet, part, part.box))


class Overlay(AtPlace):
    """A plan, or a box on it, in grey, with other plans of the same place laid over it in colours."""

    name = "overlay"
    others: list[Words] = Field([], description="Up to 3, each a sheet or view/sheet. Default: other trades.")

    def run(self, shown: ModelInput) -> Json:
        sheet, part, box = self.place(shown)
        plans = floor_plans(shown.context.linked())
        base = _plan_at([plan for plan in plans if plan.sheet.ref == sheet.ref], box)
        box = box if self.box else base.view.box
        frames = shown.context.linked().frames
        layers: list[Layer] = []
        legend, trades = {}, {base.trade}
        for other in self._wanted(shown, plans, base):
            way = way_between(frames, base, other) if self.others or other.trade not in trades else None
            if way and way.box(box).shared_area(other.view.box) and len(layers) < len(COLOURS):
                colour = list(COLOURS)[len(layers)]
                layers.append(Layer(other.sheet.ref, way, other.view.box, COLOURS[colour]))
                legend[colour] = f"{other.view.title.text} on {other.sheet.name}"
                trades.add(other.trade)
        if not layers:
            raise Refusal("No such plan could be aligned with this one. Take a `picture` of each.")
        left = {"note": "The others could not be aligned here."} if len(layers) < len(self.others) else {}
        note_look(shown, f"Laid {'; '.join(legend.values())} over {sheet.name}", sheet, box)
        return shown.picture(_framed(sheet, part, box)._replace(layers=tuple(layers))) | legend | left

    def _wanted(self, shown: ModelInput, plans: list[FloorPlan], base: FloorPlan) -> list[FloorPlan]:
        fellows = [p for p in plans if p is not base and p.floor == base.floor and not p.shows_old_work]
        # A key plan or a zone diagram covers the place too, and shows nothing of it.
        fellows.sort(key=lambda plan: _scales_apart(plan, base))
        chosen = []
        for name in self.others[: len(COLOURS)]:
            view, _, number = name.rpartition("/")
            sheet = sheet_named(shown, number.strip())
            own = [plan for plan in plans if plan.sheet.ref == sheet.ref and plan is not base]
            if view:
                at = part_named(shown, sheet, view.strip()).plan
                own = [plan for plan in own if plan.index == at]
            chosen += [plan for plan in own if plan in fellows][:1] or own[:1]
        return chosen if self.others else fellows


class Measure(Tool):
    """The length in the building of a line through points of one view, by that view's scale."""

    name = "measure"
    sheet: Words
    points: list[Points] = Field(description="x, y, x, y ... in points")

    def run(self, shown: ModelInput) -> Json:
        sheet = sheet_named(shown, self.sheet)
        if len(self.points) % 2 or not 4 <= len(self.points) <= 100:
            raise Refusal("`points` is x, y, x, y: from 2 to 50 points.")
        points = list(zip(self.points[::2], self.points[1::2], strict=True))
        views = [part for part in contents_of(shown.context.drawings).parts(sheet.ref) if part.kind == "view"]
        box = bounds(points)
        at = smallest_around(box, [part.box if part.box.contains(box) else None for part in views])
        if at is None:
            raise Refusal("Those points lie in no one view. `sheets` gives the boxes of a sheet's views.")
        if not (scale := _scale(sheet, views[at]) or _borrowed_scale(shown, sheet, views[at])):
            raise Refusal(f"The scale of {views[at].name} is not known. Go by its printed dimensions.")
        inches = scale * sum(dist(one, other) for one, other in pairwise(points))
        # No finer than a point of the page can tell.
        step = 1 if scale > 1 / 4 else 1 / 8
        length = f"{feet_and_inches(step * round(inches / step))} ({25.4 * inches:.0f} mm)"
        note_look(shown, f"Measured {length} in {place_name(sheet, views[at], box)}", sheet, box)
        return {"length": length, "view": views[at].name, "inches_a_point": round(scale, 4)}


def _framed(sheet: Sheet, part: Part | None, box: Box) -> Picture:
    picture = whole_picture(sheet, box, part.name) if part else whole_picture(sheet, box, letter=CLOSE_LETTER)
    if picture is None:
        raise Refusal("That place is off the page.")
    return picture


def _plan_at(plans: list[FloorPlan], box: Box) -> FloorPlan:
    plan = max(plans, key=lambda plan: plan.view.box.shared_area(box), default=None)
    if plan is None or not plan.view.box.shared_area(box):
        raise Refusal("No floor plan was read there.")
    return plan


def _scales_apart(plan: FloorPlan, base: FloorPlan) -> int:
    """How many times its scale is halved or doubled from the base's."""
    return round(abs(log2(plan.view.scale / base.view.scale))) if plan.view.scale and base.view.scale else 1


def _borrowed_scale(shown: ModelInput, sheet: Sheet, view: Part) -> float | None:
    """A plan that has only a graphic scale may be aligned with one whose scale is known."""
    linked = shown.context.linked()
    plans = floor_plans(linked)
    own = next((plan for plan in plans if (plan.sheet.ref, plan.index) == (sheet.ref, view.plan)), None)
    for other in plans:
        if own and other.view.scale and (way := linked.frames.between(own, other)):
            return other.view.scale * way.scale
    return None


def _scale(sheet: Sheet, view: Part) -> float | None:
    of_plan = sheet.plans[view.plan].scale if view.plan is not None else None
    return of_plan or (sheet.views[view.view].inches if view.view is not None else None)
