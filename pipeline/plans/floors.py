"""Which floor each plan shows, and which other plans of that floor it is tried on."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.geometry import Box
from pipeline.model.old_work import is_old_title
from pipeline.model.parts.plans import PlanView
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of
from pipeline.model.values.storeys import storey_of, storeys_in

#: A plan is tried on no more others than this, so the work grows with the plans and not with their pairs.
MOST_TRIES = 4
#: Fewer for an enlarged plan whose rooms say where it belongs.
ROOM_TRIES = 2
#: A plan that covers this share of what the floor's largest covers can stand for the floor.
WHOLE = 0.4
#: This share of a plan's rooms must be on one floor for them to name it.
MOST_ROOMS = 0.75
#: Inches a point. An overall plan beyond this is too coarse to fit one room on.
COARSE = 2.0

_AREA = re.compile(r"\b(?:AREA|PART|ZONE|BLOCK|SECTOR|BUILDING|BLDG|WING)\W{1,3}([A-Z]|\d{1,2})\b").search
_ROOM_NUMBERS = re.compile(r"\b[A-Z]?\d{3,4}[A-Z]?\b").findall
_FOUNDATION = re.compile(r"\bFOOTINGS?\b|\bSLAB ON\b").search
#: These show fewer walls than a floor plan does.
_SPARSE = re.compile(r"CEILING|FOUNDATION|FOOTING|FRAMING").search


@dataclass(eq=False)
class FloorPlan:
    sheet: Sheet
    #: Its place in the sheet's `plans`.
    index: int
    #: Empty where neither its title nor the set tells.
    floor: str = ""
    #: The plans to try it on, in turn. Each comes before it in the floor's order.
    partners: list[FloorPlan] = field(default_factory=list)

    @property
    def view(self) -> PlanView:
        return self.sheet.plans[self.index]

    @cached_property
    def title(self) -> str:
        return self.view.title.text.upper()

    @cached_property
    def trade(self) -> str:
        return discipline_of(self.sheet.number or "") or ""

    @property
    def area(self) -> str:
        """The part of a floor that is split at match lines: `AREA B`."""
        found = _AREA(self.title) or _AREA((self.sheet.title or "").upper())
        return f"{found[0].split()[0].lower()} {found[1]}" if found else ""

    @property
    def shows_old_work(self) -> bool:
        return is_old_title(self.title)

    @property
    def size(self) -> float:
        return self.view.box.area * (self.view.scale or 0) ** 2

    @cached_property
    def rooms(self) -> dict[str, list[Box]]:
        """Where each room's number stands. A room that only the title names is the whole view."""
        box, found = self.view.box, defaultdict(list)
        insets = [v.extent for v in self.sheet.views if v.extent and v.extent.area < box.area]
        for number in filter(None, (room.number for room in self.sheet.rooms)):
            if box.holds(number.box) and not any(inset.holds(number.box) for inset in insets):
                found[number.text].append(number.box)
        return {number: [box] for number in _ROOM_NUMBERS(self.title)} | found


@once_a_set
def floor_plans(drawings: DrawingSet) -> list[FloorPlan]:
    """Floor by floor, each starting with the plan that best stands for it."""
    plans = [FloorPlan(s, at) for s in drawings.sheets for at, view in enumerate(s.plans) if view.edges]
    named = [_named_floor(plan) for plan in plans]
    aliases = _aliases(set(named))
    floors: dict[str, list[FloorPlan]] = defaultdict(list)
    for plan, name in zip(plans, named, strict=True):
        plan.floor = aliases.get(name, name)
    _name_by_rooms(plans)
    for plan in plans:
        floors[plan.floor].append(plan)
    for floor, members in floors.items():
        if floor:
            _order(members)
    return [plan for _, members in sorted(floors.items()) for plan in members]


def _named_floor(plan: FloorPlan) -> str:
    storeys = storeys_in(plan.title)
    if len(storeys) > 1:
        return ""
    own = storeys[0] if storeys else "foundation" if _FOUNDATION(plan.title) else None
    return own or (len(plan.sheet.plans) == 1 and storey_of(plan.sheet.title or "")) or ""


def _name_by_rooms(plans: list[FloorPlan]) -> None:
    """An enlarged plan is titled by its room, and the other plans say which floor that is on."""
    floors: dict[str, set[str]] = defaultdict(set)
    for plan in plans:
        for number in plan.rooms if plan.floor else ():
            floors[number].add(plan.floor)
    for plan in (plan for plan in plans if not plan.floor and len(storeys_in(plan.title)) < 2):
        votes = Counter(
            floor for number in plan.rooms if len(floors[number]) == 1 for floor in floors[number]
        )
        plan.floor = next(
            (floor for floor, count in votes.items() if count >= MOST_ROOMS * votes.total()), ""
        )


def _aliases(names: set[str]) -> dict[str, str]:
    """Firms differ in what they call the ground floor, and a building of one storey does not name it."""
    aliases = {"main": "1", "cellar": "basement"}
    if "1" not in names:
        aliases["ground"] = "1"
    lowest = next((name for name in ("basement", "lower", "ground") if name in names), "1")
    aliases["foundation"] = aliases.get(lowest, lowest)
    if not {aliases.get(name, name) for name in names} - {"", "1", "roof", "mezzanine", "attic"}:
        aliases[""] = "1"
    return aliases


def _order(plans: list[FloorPlan]) -> None:
    largest = max(plan.size for plan in plans)
    plans.sort(
        key=lambda plan: (
            plan.view.scale is None,
            plan.shows_old_work,
            plan.size < WHOLE * largest,
            plan.trade != "Architectural",
            bool(_SPARSE(plan.title)),
            -plan.size,
        )
    )
    firsts: dict[str, FloorPlan] = {}
    of_trade: dict[tuple[str, str], FloorPlan] = {}
    of_room: dict[str, FloorPlan] = {}
    for at, plan in enumerate(plans):
        sharing = [each for each, _ in Counter(filter(None, map(of_room.get, plan.rooms))).most_common(1)]
        likeliest = [firsts.get(plan.area), of_trade.get((plan.trade, plan.area))]
        enlarged = plan.size < WHOLE * largest and not plan.area
        likeliest = [*sharing, *likeliest] if enlarged else [*likeliest, *sharing]
        partners = [*filter(None, likeliest), *list(firsts.values())[:MOST_TRIES], *plans[: min(at, 2)]]
        tries = ROOM_TRIES if enlarged and sharing else MOST_TRIES
        plan.partners = [each for each in dict.fromkeys(partners) if each.view.scale][:tries]
        if plan.view.scale:
            firsts.setdefault(plan.area, plan)
            of_trade.setdefault((plan.trade, plan.area), plan)
            for number in plan.rooms:
                held = of_room.setdefault(number, plan)
                if (held.view.scale or 0) > COARSE >= plan.view.scale:
                    of_room[number] = plan
