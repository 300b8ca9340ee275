"""Scopes that show one area of a floor as each discipline drew it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.parts import Part
from pipeline.agents.contents.ways import turn_of, way_between
from pipeline.agents.pictures import LEAST_LETTER, Picture, whole_picture
from pipeline.agents.specialists.kinds import STRUCTURE, trade_of
from pipeline.agents.specialists.packing import LETTER, START, Piece, packs
from pipeline.link.linked_set import LinkedSet
from pipeline.plans.floors import FloorPlan, floor_plans
from pipeline.plans.overlays import floor_name

#: Two plans show the same area where each covers this share of the other.
SAME_AREA = 0.3


def floor_parts(drawings: LinkedSet) -> dict[FloorPlan, Part]:
    """The plans whose floor is known. The others are read with their trade."""
    contents = contents_of(drawings)
    plans = (plan for plan in floor_plans(drawings) if plan.floor)
    return {
        plan: part for plan in plans for part in contents.parts(plan.sheet.ref) if part.plan == plan.index
    }


def floor_briefs(drawings: LinkedSet) -> Iterator[Brief]:
    parts = floor_parts(drawings)
    areas: dict[tuple[str, str], list[FloorPlan]] = defaultdict(list)
    framing: dict[tuple[str, str], FloorPlan] = {}
    for plan in parts:
        areas[plan.floor, plan.area].append(plan)
        if trade_of(plan.sheet) == STRUCTURE:
            framing.setdefault((plan.floor, plan.area), plan)
    for (floor, area), plans in areas.items():
        base = plans[0]
        above = framing.get((_above(floor), area)) or framing.get(("roof", area))
        overhead = (
            [Piece(parts[above].entries, _beside(drawings, base, above))]
            if above and above not in plans
            else []
        )
        yield from _briefs(drawings, plans, parts, overhead)


def _briefs(
    drawings: LinkedSet, plans: Sequence[FloorPlan], parts: dict[FloorPlan, Part], overhead: Sequence[Piece]
) -> Iterator[Brief]:
    base = plans[0]
    name = ", ".join(filter(None, (floor_name(base.floor), base.area)))
    backdrop = _beside(drawings, base, base)
    # What is taken out is only read.
    pieces = [
        Piece(parts[plan].entries, None if plan.shows_old_work else _beside(drawings, base, plan))
        for plan in plans
        if parts[plan].entries
    ]
    for pack in packs([*pieces, *overhead], 1.25 * START):
        sheets = list(dict.fromkeys(drawings.at(entry.ref).name for entry in pack.entries))
        views = pack.views if backdrop in pack.views or not backdrop else [backdrop, *pack.views]
        yield Brief(
            key=f"floor:{base.floor}:{base.area}",
            agent="constructability",
            title=f"{name}: the plans on {', '.join(sheets)}",
            entries=tuple(pack.entries),
            views=tuple(views),
        )


def _beside(drawings: LinkedSet, base: FloorPlan, plan: FloorPlan) -> Picture | None:
    """Of the place that the base's picture shows, and lying the same way, where the plan covers that."""
    box, title = base.view.box, plan.view.title.text
    way = None if plan is base else way_between(drawings.frames, base, plan)
    there = way.box(box) if way else None
    if (
        not way
        or not there
        or there.shared_area(plan.view.box) < SAME_AREA * max(there.area, plan.view.box.area)
    ):
        return whole_picture(plan.sheet, plan.view.box, title, LEAST_LETTER if plan is base else LETTER)
    picture = whole_picture(plan.sheet, there, f"{title}, at the same place as {base.view.title.text}")
    return picture._replace(turn=turn_of(way)) if picture else None


def _above(storey: str) -> str:
    """A framing plan is named for the floor that it carries."""
    if storey.isdecimal():
        return str(int(storey) + 1)
    return "1" if storey in ("basement", "lower", "ground") else storey
