"""A wall or door that differs between the architect's plan and the background that a consultant drew on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.geometry.places import MOST_HINTS, cite_place, hint, is_redrawn
from pipeline.checks.measuring import NO_OPENING, NO_WALL, OPENING, WALL
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import LaterIssue, ReissueRule
from pipeline.link.linked_set import LinkedSet
from pipeline.model.finding import Evidence, Finding
from pipeline.model.geometry import Box, union
from pipeline.model.parts.plans import Matrix
from pipeline.model.phrases import counted
from pipeline.model.plan_entries import PlanHint
from pipeline.model.sheet import Sheet
from pipeline.model.workings import Workings
from pipeline.plans.doors import lacking_doors
from pipeline.plans.floors import FloorPlan, floor_plans
from pipeline.plans.frames import PlacedPlan
from pipeline.plans.pairs import ARCHITECT, ON_BACKGROUNDS, architects_under, is_floor_plan, shows_rooms
from pipeline.plans.rooms import NEAR, room_near, rooms_beside, stair_gap
from pipeline.plans.walls import PROOF, Comparison, Lacking, length_of

#: Inches. Differences this near each other are one place.
ONE_PLACE = 40
#: A finding shows no more places than this. The rest are hints.
MOST_PLACES = 6
#: What is cited on the plan that has it, and on the one that lacks it.
CITED = {"wall": (WALL, NO_WALL), "door": (OPENING, NO_OPENING)}


class Difference(NamedTuple):
    architect: PlacedPlan
    consultant: PlacedPlan
    lacking: Lacking
    #: Whether it is the architect's plan that has it.
    designed: bool

    @property
    def sides(self) -> tuple[PlacedPlan, PlacedPlan]:
        """The plan that has it, and the one that lacks it."""
        return (self.architect, self.consultant) if self.designed else (self.consultant, self.architect)

    @property
    def words(self) -> str:
        has, lacks = (side.plan.sheet.name for side in self.sides)
        return f"{self.lacking.what} on {has}, not on {lacks}"


class _Position(NamedTuple):
    """All that comparing walls needs of a placed plan, besides its sheet."""

    view: int
    floor: str
    matrix: Matrix

    def on(self, sheet: Sheet) -> PlacedPlan:
        return PlacedPlan(FloorPlan(sheet, self.view, self.floor), "", self.matrix, None)


def run(drawings: LinkedSet) -> CheckResult:
    plans = floor_plans(drawings)
    backgrounds = [plan for plan in plans if plan.trade in ON_BACKGROUNDS and shows_rooms(plan)]
    if not backgrounds:
        return CHECK.ran([], 0)
    if not any(plan.trade == ARCHITECT and is_floor_plan(plan) for plan in plans):
        return CHECK.not_run("No architect's floor plan was found to hold the consultants' plans against.")
    places = {placed.plan: placed for placed in drawings.frames.placed}
    causes: dict[tuple[str, str], list[Difference]] = defaultdict(list)
    passed: dict[str, list[FloorPlan]] = defaultdict(list)
    for plan in backgrounds:
        under = architects_under(places[plan], drawings.frames) if plan in places else []
        compared = (_differences(architect, places[plan], drawings.workings) for architect in under)
        found = [each for each in compared if each is not None]
        if found:
            causes[plan.trade, plan.floor] += (difference for each in found for difference in each)
        else:
            why = (
                "too few walls were made out on both plans"
                if under
                else "aligned with no architect's floor plan"
            )
            passed[why].append(plan)
    findings, hints = list[Finding](), list[PlanHint]()
    for (trade, floor), differences in causes.items():
        shown = [place for place in _places(differences) if any(d.lacking.sure for d in place)][:MOST_PLACES]
        findings += [_finding(trade, floor, shown)] if shown else []
        hints += _hints([each for each in differences if not any(each in place for place in shown)])
    return CHECK.ran(
        findings,
        len(backgrounds) - sum(map(len, passed.values())),
        skipped=[
            f"Not compared, {why}: {listed(p.sheet.name for p in some)}." for why, some in passed.items()
        ],
        left_out=[
            "Sloping and curved walls, treads, and structural, roof and demolition plans are not compared."
        ],
        saw=f"{counted(len(backgrounds), 'plan')} by consultants, {counted(len(hints), 'hint')}",
        hints=hints,
    )


def _differences(
    architect: PlacedPlan, consultant: PlacedPlan, workings: Workings
) -> list[Difference] | None:
    """None where the two have too little in common to be compared."""
    found = []
    for plan, other in ((architect, consultant), (consultant, architect)):
        compared = workings.recall(_lacking, *_parts(plan), *_parts(other))
        if not compared and plan is architect:
            return None
        found += [Difference(architect, consultant, each, plan is architect) for each in chain(*compared)]
    return found


def _parts(placed: PlacedPlan) -> tuple[Sheet, _Position]:
    return placed.plan.sheet, _Position(placed.plan.index, placed.plan.floor, placed.matrix)


def _lacking(ours: Sheet, here: _Position, theirs: Sheet, there: _Position) -> Iterator[list[Lacking]]:
    """One list, of what their plan lacks of ours. No list where they have too little in common."""
    plan, other = here.on(ours), there.on(theirs)
    walls = Comparison(plan, other)
    if sum(map(length_of, walls.shared)) >= 2 * PROOF:
        yield [*walls.lacking(), *lacking_doors(plan, other, walls.tracing, union(walls.shared))]


def _places(differences: Sequence[Difference]) -> list[list[Difference]]:
    """Those that lie together. Sure ones come first, and then the architect's."""
    places: list[list[Difference]] = []
    for each in sorted(differences, key=lambda d: (not d.lacking.sure, not d.designed, -d.lacking.box.area)):
        near = (
            place
            for place in places
            if place[0].architect.frame == each.architect.frame
            and any(d.lacking.box.gap(each.lacking.box) < ONE_PLACE for d in place if d.lacking.sure)
        )
        if place := next(near, None):
            place.append(each)
        else:
            places.append([each])
    return places


