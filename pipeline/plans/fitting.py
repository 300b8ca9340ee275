"""Fits a plan to the first partner that it clearly lies on, with their grids and rooms as the check."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from pipeline.model.parts.datums import Grid
from pipeline.model.parts.plans import Edges, Matrix
from pipeline.plans.floors import FloorPlan

CORRELATE = "pipeline.plans.correlation:correlate"
#: Inches. Grid lines this near each other are one line, and this far apart they are not.
ON_GRID, OFF_GRID = 3, 12
#: Two drawings can give one name to different lines, so it takes this many to overrule the edges.
SEVERAL = 3
NEARLY_ALL = 0.75
#: Inches. Two labels of one room stand no further apart, unless it is a hall.
SAME_ROOM = 240

Correlate = Callable[[Edges, list[float], Edges, float], tuple[Matrix, float] | None]


@dataclass(frozen=True)
class Fit:
    #: The place in the plan's `partners` of the one that it lies on.
    partner: int
    #: From the points of its page to those of its partner's.
    matrix: Matrix
    #: How many times better than the next best place. None where the grids alone placed it.
    clarity: float | None
    #: How many grid lines of one name fall on each other.
    grids: int


def fit(plan: FloorPlan, correlate: Correlate) -> Fit | None:
    for at, partner in enumerate(plan.partners):
        ours, theirs, scale = plan.view.edges, partner.view.edges, partner.view.scale
        assert ours and theirs and scale
        if found := correlate(ours, _scales(plan, scale), theirs, scale):
            matrix, clarity = found
            gaps = _grid_gaps(plan, partner, matrix)
            agreeing = sum(abs(gap) <= ON_GRID for way in gaps for gap in way)
            rivals = (_commonest([gap for gap in way if abs(gap) > OFF_GRID]) for way in gaps)
            overruled = sum(len(way) for way in rivals if len(way) > 1) >= max(SEVERAL, agreeing + 1)
            if not overruled and _rooms_allow(plan, partner, matrix):
                return Fit(at, matrix, round(clarity, 2), agreeing)
        elif (gridded := by_grids(plan, partner)) and _rooms_allow(plan, partner, gridded[0]):
            return Fit(at, gridded[0], None, gridded[1])
    return None


def fitted_by(plan: FloorPlan) -> str:
    """All that `fit` takes from a plan or a partner."""
    return repr((plan.view.edges, plan.view.scale, _own_grids(plan), plan.rooms))


def by_grids(plan: FloorPlan, partner: FloorPlan) -> tuple[Matrix, int] | None:
    """For bays that repeat, where edges fit as well one bay along. Nearly all the shared names must agree."""
    ours, theirs = plan.view.scale, partner.view.scale
    if not (ours and theirs):
        return None
    found, matrix = [], Matrix(ours / theirs, 0, 0, ours / theirs)
    for _ in range(4):
        matrix = matrix.then(Matrix(0, -1, 1, 0))
        gaps = _grid_gaps(plan, partner, matrix)
        down, across = map(_commonest, gaps)
        count = len(down) + len(across)
        if down and across and count > SEVERAL and count >= NEARLY_ALL * sum(map(len, gaps)):
            found.append((matrix.then(Matrix(e=-median(across) / theirs, f=-median(down) / theirs)), count))
    return found[0] if len(found) == 1 else None


def _rooms_allow(plan: FloorPlan, partner: FloorPlan, matrix: Matrix) -> bool:
    """Like rooms fit each other's places. At least half of the numbers that both plans show must meet."""
    reach = SAME_ROOM / (partner.view.scale or 1)
    met = [
        any(matrix.box(ours).gap(theirs) <= reach for ours in places for theirs in partner.rooms[number])
        for number, places in plan.rooms.items()
        if number in partner.rooms
    ]
    return 2 * sum(met) >= len(met)


def _commonest(gaps: list[float]) -> list[float]:
    return max(
        ([other for other in gaps if abs(other - gap) <= ON_GRID / 2] for gap in gaps), key=len, default=[]
    )


def _scales(plan: FloorPlan, partners: float) -> list[float]:
    """A plan that says NOT TO SCALE is mostly drawn at its partner's scale, or at twice or half that."""
    return [plan.view.scale] if plan.view.scale else [partners, partners / 2, partners * 2]


def _grid_gaps(plan: FloorPlan, partner: FloorPlan, matrix: Matrix) -> tuple[list[float], list[float]]:
    """Inches between the lines of one name: the level ones, and the plumb ones."""
    scale = partner.view.scale or 0
    theirs = {grid.label.text: grid.line for grid in _own_grids(partner)}
    gaps: dict[bool, dict[str, float]] = {False: {}, True: {}}
    for grid in _own_grids(plan):
        line, other = matrix.box(grid.line), theirs.get(grid.label.text)
        if other and (plumb := line.height > line.width) == (other.height > other.width):
            gaps[plumb][grid.label.text] = scale * (line.cx - other.cx if plumb else line.cy - other.cy)
    return list(gaps[False].values()), list(gaps[True].values())


def _own_grids(plan: FloorPlan) -> list[Grid]:
    return [
        grid
        for grid in plan.sheet.grids
        if plan.view.box.holds(grid.line) and plan.view.box.touches(grid.label.box)
    ]
