"""The airflows that plans print at supply outlets, against the unit that feeds them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.checks.totals.air import AirUnits, Outlet, air_loading, may_be_mechanical, outlet_rows
from pipeline.checks.totals.columns import Ledger
from pipeline.checks.totals.figures import figure
from pipeline.checks.totals.overload import Loading
from pipeline.link.place import level_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.geometry import Box
from pipeline.model.page import EXACT, PageRef
from pipeline.model.parts.tags import Tag
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import mark_key
from pipeline.model.values.quantities import UNITS

_AIRFLOW = re.compile(r"(?:[A-Z]{1,3}[- ])?\d[\d,]{1,5} ?(?:CFM|L/S)", re.IGNORECASE)
_SUPPLY = re.compile(r"SUPPLY|^S/?A$", re.IGNORECASE)
_SUPPLY_MARK = re.compile(r"S[ADGR]?-?\d", re.IGNORECASE)
_OTHER_AIR = re.compile(r"RETURN|EXHAUST|TRANSFER|RELIEF|OUTSIDE AIR|^[RE]/?A$", re.IGNORECASE)
_NOT_NEW_WORK = re.compile(r"DEMO|EXIST|ALTERNATE|OPTION|FUTURE", re.IGNORECASE)
#: A system that was there before has a unit that no schedule need list.
_OLD_SYSTEM = re.compile(
    r"(?:\bEXIST(?:ING|\.)?|\(E\)) ?(?:\S+ ){0,2}(?:DUCT|UNIT|RTU|AHU|FURNACE|AIR HANDL|SYSTEM)",
    re.IGNORECASE,
)
#: A smaller bare number under a tag is a count or the size of a neck.
LEAST_BARE = 25

Plan = tuple[PageRef, int | None]


class PlanAir(NamedTuple):
    loadings: list[Loading]
    #: The sheets whose plans print airflows that may be supply, and that no sum took in.
    not_added: list[Sheet]


def plan_air(drawings: DrawingSet, ledgers: list[Ledger], units: AirUnits) -> PlanAir:
    """An outlet is a tag of a scheduled supply type with its airflow beside it. Ducts are not followed."""
    sheets = [sheet for sheet in drawings.sheets if may_be_mechanical(sheet) and not sheet.spec]
    if any(_OLD_SYSTEM.search(text.text) for sheet in sheets for text in sheet.texts):
        units = units._replace(alone=False)
    supply, other = _types(ledgers)
    metric = any("L/S" in heading.upper() for ledger in ledgers for heading in ledger.headings)
    served: dict[str, dict[Plan, list[Outlet]]] = defaultdict(lambda: defaultdict(list))
    loose: set[PageRef] = set()
    for sheet in sheets:
        settled: set[Box] = set()
        for tag in (tag for tag in sheet.tags if _is_on_a_plan(sheet, tag.quote.box)):
            key = mark_key(tag.mark)
            if key in other or key in units.by_key:
                settled.update(label.box for label in tag.labels)
            elif key in supply and (outlet := _outlet(sheet, tag, supply[key], metric)):
                if (unit := units.serving(outlet.names)) and _is_sure(sheet, tag, outlet):
                    served[mark_key(unit.mark)][sheet.ref, tag.view].append(outlet)
                    settled.add(outlet.flow.quote.box)
                else:
                    loose.add(sheet.ref)
        if any(not any(map(box.touches, settled)) for box in _printed(sheet)):
            loose.add(sheet.ref)
    loadings = []
    for key, plans in served.items():
        counted = _once_each(plans)
        loose.update(ref for ref, view in plans if (ref, view) not in counted)
        outlets = [outlet for plan in counted for outlet in plans[plan]]
        loadings.append(air_loading(units.by_key[key], outlets, "are marked on the plans with"))
    return PlanAir(loadings, [sheet for sheet in sheets if sheet.ref in loose])


def _types(ledgers: list[Ledger]) -> tuple[dict[str, frozenset[str]], set[str]]:
    """The keys of each supply type's cells, and the marks whose air goes another way."""
    supply: dict[str, frozenset[str]] = {}
    other: set[str] = set()
    for key, cells, schedule in outlet_rows(ledgers):
        said = any(map(_SUPPLY.search, cells))
        if any(map(_OTHER_AIR.search, cells)):
            other.update(() if said else (key,))
        elif (
            said or _SUPPLY_MARK.match(key) or (_SUPPLY.search(schedule) and not _OTHER_AIR.search(schedule))
        ):
            supply[key] = frozenset(map(mark_key, cells))
    for ledger in (ledger for ledger in ledgers if "EXHAUST FAN" in ledger.name.upper()):
        other.update(mark_key(cell.text) for line in ledger.lines if (cell := line.cells[0]))
    return supply, other


def _outlet(sheet: Sheet, tag: Tag, names: frozenset[str], metric: bool) -> Outlet | None:
    """Taken once, even where it is marked typical, so that the sum errs low."""
    flows = [
        own
        for own in map(figure, tag.labels)
        if own and (own.unit in ("CFM", "L/S") or (not own.unit and own.amount >= LEAST_BARE))
    ]
    if len(flows) != 1:
        return None
    unit = flows[0].unit or ("L/S" if metric else "CFM")
    return Outlet(sheet, flows[0], flows[0].amount * UNITS[unit][1], 1, names)


def _is_sure(sheet: Sheet, tag: Tag, outlet: Outlet) -> bool:
    title = (sheet.title or "") if tag.view is None else sheet.views[tag.view].title.text
    return not tag.existing and not _NOT_NEW_WORK.search(title) and outlet.flow.quote.read_by in EXACT


def _is_on_a_plan(sheet: Sheet, box: Box) -> bool:
    return any(plan.box.holds(box) for plan in sheet.plans) and not any(
        t.box.holds(box) for t in sheet.tables
    )


def _printed(sheet: Sheet) -> Iterator[Box]:
    return (t.box for t in sheet.texts if _AIRFLOW.fullmatch(t.text) and _is_on_a_plan(sheet, t.box))


def _once_each(plans: dict[Plan, list[Outlet]]) -> list[Plan]:
    """Two plans of a floor may show the same outlets, so only each storey's fullest counts."""

    def cfm(own: list[Plan]) -> float:
        return sum(outlet.cfm for plan in own for outlet in plans[plan])

    rising = sorted(plans, key=lambda plan: cfm([plan]))
    fullest = {level_of(plans[plan][0].sheet, plan[1]) or "": plan for plan in rising}
    # The main floor may be the first by another name.
    stacked = [plan for level, plan in sorted(fullest.items()) if level.isdecimal() or level == "basement"]
    return max(stacked, rising[-1:], key=cfm)
