"""A riser or a column that stands in a door, and a duct that rises through a stair."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.geometry.labelled import Labelled, fixtures_on, runs_on
from pipeline.checks.geometry.misplaced import BESIDE, fixture_under, open_sides, outside
from pipeline.checks.geometry.places import MOST_HINTS, cite_place, hint, is_redrawn, outline
from pipeline.checks.measuring import OPENING, STAIR, of_upright
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import LaterIssue, ReissueRule
from pipeline.link.linked_set import LinkedSet
from pipeline.model.evidence import cite, cite_linework
from pipeline.model.finding import Evidence, Finding
from pipeline.model.geometry import Box
from pipeline.model.page import Quote
from pipeline.model.parts.walls import Upright
from pipeline.model.phrases import counted
from pipeline.model.plan_entries import PlanHint
from pipeline.plans.doors import doors_of
from pipeline.plans.floors import floor_plans
from pipeline.plans.frames import Frames, PlacedPlan
from pipeline.plans.pairs import (
    ARCHITECT,
    ON_BACKGROUNDS,
    architects_under,
    is_floor_plan,
    shows_rooms,
)
from pipeline.plans.rooms import door_mark, room_near, stairs_of, walls_of

# In inches.
#: How far into an opening or a stair a thing must stand, since plans lie no more truly on each other.
WELL_IN = 3
#: A column nearer than this to a stair's wall is out of the way.
CLEAR = 24
#: How much is drawn round the end of a leader.
MARK = 3

#: Whose labels name risers. A standpipe belongs in a stair.
PIPED = frozenset({"Mechanical", "Plumbing", "Fire protection"})
NOUNS = {"column": "column", "pipe": "pipe riser", "duct": "duct riser"}
#: The roles of the quotes that show what a thing stands in.
ZONES = ("door", "stair")

_OF_THE_SITE = re.compile(r"\b(?:SITE|EXTERIOR|YARD|PARKING|PHOTOMETRIC)\b", re.IGNORECASE).search


class Zone(NamedTuple):
    kind: Literal["door", "stair"]
    #: In the frame.
    box: Box
    #: The plan that draws it.
    on: PlacedPlan
    label: Quote | None = None


class Floor(NamedTuple):
    """What a plan's risers and columns are held against."""

    zones: list[Zone]
    #: The architect's, with the walls of each.
    walls: list[tuple[PlacedPlan, list[Box]]]


class Clash(NamedTuple):
    thing: Upright
    on: PlacedPlan

    @property
    def box(self) -> Box:
        box = self.on.matrix.box(self.thing.box)
        return box if box.area else box.grown(MARK)


def run(drawings: LinkedSet) -> CheckResult:
    places = {placed.plan: placed for placed in drawings.frames.placed}
    clashes: dict[tuple[str, Box], tuple[Zone, list[Clash]]] = {}
    hints, passed, examined = [], [], 0
    indoors = (placed for placed in drawings.frames.placed if _is_indoors(placed))
    fixtures = {placed.plan: list(fixtures_on(placed, drawings)) for placed in indoors}
    in_frame: dict[str, list[Labelled]] = defaultdict(list)
    for plan, some in fixtures.items():
        in_frame[places[plan].frame] += some
    for plan in filter(shows_rooms, floor_plans(drawings)):
        trades = {"column": (ARCHITECT, "Structural"), "pipe": PIPED, "duct": PIPED}
        things = [thing for thing in plan.view.uprights if plan.trade in trades[thing.kind]]
        rough: list[PlanHint] = []
        if (placed := places.get(plan)) and plan in fixtures:
            rough += _in_fixtures(things, placed, in_frame[placed.frame])
            rough += _strays(placed, fixtures[plan], drawings.frames)
        if not things or not placed or not (floor := _floor(placed, drawings.frames)).zones:
            passed += [plan.sheet.name] if things else []
            hints += rough[:MOST_HINTS]
            continue
        examined += len(things)
        unsure = []
        for clash in (Clash(thing, placed) for thing in things):
            noun = NOUNS[clash.thing.kind]
            zone = next((zone for zone in floor.zones if _stands_in(clash, zone)), None)
            if zone and _is_sure(clash, zone):
                clashes.setdefault((placed.frame, zone.box), (zone, []))[1].append(clash)
            elif zone:
                unsure.append(hint(CHECK.id, f"A {noun} in a {zone.kind}", clash.box, placed, zone.on))
            elif architect := _outside(clash, floor):
                unsure.append(hint(CHECK.id, f"A {noun} outside the walls", clash.box, placed, architect))
        hints += [*unsure, *rough][:MOST_HINTS]
    why = "Not compared, for want of an aligned plan with door swings or a named stair"
    return CHECK.ran(
        _findings(list(clashes.values())),
        examined,
        skipped=[f"{why}: {listed(passed)}."] if passed else [],
        left_out=[
            "Not looked for: a column or riser in a sliding door; a run of duct or pipe in the way; "
            "a riser that has a keynote or no label; a fixture that has no scheduled tag.",
            "Only hints on the overlay: a riser, a duct's or pipe's size, or a fixture's tag outside the "
            "walls; a column or riser at a plumbing fixture's tag; a pipe or column in a stair; a framing "
            "plan's column in a door.",
        ],
        saw=counted(len(hints), "hint") if hints else "",
        hints=hints,
    )


