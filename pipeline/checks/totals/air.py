"""Scheduled supply outlets against the furnace or air handler that feeds them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.checks.totals.columns import COUNT, Ledger
from pipeline.checks.totals.figures import Figure, figure
from pipeline.checks.totals.ledger import Line
from pipeline.checks.totals.overload import Loading
from pipeline.checks.totals.sums import shown_sum
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import is_mark, mark_key
from pipeline.model.values.quantities import UNITS, find_quantities

#: Air is balanced to within a tenth.
BALANCED = 1.1
_UNIT = re.compile(
    r"FURNACE|AIR[ -]HANDL(?:ER|ING UNIT)|ROOF ?TOP(?: UNIT)?|FAN[ -]COIL(?: UNIT)?|HEAT PUMP|PACKAGED UNIT"
    r"|(?:MAKE-? ?UP|OUTSIDE|OUTDOOR) AIR UNIT|INDOOR UNIT|SUPPLY FAN|ENERGY RECOVERY|\b(?:AHU|RTU|FCU)\b",
    re.IGNORECASE,
)
_UNIT_MARK = re.compile(
    r"(?:AHU?|RTU|FCU?|G?F|HP|WSHP|MAU|MUA|DOAS|ERV|HRV|AC|SF|VAV|FPB|TU)-?\d", re.IGNORECASE
)
_OUTLETS = re.compile(r"GRILLE?|DIFFUSER|REGISTER|AIR (?:TERMINAL|DEVICE|OUTLET)", re.IGNORECASE)
#: Boxes that throttle are never all open at once.
_VARIABLE = re.compile(r"\bVAV\b|VARIABLE (?:AIR )?VOL|TERMINAL UNIT|\bVVT\b|ZONE DAMPER", re.IGNORECASE)
_NOT_SUPPLY = re.compile(r"RETURN|EXHAUST|TRANSFER|RELIEF|OUTSIDE|OUTDOOR|\b[OER]\.?/?A\b|\bMIN|COND|PRESS")
_A_LIMIT = re.compile(r"MAX|RANGE|UP TO")
_SUPPLY = re.compile(r"SUPPLY|^S/?A$", re.IGNORECASE)
_METRIC = re.compile(r"L/S", re.IGNORECASE)


class AirUnit(NamedTuple):
    mark: str
    kind: str
    sheet: Sheet
    quote: Quote
    cfm: float
    varies: bool


class Outlet(NamedTuple):
    sheet: Sheet
    flow: Figure
    cfm: float
    times: float
    #: The keys of its row's cells, one of which may be its unit's.
    names: frozenset[str]


class AirUnits(NamedTuple):
    by_key: dict[str, AirUnit]
    #: Whether nothing but the one unit may supply or throttle the air.
    alone: bool

    def serving(self, names: frozenset[str]) -> AirUnit | None:
        """The unit that an outlet's row names, or the only one that there is, unless its volume varies."""
        named = names & self.by_key.keys() or (set(self.by_key) if self.alone else set())
        unit = self.by_key[min(named)] if len(named) == 1 else None
        return unit if unit and not unit.varies else None


def air_units(drawings: DrawingSet, ledgers: list[Ledger]) -> AirUnits:
    units: dict[str, AirUnit] = {}
    for unit in sorted((*_scheduled(ledgers), *_described(drawings)), key=lambda unit: unit.cfm):
        units[mark_key(unit.mark)] = unit
    return AirUnits(units, len(units) == 1 and not _has_others(drawings, ledgers, set(units)))


def air_loadings(units: AirUnits, ledgers: list[Ledger]) -> Iterator[Loading]:
    served: dict[str, list[Outlet]] = defaultdict(list)
    for outlet in {(o.names, o.cfm): o for ledger in ledgers for o in _outlets(ledger)}.values():
        if unit := units.serving(outlet.names):
            served[mark_key(unit.mark)].append(outlet)
    return (air_loading(units.by_key[key], outlets, "are scheduled at") for key, outlets in served.items())


def air_loading(unit: AirUnit, outlets: list[Outlet], given: str) -> Loading:
    cfm, flow = sum(o.cfm * o.times for o in outlets), outlets[0].flow
    name, per = ("L/s", UNITS["L/S"][1]) if flow.amount != outlets[0].cfm else ("CFM", 1)
    terms = [
        o.flow._replace(
            quote=o.flow.quote._replace(text=f"{o.times:g} × " * (o.times > 1) + f"{o.cfm / per:,.0f}")
        )
        for o in outlets
    ]
    return Loading(
        f"{unit.kind} {unit.mark}",
        unit.sheet,
        unit.quote,
        f"{unit.cfm / per:,.0f} {name}",
        f"{cfm / per:,.0f} {name} of supply outlets",
        f"Its outlets {given} {shown_sum(terms)} = {cfm / per:,.0f} {name}.",
        tuple(cite(o.sheet, o.flow.quote, "outlet") for o in outlets),
        cfm > BALANCED * unit.cfm,
        75,
    )


