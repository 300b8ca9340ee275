"""Joins the fits into frames: one for each floor, or for each part of one that fits no other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pipeline.model.geometry import Box
from pipeline.model.parts.plans import Matrix
from pipeline.plans.fitting import Fit
from pipeline.plans.floors import FloorPlan


@dataclass(frozen=True)
class PlacedPlan:
    plan: FloorPlan
    #: The frame's name: the floor's, and the part of it where the floor has several frames.
    frame: str
    #: From the points of its page to inches in the frame.
    matrix: Matrix
    #: None for the plan that the frame is taken from.
    fit: Fit | None

    @cached_property
    def extent(self) -> Box:
        """In the frame."""
        return self.matrix.box(self.plan.view.box)


@dataclass(frozen=True)
class Frames:
    placed: list[PlacedPlan] = field(default_factory=list)
    #: Each with the reason.
    unplaced: list[tuple[FloorPlan, str]] = field(default_factory=list)

    def between(self, plan: FloorPlan, other: FloorPlan) -> Matrix | None:
        """From one's page to the other's, if they lie in one frame."""
        ours, theirs = self._places.get(plan), self._places.get(other)
        if ours and theirs and ours.frame == theirs.frame:
            return ours.matrix.then(theirs.matrix.inverse())
        return None

    @cached_property
    def by_frame(self) -> dict[str, list[PlacedPlan]]:
        found: dict[str, list[PlacedPlan]] = {}
        for placed in self.placed:
            found.setdefault(placed.frame, []).append(placed)
        return found

    @cached_property
    def _places(self) -> dict[FloorPlan, PlacedPlan]:
        return {placed.plan: placed for placed in self.placed}


def frames_of(plans: Sequence[FloorPlan], fits: Sequence[Fit | None]) -> Frames:
    """`fits` has one for each plan. A plan comes after its partners."""
    built_on = {plan.partners[fit.partner] for plan, fit in zip(plans, fits, strict=True) if fit}
    placed: dict[FloorPlan, PlacedPlan] = {}
    unplaced = []
    names: Counter[str] = Counter()
    for plan, fit in zip(plans, fits, strict=True):
        scale, box = plan.view.scale, plan.view.box
        if fit:
            base = placed[plan.partners[fit.partner]]
            placed[plan] = PlacedPlan(plan, base.frame, fit.matrix.then(base.matrix), fit)
        elif plan.floor and scale and (plan in built_on or not plan.partners):
            matrix = Matrix(scale, 0, 0, scale, -scale * box.x0, -scale * box.y0)
            placed[plan] = PlacedPlan(plan, _name(plan, names), matrix, None)
        else:
            unplaced.append((plan, _why_not(plan)))
    return Frames(list(placed.values()), unplaced)


def _name(plan: FloorPlan, taken: Counter[str]) -> str:
    name = f"{plan.floor}, {plan.area or f'as on {plan.sheet.name}'}" if taken[plan.floor] else plan.floor
    taken[name] += 1
    return name if taken[name] == 1 else f"{name} ({taken[name]})"


def _why_not(plan: FloorPlan) -> str:
    if not plan.floor:
        return "Its title names no one floor."
    if not plan.partners:
        return "No plan of its floor has a known scale."
    return "It does not clearly fit another plan of its floor."
