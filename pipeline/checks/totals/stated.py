"""Every total that a set states, each beside its parts."""

from __future__ import annotations

from collections import Counter, defaultdict

from pipeline.checks.totals.columns import Ledger, column_sums
from pipeline.checks.totals.formulas import row_sums
from pipeline.checks.totals.ledger import Line, ledger, with_headings
from pipeline.checks.totals.lists import list_sums, total_captions
from pipeline.checks.totals.panel_loads import panel_sums
from pipeline.checks.totals.sums import Sum
from pipeline.facts.boards import boards_of
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.page import PageRef


@once_a_set
def ledgers_of(drawings: DrawingSet) -> list[Ledger]:
    """Without the tables that were also read as panels."""
    ledgers = []
    for sheet in drawings.sheets:
        seen: Counter[str] = Counter()
        for table in (with_headings(table) for table in sheet.tables if table.rows):
            if not any(panel.box.touches(table.box) for panel in sheet.panels):
                name = table.title.text if table.title else " | ".join(c.heading for c in table.columns[:3])
                name = name.strip(" |") or "a table"
                ledgers.append(Ledger(sheet, table, ledger(sheet, table), name, seen[name]))
                seen[name] += 1
    return ledgers


@once_a_set
def sums_of(drawings: DrawingSet) -> list[Sum]:
    ledgers = ledgers_of(drawings)
    sums = [*column_sums(ledgers), *(own for each in ledgers for own in row_sums(each))]
    sums += panel_sums(boards_of(drawings))
    totals: dict[PageRef, list[Line]] = defaultdict(list)
    for each in ledgers:
        totals[each.sheet.ref] += (line for line in each.lines if line.is_total)
    for sheet in (sheet for sheet in drawings.sheets if not sheet.spec):
        taken = {cell.box for line in totals[sheet.ref] for cell in line.cells if cell}
        taken |= {value.box for panel in sheet.panels for total in panel.totals for value in total.values}
        sums += list_sums(sheet, drawings.workings.recall(total_captions, sheet), taken)
    return sums
