"""A set's plans, and how one lies on another."""

from __future__ import annotations

import re
from cmath import phase
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import degrees, sqrt
from typing import NamedTuple

from pipeline.agents.specialists.kinds import kind_named, kind_of
from pipeline.agents.specialists.packing import lettering, page_of
from pipeline.geometry import Box, union
from pipeline.link.place import level_of
from pipeline.sheet import Sheet

#: How far landmarks may miss, as a share of their spread. Each trade moves room names out of its way.
MOST_MISFIT = 0.3
#: The share of a plan's lettering at each edge that is bubbles and titles, and not the building.
FRINGE = 0.08
#: What is added around the building, as a share of its longer side.
MARGIN = 0.08
_CEILING = re.compile(r"\b(?:CEILING|RCP)\b")
_NO_BASE = re.compile(r"\b(?:DEMO|ENLARGED|LIFE SAFETY|EGRESS|KEY|STAIR|FINISH|FURNITURE)")
_STREET_LEVEL = (None, "ground", "main")


@dataclass(frozen=True, eq=False)
class Plan:
    sheet: Sheet
    #: Its place in the sheet's `views`. None where the whole sheet is the plan.
    view: int | None

    @property
    def title(self) -> str:
        return self.sheet.title or "" if self.view is None else self.sheet.views[self.view].title.text

    @property
    def box(self) -> Box:
        return page_of(self.sheet) if self.view is None else self.sheet.views[self.view].box

    @property
    def is_ceiling(self) -> bool:
        return bool(_CEILING.search(self.title.upper()))

    @property
    def is_base(self) -> bool:
        """Whether it shows the storey as it will be built, rather than one aspect or corner of it."""
        return not _NO_BASE.search(self.title.upper())

    @cached_property
    def storey(self) -> str:
        named = level_of(self.sheet, self.view)
        return "1" if named in _STREET_LEVEL else str(named)

    @cached_property
    def crossings(self) -> dict[str, complex]:
        grids = [grid for grid in self.sheet.grids if self.view in (None, grid.view)]
        plumb = {g.label.text: g.line.cx for g in grids if g.line.height > g.line.width}
        level = {g.label.text: g.line.cy for g in grids if g.line.height < g.line.width}
        return {"/".join(sorted((a, b))): complex(x, y) for a, x in plumb.items() for b, y in level.items()}

    @cached_property
    def rooms(self) -> dict[str, complex]:
        """By each number and name that only one room has."""
        rooms = [room for room in self.sheet.rooms if self.view in (None, room.view)]
        named = [(q.text.upper(), room.name.box) for room in rooms for q in (room.number, room.name) if q]
        uses = Counter(name for name, _ in named)
        return {name: complex(box.cx, box.cy) for name, box in named if uses[name] == 1}

    @cached_property
    def core(self) -> Box:
        """Where the building is."""
        marks = self.crossings.values()
        spots = [Box(p.real, p.imag, p.real, p.imag) for p in (*marks, *self.rooms.values())]
        texts = lettering(self.sheet, self.box)
        if len(marks) < 4 and texts:
            xs, ys = sorted(t.box.cx for t in texts), sorted(t.box.cy for t in texts)
            cut = int(FRINGE * len(texts))
            spots.append(Box(xs[cut], ys[cut], xs[-1 - cut], ys[-1 - cut]))
        box = union(spots or [self.box])
        longer = max(box.width, box.height)
        return box.grown(MARGIN * longer) if longer > self.box.width / 10 else self.box


class Overlay(NamedTuple):
    """Takes a point of one plan to the same point of the building on another."""

    factor: complex
    shift: complex
    by: str

    @property
    def turn(self) -> int:
        """Degrees clockwise that bring the other plan to lie as the first does."""
        return -round(degrees(phase(self.factor))) % 360

    def of(self, box: Box) -> Box:
        corners = (self.factor * complex(*corner) + self.shift for corner in (box[:2], box[2:]))
        return union(Box(p.real, p.imag, p.real, p.imag) for p in corners)


def plans_on(sheet: Sheet) -> Iterator[Plan]:
    of_plans = kind_of(sheet) == "plan"
    if of_plans and not sheet.views:
        yield Plan(sheet, None)
    for place, view in enumerate(sheet.views):
        if (
            of_plans
            and kind_named(view.title.text) in ("plan", None)
            and "DETAIL" not in view.title.text.upper()
        ):
            yield Plan(sheet, place)


def overlay(plan: Plan, other: Plan) -> Overlay | None:
    return _fitted(plan.crossings, other.crossings, "grids") or _fitted(plan.rooms, other.rooms, "rooms")


def _fitted(here: dict[str, complex], there: dict[str, complex], by: str) -> Overlay | None:
    """Least squares, with the turn held to a quarter's multiple."""
    pairs = [(point, there[name]) for name, point in here.items() if name in there]
    if len(set(pairs)) < 3:
        return None
    start, end = (sum(points) / len(pairs) for points in zip(*pairs, strict=True))
    arms = [(p - start, q - end) for p, q in pairs]
    spread, reach = (sum(abs(arm) ** 2 for arm in side) for side in zip(*arms, strict=True))
    if not spread or not reach:
        return None
    quarters = round(degrees(phase(sum(q * p.conjugate() for p, q in arms))) / 90)
    factor = sqrt(reach / spread) * 1j**quarters
    misfit = sqrt(sum(abs(factor * p - q) ** 2 for p, q in arms) / reach)
    return Overlay(factor, end - factor * start, by) if misfit <= MOST_MISFIT else None
