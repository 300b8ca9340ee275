"""Holds the walls of one plan against what another draws in their place.

No rule says what a wall looks like. A band counts as one if the other plan has nearly all that look like it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from pipeline.model.geometry import Box, Placement
from pipeline.model.layout import Nearby
from pipeline.plans.frames import PlacedPlan
from pipeline.plans.pairs import ARCHITECT, is_floor_plan
from pipeline.plans.tracing import BLANK, FACES, LINE, UNKNOWN, Tracing

# In inches.
#: The shortest stretch that is missed at all, and the shortest that is surely a wall.
SHORTEST, SURELY = 30, 48
#: Shorter pairs of lines are a symbol or a tag that lies in the way.
CLUTTER = 18
#: Walls this near each other meet.
JOINT = 9
#: How much thicker than one of its layers a wall can be.
LAYERS = 11
#: How near and how far off the walls may be that show both plans to cover a place.
CLOSET, ROOM = 24, 480
#: Half the width of the widest duct that is taken to hide a wall.
DUCT = 24
#: A mechanical plan's own band is taken for a duct if it is wider than this.
NARROW_DUCT = 7
#: A pair of doors.
WIDEST_OPENING = 90
#: The least length of look-alikes that both plans must have.
PROOF = 240
#: Bands look alike if they differ by no more than this in thickness, and by this factor in ink.
THICKNESS, INK = 2.0, 1.35

#: A band with this share of black is solid, and looks like any other that is.
SOLID = 0.7
#: The share of a band that the other plan must draw for it to be shared.
MOSTLY = 0.6
#: The share of its look-alikes that must be shared, for a hint and for a finding.
OFTEN, NEARLY_ALWAYS = 0.6, 0.8
#: A wall has this share of the ink of the typical band. Treads and counters have less.
HEAVY = 0.5

_MISSED = re.compile(f"[{BLANK}{LINE}](?:{re.escape(UNKNOWN)}*[{BLANK}{LINE}])*")
_DRAWN = re.compile(f"{FACES}+")


class Traced(NamedTuple):
    """A band, in the frame."""

    box: Box
    ink: float
    thickness: float
    #: What the other plan draws along it, from its lower coordinate.
    steps: str
    #: Inches of it that the other plan draws, and that it could be seen to draw or not.
    drawn: float
    seen: float

    @property
    def is_shared(self) -> bool:
        return self.drawn > MOSTLY * self.seen

    def looks_like(self, other: Traced) -> bool:
        if self.ink > SOLID * self.thickness and other.ink > SOLID * other.thickness:
            return True
        return (
            abs(self.thickness - other.thickness) <= THICKNESS
            and other.ink / INK <= self.ink <= other.ink * INK
        )


class Lacking(NamedTuple):
    """What the other plan lacks, in the frame."""

    box: Box
    sure: bool
    what: Literal["wall", "door"] = "wall"
    #: Of a door: the gap in the wall, which the other plan closes.
    opening: Box | None = None


class Comparison:
    """The walls of `plan`, against the edges of `other`. All boxes are in the frame."""

    def __init__(self, plan: PlacedPlan, other: PlacedPlan) -> None:
        self._plan, self._other = plan, other
        self.tracing, self._to_page = Tracing(other.plan.sheet, other.plan.view), other.matrix.inverse()
        self._own, covered = Tracing(plan.plan.sheet, plan.plan.view), other.extent
        traced = [self._traced(box, ink) for box, ink in _bands(plan) if box.touches(covered)]
        least = least_ink([(band.box, band.ink) for band in traced if band.is_shared])
        self._theirs = [box for box, _ in _bands(other)]
        # An outer wall at the very border of a view has no edges.
        border = (band.box for band in traced if not band.seen)
        self._common = [band.box for band in traced if band.is_shared]
        self._common += (box for box in border if any(_lies_along(box, each) for each in self._theirs))
        heavy = [band for band in traced if band.ink >= least and band.seen]
        self._origin = plan.extent
        self._nearby = Nearby(heavy, [self._local(band.box) for band in heavy], self._local(self._origin))
        # What is joined to nothing that both plans draw is a section's tail, a boundary or furniture.
        self._walls = list(filter(self._is_joined, heavy))
        #: The walls that both plans draw.
        self.shared = [band.box for band in self._walls if band.is_shared]

    def lacking(self) -> Iterator[Lacking]:
        for band in self._walls:
            for box, steps in _missed(band):
                blank = steps.count(BLANK) > NEARLY_ALWAYS * (len(steps) - steps.count(UNKNOWN))
                if self._is_layer(box, band) or (not blank and self._is_drawn_otherwise(box)):
                    continue
                ends, indoors = self._met(band), _is_between(box, self._common)
                rate = _agreement(band, self._walls) if indoors or all(ends) else 0
                if rate < (OFTEN if blank else NEARLY_ALWAYS) or self._may_be_duct(band):
                    continue
                yield Lacking(
                    box, indoors and rate >= NEARLY_ALWAYS and self._is_plain(box, blank, all(ends))
                )

    def _is_plain(self, box: Box, blank: bool, spans: bool) -> bool:
        """Whether no trade's way of drawing accounts for it. It `spans` if each end meets a wall."""
        plan = self._plan.plan
        if plan.trade == ARCHITECT:
            sides = {line.cx + line.cy > box.cx + box.cy for line in self._flanks(box, DUCT)}
            hidden = self._other.plan.trade == "Mechanical" and len(sides) == 2
            return length_of(box) >= SURELY and not hidden
        # A background that is cut near the ceiling has soffits and the heads of openings for walls.
        low = plan.trade != "Mechanical" and is_floor_plan(plan) and "LIGHT" not in plan.title
        alone = blank and spans and not self._flanks(box, DUCT)
        return alone and low and bool(plan.sheet.swings) and length_of(box) > WIDEST_OPENING

    def _may_be_duct(self, band: Traced) -> bool:
        return self._plan.plan.trade == "Mechanical" and band.thickness > NARROW_DUCT

    def _is_layer(self, box: Box, band: Traced) -> bool:
        """Whether it lies along a wall that both have, as a lining or one leaf of a cavity wall does."""
        back = self._plan.matrix.inverse()
        ours = map(self._plan.matrix.box, self._own.flanks(back.box(box), LAYERS * back.scale))
        if any(one.gap(other) < THICKNESS for one, other in product(ours, self._flanks(box, LAYERS))):
            return True
        return any(_lies_along(box, each.box) for each in self._near(box) if each is not band)

    def _is_drawn_otherwise(self, box: Box) -> bool:
        """Whether the one line in its place is a face of a thicker or a fainter wall."""
        return bool(self._flanks(box, JOINT, share=0.5)) or any(
            _lies_along(box, each) for each in self._theirs
        )

    def _flanks(self, box: Box, reach: float, share: float = 0.7) -> list[Box]:
        lines = self.tracing.flanks(self._to_page.box(box), reach * self._to_page.scale, share)
        return list(map(self._other.matrix.box, lines))

    def _is_joined(self, band: Traced) -> bool:
        shared = (each.box for each in self._near(band.box) if each.is_shared and each is not band)
        pairs = (pair for box in shared for pair in ((box, band.box), (band.box, box)))
        return any(_meets(end, other) for one, other in pairs for end in _ends(one))

    def _met(self, band: Traced) -> list[list[Traced]]:
        """What each of its ends meets."""
        near = [each for each in self._near(band.box) if each is not band]
        return [[each for each in near if _meets(end, each.box)] for end in _ends(band.box)]

    def _near(self, box: Box) -> list[Traced]:
        return self._nearby(self._local(box.grown(JOINT)))

    def _local(self, box: Box) -> Box:
        return Placement(1, -self._origin.x0, -self._origin.y0).of(box)

    def _traced(self, box: Box, ink: float) -> Traced:
        steps, (a, b, c, d, _, _) = self.tracing.along(self._to_page.box(box)), self._to_page
        backward, step = (c + d if box.height > box.width else a + b) < 0, length_of(box) / len(steps)
        drawn, seen = step * steps.count(FACES), step * (len(steps) - steps.count(UNKNOWN))
        return Traced(box, ink, min(box.width, box.height), steps[::-1] if backward else steps, drawn, seen)