def _is_indoors(placed: PlacedPlan) -> bool:
    return shows_rooms(placed.plan) and not _OF_THE_SITE(f"{placed.plan.title} {placed.plan.sheet.title}")


def _in_fixtures(things: list[Upright], placed: PlacedPlan, fixtures: list[Labelled]) -> Iterator[PlanHint]:
    for thing in things:
        if fixture := fixture_under(thing, placed, fixtures):
            what = f"A {NOUNS[thing.kind]} at fixture {fixture.label.text}"
            yield hint(CHECK.id, what, Clash(thing, placed).box, placed, fixture.on)


def _strays(placed: PlacedPlan, fixtures: list[Labelled], frames: Frames) -> Iterator[PlanHint]:
    if placed.plan.trade in ON_BACKGROUNDS:
        runs = runs_on(placed) if placed.plan.trade in PIPED else ()
        for thing, architect in outside([*fixtures, *runs], placed, frames):
            what = f"{thing.kind.capitalize()} {thing.label.text} outside the walls"
            yield hint(CHECK.id, what, thing.box.grown(MARK), placed, architect)


def _floor(placed: PlacedPlan, frames: Frames) -> Floor:
    """Where the architect's plan is absent or a picture, the doors are taken from a background."""
    architects = architects_under(placed, frames)
    others = (
        other
        for other in (placed, *frames.by_frame[placed.frame])
        if is_floor_plan(other.plan) and other.extent.holds(placed.extent)
    )
    doors = [zone for architect in architects for zone in _doors(architect)]
    walls = [(architect, walls_of(architect.plan, architect.matrix)) for architect in architects]
    doors = doors or list(_borrowed(next(filter(None, map(_doors, others)), []), walls))
    stairs = [
        Zone("stair", stair.box, architect, stair.label)
        for architect in architects
        for stair in stairs_of(architect.plan, architect.matrix)
    ]
    return Floor([*doors, *stairs], walls)


def _borrowed(doors: list[Zone], walls: list[tuple[PlacedPlan, list[Box]]]) -> Iterator[Zone]:
    """A background's doors, as the architect's, unless the architect has a wall there."""
    for door in doors:
        owner, solid = next((each for each in walls if each[0].extent.holds(door.box)), (door.on, []))
        if not any(wall.holds(door.box) for wall in solid):
            yield door._replace(on=owner)


def _doors(placed: PlacedPlan) -> list[Zone]:
    return [Zone("door", door.opening, placed) for door in doors_of(placed.plan, placed.matrix)]


def _stands_in(clash: Clash, zone: Zone) -> bool:
    box = clash.on.matrix.box(clash.thing.box)
    if zone.kind == "stair":
        return zone.box.grown(-CLEAR if clash.thing.kind == "column" else -WELL_IN).holds(box)
    reach = (box.width / 2, -WELL_IN) if zone.box.height > zone.box.width else (-WELL_IN, box.height / 2)
    return zone.box.grown(*reach).holds(box)


def _is_sure(clash: Clash, zone: Zone) -> bool:
    """Pipes may serve a stair, and a column may carry it. A framing plan's may end below the floor."""
    if zone.kind == "stair":
        return clash.thing.kind == "duct"
    return "FRAMING" not in clash.on.plan.title


def _outside(clash: Clash, floor: Floor) -> PlacedPlan | None:
    """The architect's plan on which a riser has walls to one side at most."""
    if clash.thing.kind == "column":
        return None
    covering = [
        (plan, walls) for plan, walls in floor.walls if walls and plan.extent.grown(BESIDE).holds(clash.box)
    ]
    in_the_open = all(open_sides(clash.box, walls) >= 3 for _, walls in covering)
    return covering[0][0] if covering and in_the_open else None