def _flows(ledger: Ledger, line: Line, limits: bool) -> Iterator[tuple[float, Figure]]:
    """The row's supply airflows, each in CFM."""
    for column, cell in zip(ledger.table.columns, line.cells, strict=True):
        heading, own = column.heading.upper(), figure(cell)
        if own and own.amount and column.role == "airflow" and not _NOT_SUPPLY.search(heading):
            printed = "L/S" if _METRIC.search(heading) else "CFM" if "CFM" in heading else ""
            if (unit := own.unit or printed) in ("CFM", "L/S") and (limits or not _A_LIMIT.search(heading)):
                yield own.amount * UNITS[unit][1], own


def _mark(ledger: Ledger, line: Line) -> Quote | None:
    cells = zip(ledger.table.columns, line.cells, strict=True)
    return next((cell for column, cell in cells if column.role == "mark" and not line.is_total), None)


def _scheduled(ledgers: list[Ledger]) -> Iterator[AirUnit]:
    for ledger in ledgers:
        if (kind := _UNIT.search(ledger.name)) and not _OUTLETS.search(ledger.name):
            for line in ledger.lines:
                flows = list(_flows(ledger, line, limits=True))
                if flows and (mark := _mark(ledger, line)):
                    cfm, flow = max(flows)
                    words = " ".join([ledger.name, *(cell.text for cell in line.cells if cell)])
                    varies = bool(_VARIABLE.search(words))
                    yield AirUnit(mark.text, _called(kind[0]), ledger.sheet, flow.quote, cfm, varies)


def _described(drawings: DrawingSet) -> Iterator[AirUnit]:
    """Small jobs give their unit a paragraph, which opens with its mark."""
    for sheet in (sheet for sheet in drawings.sheets if not sheet.spec):
        for note in sheet.notes:
            mark = "".join(note.text.split(maxsplit=1)[:1]).rstrip(":,")
            if not (is_mark(mark) and mark[0].isalpha() and (kind := _UNIT.search(note.text))):
                continue
            flows = [found for found in find_quantities(note.text) if found.quantity.unit == "cfm"]
            if len(flows) == 1:
                (cfm, *_), start, end = flows[0]
                if not _NOT_SUPPLY.search(note.text[max(0, start - 20) : end + 12].upper()):
                    varies = bool(_VARIABLE.search(note.text))
                    yield AirUnit(mark, _called(kind[0]), sheet, note.around(start, end), cfm, varies)


def _called(kind: str) -> str:
    return "unit" if len(kind) == 3 else re.sub(r"(top|recovery)$", r"\1 unit", kind.lower())


def may_be_mechanical(sheet: Sheet) -> bool:
    return (sheet.number or "M").startswith(("M", "H"))


def _has_others(drawings: DrawingSet, ledgers: list[Ledger], known: set[str]) -> bool:
    """Whether anything else may supply or throttle the air: a tag, a second one of the unit, a schedule."""
    tags = [(s.ref, t.view, t) for s in drawings.sheets if may_be_mechanical(s) for t in s.tags]
    places = [(ref, view) for ref, view, tag in tags if mark_key(tag.mark) in known]
    tagged = any(_UNIT_MARK.match(tag.mark) and mark_key(tag.mark) not in known for *_, tag in tags)
    rows = (
        _mark(ledger, line)
        for ledger in ledgers
        if _UNIT.search(ledger.name) or _VARIABLE.search(ledger.name)
        for line in ledger.lines
    )
    scheduled = any(mark and mark_key(mark.text) not in known for mark in rows)
    return tagged or scheduled or len(set(places)) < len(places)


def outlet_rows(ledgers: list[Ledger]) -> Iterator[tuple[str, list[str], str]]:
    """Each row of the schedules of outlets: its mark's key, its cells, and its schedule's name."""
    for ledger in ledgers:
        if _OUTLETS.search(ledger.name) and not _VARIABLE.search(ledger.name):
            for line in ledger.lines:
                if mark := _mark(ledger, line):
                    yield mark_key(mark.text), [cell.text for cell in line.cells if cell], ledger.name


def _outlets(ledger: Ledger) -> Iterator[Outlet]:
    """Only rows with one airflow of their own. A type's range or maximum says nothing of what is drawn."""
    if not _OUTLETS.search(ledger.name) or _VARIABLE.search(ledger.name):
        return
    counts = [at for at, heading in enumerate(ledger.headings) if COUNT.search(heading)]
    for line in ledger.lines:
        words = [cell.text for cell in line.cells if cell]
        supply = any(map(_SUPPLY.search, words)) or (
            _SUPPLY.search(ledger.name) and not _NOT_SUPPLY.search(ledger.name.upper())
        )
        flows = list(_flows(ledger, line, limits=False))
        if supply and flows and _mark(ledger, line):
            (cfm, flow), count = min(flows), line.figure(counts[0]) if counts else None
            # Beside a quantity, one airflow may be each outlet's or that of all.
            each = count and any(re.search(r"EACH|\bEA\b|\bPER\b", h.upper()) for h in ledger.headings)
            times = count.amount if count and each else 1
            yield Outlet(ledger.sheet, flow, cfm, times, frozenset(map(mark_key, words)))
