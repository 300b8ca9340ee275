"""From a place on one plan to the same place on another."""

from math import atan2, degrees

from pipeline.model.parts.plans import Matrix
from pipeline.plans.fitting import by_grids
from pipeline.plans.floors import FloorPlan
from pipeline.plans.frames import Frames

#: How many plans of a frame are tried as a way to another floor.
MOST_TRIED = 4


def way_between(frames: Frames, plan: FloorPlan, other: FloorPlan) -> Matrix | None:
    """Another floor is in another frame, which the grids of this plan or of one in its frame reach."""
    if direct := frames.between(plan, other):
        return direct
    fellows = ((each.plan, frames.between(plan, each.plan)) for each in frames.placed)
    ways = [(plan, Matrix()), *((near, way) for near, way in fellows if way and near is not plan)]
    for near, way in ways[:MOST_TRIED]:
        if further := by_grids(near, other):
            return way.then(further[0])
    return None


def turn_of(way: Matrix) -> int:
    """Degrees clockwise, in quarters, that bring the other plan to lie as the first does."""
    return -round(degrees(atan2(way.b, way.a)) / 90) * 90 % 360