def least_ink(bands: Sequence[tuple[Box, float]]) -> float:
    """The least that a wall has. Half of all these bands' ink is in ones heavier than the typical one."""
    weights = sorted((ink, ink * length_of(box)) for box, ink in bands)
    left = sum(weight for _, weight in weights) / 2
    for ink, weight in weights:
        if (left := left - weight) <= 0:
            return HEAVY * ink
    return float("inf")


def length_of(box: Box) -> float:
    return max(box.width, box.height)


def _bands(placed: PlacedPlan) -> Iterator[tuple[Box, float]]:
    return ((placed.matrix.box(band.box), band.ink) for band in placed.plan.view.bands)


def _missed(band: Traced) -> Iterator[tuple[Box, str]]:
    step, (x0, y0, x1, y1) = length_of(band.box) / len(band.steps), band.box
    clear = _DRAWN.sub(
        lambda run: run[0] if len(run[0]) * step > CLUTTER else UNKNOWN * len(run[0]), band.steps
    )
    for found in _MISSED.finditer(clear):
        start, end = (at * step for at in found.span())
        # Faces that show again and again are a wall's, with pipes or symbols drawn over it.
        glimpsed = len(_DRAWN.findall(band.steps, *found.span())) > 1 + (end - start) // WIDEST_OPENING
        missed = len(found[0].replace(UNKNOWN, "")) * step
        if missed >= max(SHORTEST, MOSTLY * (end - start)) and not glimpsed:
            box = (
                Box(x0, y0 + start, x1, y0 + end) if y1 - y0 > x1 - x0 else Box(x0 + start, y0, x0 + end, y1)
            )
            yield box, found[0]