def _finding(trade: str, floor: str, places: list[list[Difference]]) -> Finding:
    first, names = places[0][0], [_name(place) for place in places]
    sure = [each for place in places for each in place if each.lacking.sure]
    theirs = listed(each.consultant.plan.sheet.name for each in sure)
    ours = listed(each.architect.plan.sheet.name for each in sure)
    if len(places) > 1:
        title = f"The background on {theirs} differs from {ours} in {len(places)} places"
    elif len({each.designed for each in sure}) > 1:
        title = f"The walls {names[0]} differ between {ours} and {theirs}"
    else:
        has, lacks = (ours, theirs) if first.designed else (theirs, ours)
        title = f"A {first.lacking.what} {names[0]} is on {has} and not on {lacks}"
    words = ("; a ".join(dict.fromkeys(d.words for d in place if d.lacking.sure)) for place in places)
    said = " ".join(
        f"{name[0].upper()}{name[1:]}: a {each}." for name, each in zip(names, words, strict=True)
    )
    return CHECK.finding(
        subject=f"{trade}/{floor}",
        values=[f"{name} {place[0].words}" for name, place in zip(names, places, strict=True)],
        confidence=75 if len(sure) > 1 else 65,
        title=title,
        description=f"{said} The plans agree on the walls around, so one may show an older layout.",
        question=f"Which layout is current, and does the {trade.lower()} design allow for it?",
        location=first.architect.plan.view.title.text,
        evidence=list(dict.fromkeys(quote for place in places for quote in _evidence(place))),
    )


def _name(place: list[Difference]) -> str:
    box: Box = union(each.lacking.box for each in place if each.lacking.sure)
    architect = place[0].architect
    stair = min(stair_gap(box, side.plan, side.matrix) for side in place[0].sides)
    wall = place[0].lacking.box if place[0].lacking.what == "wall" else None
    beside = rooms_beside(wall, architect.plan, architect.matrix) if wall else []
    if len(beside) == 2:
        return f"between {beside[0]} and {beside[1]}"
    if room := room_near(box, architect.plan, architect.matrix, min(stair, NEAR)):
        return f"near {room}"
    return "by the stair" if stair < NEAR else "inside the building"


def _evidence(place: list[Difference]) -> Iterator[Evidence]:
    """The chief difference each way, for each of the consultant's plans."""
    chief = {(d.consultant.plan, d.designed): d for d in reversed(place) if d.lacking.sure}
    for each in reversed(chief.values()):
        (has, lacks), (box, _, what, opening) = each.sides, each.lacking
        drawn, lacking = CITED[what]
        yield cite_place(drawn, opening or box, has, f"{what} that {lacks.plan.sheet.name} lacks")
        yield cite_place(lacking, opening or box, lacks, f"no {what} here")


def _hints(differences: Sequence[Difference]) -> Iterator[PlanHint]:
    by_plan: dict[FloorPlan, list[Difference]] = defaultdict(list)
    for each in sorted(differences, key=lambda d: (not d.lacking.sure, -d.lacking.box.area)):
        by_plan[each.consultant.plan].append(each)
    for own in by_plan.values():
        for each in own[:MOST_HINTS]:
            yield hint(CHECK.id, f"A {each.words}", each.lacking.box, each.consultant, each.architect)


def _now_agrees(quote: Evidence, later: LaterIssue) -> bool:
    """Whether either plan was redrawn at this difference, which the evidence gives as a pair of quotes."""
    pairs: list[list[Evidence]] = []
    for each in later.finding.evidence:
        if not pairs or (each.measured and each.measured.kind in (WALL, OPENING)):
            pairs.append([])
        pairs[-1].append(each)
    own = [pair for pair in pairs if any((q.role, q.measured) == (quote.role, quote.measured) for q in pair)]
    return bool(own) and all(any(is_redrawn(each, later) for each in pair) for pair in own)


CHECK = Check(
    id="plan.background",
    name="Consultants' backgrounds",
    run=run,
    unit="plans",
    uses_frames=True,
    category="spatial_clash",
    severity="medium",
    needs="The architect's floor plan and a consultant's plan of that floor, both to scale and aligned",
    finds="A wall on A101 is not on the background of M101. The walls at a stair differ. A door on one plan "
    "is a wall on the other.",
    limits="Only level and plumb walls, 4 to 16 inches thick and inside the building. What is short, "
    "outside or perhaps under a duct is a [hint](geometry.md#backgrounds-and-clashes). "
    "Treads are not compared.",
    proposal="Confirm the current layout, and reissue the plans that show another.",
    reissue=ReissueRule("each", supplied=_now_agrees),
)
