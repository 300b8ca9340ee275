"""The tables, columns and rows that no check used."""

from __future__ import annotations

from collections.abc import Iterator

from pipeline.coverage.understood import table_name
from pipeline.coverage.usage import Usage
from pipeline.facts.use import unchecked
from pipeline.model.geometry import Box, union
from pipeline.model.parts.panels import Panel
from pipeline.model.parts.tables import Table
from pipeline.model.phrases import counted, listed
from pipeline.model.sheet import Sheet
from pipeline.model.unchecked_place import UncheckedPlace

UNUSED = "It was read, and no check compared it with anything."
#: A column counts as checked if this share of its cells was compared, in the rows that were used at all.
MOST_CELLS = 0.8


def unused_tables(sheet: Sheet, usage: Usage) -> Iterator[UncheckedPlace]:
    frames = [*filter(None, [sheet.title_block.box]), *(index.box for index in sheet.indexes)]
    frames += [panel.box for panel in sheet.panels]
    for table in sheet.tables:
        if table.rows and not any(frame.holds(table.box) for frame in frames):
            yield from _of_table(sheet, table, usage)
    for panel in sheet.panels:
        yield from _of_panel(sheet, panel, usage)


def _of_table(sheet: Sheet, table: Table, usage: Usage) -> Iterator[UncheckedPlace]:
    name = table_name(table)
    filled = {cell for row in table.rows for cell in row.cells if cell and any(map(str.isalnum, cell.text))}
    used = {cell for cell in filled if usage.covers(cell.box)}
    if not used:
        yield unchecked(sheet, table.box, name, UNUSED, "table")
        return
    met = [row for row in table.rows if used.intersection(row.cells)]
    unmet = [row.box for row in table.rows if used.isdisjoint(row.cells) and filled.intersection(row.cells)]
    headings, boxes = [], []
    # A keynote's words and a symbol's meaning have nothing to agree with.
    for at, column in enumerate(table.columns if table.kind not in ("keynote", "legend") else ()):
        cells = [cell for row in met if (cell := row.cells[at]) and cell in filled]
        if (missed := [c.box for c in cells if c not in used]) and len(missed) > (1 - MOST_CELLS) * len(
            cells
        ):
            share = f" ({len(missed)} of {len(cells)})" if len(missed) < len(cells) else ""
            headings.append((column.heading or f"column {at + 1}") + share)
            boxes.append(union(missed))
    said = [f"{counted(len(unmet), 'row')} of {len(table.rows)}"] if unmet else []
    said += [listed(headings)] if headings else []
    if said:
        yield _in_part(sheet, table.box, name, "; ".join(said), [*unmet, *boxes])


def _of_panel(sheet: Sheet, panel: Panel, usage: Usage) -> Iterator[UncheckedPlace]:
    name = f"Panel {panel.name.text}" if panel.name else "Panel with no name"
    live = [circuit for circuit in panel.circuits if circuit.description and not circuit.unused]
    breakers = [c.breaker.box for c in live if c.breaker and not usage.covers(c.breaker.box)]
    if not usage.covers(panel.box):
        yield unchecked(sheet, panel.box, name, UNUSED, "table")
    elif breakers:
        yield _in_part(
            sheet, panel.box, name, f"the breakers of {len(breakers)} of {len(live)} loads", breakers
        )


def _in_part(sheet: Sheet, box: Box, name: str, said: str, parts: list[Box]) -> UncheckedPlace:
    return unchecked(sheet, box, name, f"Compared with nothing: {said}.", "part_of_table", parts)
