"""The set's panels, and what their schedules say of each circuit."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.parts.panels import Circuit, Panel
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of, folded

#: The key of the panels whose names were not read. Bare numbers can still be theirs.
UNNAMED = "a panel with no name"
_TITLE = re.compile(r"ELECTRIC|POWER|LIGHTING|PANEL SCHED", re.IGNORECASE)


class Listing(NamedTuple):
    sheet: Sheet
    panel: Panel
    circuit: Circuit

    @property
    def name(self) -> str:
        return f"{self.panel.name.text if self.panel.name else 'circuit'}-{','.join(self.circuit.ids)}"


class Boards:
    def __init__(self, drawings: DrawingSet) -> None:
        # A plan that calls boards by such names as DB-S1 is electrical, however it is numbered.
        names = {p.name.text for sheet in drawings.sheets for p in sheet.panels if p.name}
        names = {name for name in names if re.fullmatch(r"[A-Z]{2,}-[A-Z]\w+", name)}
        self.sheets = [
            s for s in drawings.sheets if _is_electrical(s) or any(t.text in names for t in s.texts)
        ]
        self.schedules = [(sheet, panel) for sheet in self.sheets for panel in sheet.panels]
        self.listings = [Listing(*both, circuit) for both in self.schedules for circuit in both[1].circuits]
        #: By panel and circuit. A panel can be scheduled in several sections, or on several sheets.
        self.named: dict[str, dict[str, list[Listing]]] = {}
        for listing in self.listings:
            key = panel_key(listing.panel.name.text) if listing.panel.name else UNNAMED
            for place in listing.circuit.ids:
                self.named.setdefault(key, defaultdict(list))[place].append(listing)
        #: The sheets that may hold a panel schedule that was not read.
        self.unread = [sheet for sheet in self.sheets if sheet.failure or _hides_a_panel(sheet)]

    def at(self, panels: tuple[str, ...], place: str) -> list[Listing]:
        return [listing for panel in panels for listing in self.named.get(panel, {}).get(place, [])]


@once_a_set
def boards_of(drawings: DrawingSet) -> Boards:
    return Boards(drawings)


@lru_cache(maxsize=16384)
def panel_key(name: str) -> str:
    """One key for `LP-1` and `LP1`, and for `DB-SUITE 1` and `DB-S1`."""
    return folded(re.sub(r"(?<=-[A-Z])[A-Z]{3,}(?= \d)", "", name))


def _is_electrical(sheet: Sheet) -> bool:
    discipline = discipline_of(sheet.number or "")
    if discipline is None or (sheet.number or "").startswith(("ME", "PE")):
        return bool(sheet.panels or _TITLE.search(f"{sheet.number} {sheet.title}"))
    return discipline == "Electrical" or bool(sheet.panels)


def _lists_circuits(table: Table) -> bool:
    """A schedule of connections has circuits and breakers too, but gives each row its volts."""
    return table.has("circuit") and not table.has("volts")


def _hides_a_panel(sheet: Sheet) -> bool:
    tables = (table.box for table in sheet.tables if table.kind == "panel" and _lists_circuits(table))
    missed = any(not any(panel.box.touches(box) for panel in sheet.panels) for box in tables)
    return missed or bool(sheet.unread) or sheet.text_source == "none"