def _findings(found: list[tuple[Zone, list[Clash]]]) -> Iterator[Finding]:
    """Places with one name on one floor are one finding."""
    named: dict[tuple[str, str, str], list[tuple[Zone, list[Clash]]]] = defaultdict(list)
    for zone, clashes in found:
        named[zone.on.plan.floor, clashes[0].thing.kind, _name(zone)].append((zone, clashes))
    for (floor, kind, where), own in named.items():
        zone, clashes = own[0][0], [clash for _, some in own for clash in some]
        noun, sheets = NOUNS[kind], listed(clash.on.plan.sheet.name for clash in clashes)
        labels = list(dict.fromkeys(clash.thing.label.text for clash in clashes if clash.thing.label))
        count = max(sum(c.on.plan is clash.on.plan for c in clashes) for clash in clashes)
        subject = f"A {noun} on {sheets} stands" if count == 1 else f"{count} {noun}s on {sheets} stand"
        inside = (
            "the opening of a door"
            if zone.kind == "door"
            else "the walls of the stair, which has no shaft there"
        )
        yield CHECK.finding(
            subject=f"{floor}/{where}",
            attribute=kind,
            values=[*labels, str(count)],
            confidence=70 if zone.kind == "stair" or kind == "column" else 60,
            title=f"{subject} in {where}",
            description=f"{sheets} puts {listed(labels) or 'a column'} within {inside} "
            f"on {zone.on.plan.sheet.name}. Heights were not compared.",
            question=f"Where is the {noun} to go, clear of the {zone.kind}?",
            location=zone.on.plan.view.title.text,
            evidence=[quote for each, some in own for quote in _evidence(each, some)],
        )


def _name(zone: Zone) -> str:
    plan, matrix = zone.on.plan, zone.on.matrix
    if zone.label:
        room = room_near(matrix.box(zone.label.box), plan, matrix)
        return room if zone.label.text in room else zone.label.text
    if mark := door_mark(zone.box, plan, matrix):
        return f"door {mark}"
    room = room_near(zone.box, plan, matrix)
    return f"a door near {room}" if room else "a door"


def _evidence(zone: Zone, clashes: list[Clash]) -> Iterator[Evidence]:
    for at, clash in enumerate(clashes):
        noun, label = NOUNS[clash.thing.kind], clash.thing.label
        sheet, drawn = clash.on.plan.sheet, of_upright(clash.thing)
        yield cite(sheet, label, noun, drawn) if label else cite_linework(sheet, drawn, noun)
        if not at and zone.label:
            yield cite(zone.on.plan.sheet, zone.label, "stair", outline(STAIR, zone.box, zone.on))
        elif not at:
            yield cite_place(OPENING, zone.box, zone.on, "door")


def _is_clear(quote: Evidence, later: LaterIssue) -> bool:
    """A riser has moved, or each door was walled up, or the stair has a shaft."""
    zones = [each for each in later.finding.evidence if each.role in ZONES]
    return _moved(quote, later) or (bool(zones) and all(is_redrawn(zone, later) for zone in zones))


def _moved(quote: Evidence, later: LaterIssue) -> bool:
    """Whether a riser's label now leads elsewhere. One whose leader is no longer read proves nothing."""
    plans = (plan for sheet in later.own if sheet.number == quote.sheet for plan in sheet.plans)
    labelled = [(each.label, each) for plan in plans for each in plan.uprights if each.label]
    now = [
        of_upright(each)
        for label, each in labelled
        if label.text == quote.source_text and quote.box.holds(label.box)
    ]
    return bool(now) and quote.measured not in now


CHECK = Check(
    id="plan.clash",
    name="Risers and columns in the way",
    run=run,
    unit="risers and columns",
    uses_frames=True,
    category="spatial_clash",
    severity="high",
    needs="Aligned plans with door swings or a named stair, and labelled risers or columns on the grid",
    finds='3" VENT UP on P101 points into the opening of a door. A duct rises inside a stair. '
    "A column stands in a doorway.",
    limits="Heights are not known. Not looked for: a column or riser in a sliding door; a run of duct or "
    "pipe in the way; a riser that has a keynote or no label. A riser, duct, pipe or fixture outside the "
    "walls, a column or riser in a fixture, a pipe or column in a stair, and a framing plan's column in a "
    "door are only [hints](geometry.md#backgrounds-and-clashes).",
    proposal="Move it into a wall, a chase or a shaft, or change the layout, and reissue both plans.",
    reissue=ReissueRule("each", context=ZONES, supplied=_is_clear),
)