def _agreement(band: Traced, bands: Sequence[Traced]) -> float:
    """How much of the other bands that look like this one the other plan draws."""
    alike = [each for each in bands if each is not band and each.looks_like(band)]
    drawn = sum(each.drawn for each in alike)
    return drawn / sum(each.seen for each in alike) if drawn >= PROOF else 0


def _ends(box: Box) -> tuple[Box, Box]:
    x0, y0, x1, y1 = box
    return (
        (Box(x0, y0, x1, y0), Box(x0, y1, x1, y1))
        if y1 - y0 > x1 - x0
        else (Box(x0, y0, x0, y1), Box(x1, y0, x1, y1))
    )


def _meets(end: Box, wall: Box) -> bool:
    """Across it, or in line with it. What lies along a wall is a counter or a shelf."""
    plumb = wall.height > wall.width
    if plumb != (end.width > end.height):
        return wall.gap(end) <= JOINT
    return (wall.grown(0, JOINT) if plumb else wall.grown(JOINT, 0)).holds(end)


def _lies_along(box: Box, other: Box) -> bool:
    plumb = box.height > box.width
    along = box.y_overlap(other) if plumb else box.x_overlap(other)
    return plumb == (other.height > other.width) and box.gap(other) < THICKNESS and along > length_of(box) / 3


def _is_between(box: Box, walls: Sequence[Box]) -> bool:
    """Whether both plans draw something on all four sides of it, so that neither is cut short there."""
    middle, wide = Box(box.cx, box.cy, box.cx, box.cy), box.grown(SURELY)
    near = [wall for wall in walls if wall.gap(middle) < ROOM]
    level = [wall.cy - box.cy for wall in near if wall.width > wall.height and wall.x_overlap(wide) > 0]
    plumb = [wall.cx - box.cx for wall in near if wall.width < wall.height and wall.y_overlap(wide) > 0]
    return all(min(gaps, default=0) < -CLOSET and max(gaps, default=0) > CLOSET for gaps in (level, plumb))
