"""Compares schedules by mark and heading, so that a row which moved is still the same row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pipeline.geometry import Box
from pipeline.page import Quote
from pipeline.parts.tables import Row, Table
from pipeline.sheet import Sheet

#: One of a pair is None where a cell or a whole row was added or removed.
Cells = tuple[Quote | None, Quote | None]


@dataclass
class Schedules:
    changed: list[Cells] = field(default_factory=list)
    #: The rows that are accounted for, on each sheet.
    old_rows: list[Box] = field(default_factory=list)
    new_rows: list[Box] = field(default_factory=list)


def compare_schedules(old: Sheet, new: Sheet) -> Schedules:
    """Only tables that kept their title and columns, and rows with a mark of their own."""
    found = Schedules()
    before, after = _by_heading(old), _by_heading(new)
    for heading in (heading for heading in after if heading in before):
        repeated = _repeated(before[heading]) | _repeated(after[heading]) | {""}
        was, now = ({_mark(row): row for row in table[heading].rows} for table in (before, after))
        for mark in (mark for mark in was | now if mark not in repeated):
            found.changed += _differences(was.get(mark), now.get(mark))
            found.old_rows += [was[mark].box] if mark in was else []
            found.new_rows += [now[mark].box] if mark in now else []
    return found


def _by_heading(sheet: Sheet) -> dict[tuple[str, ...], Table]:
    headings = [(_said(t.title), *(column.heading for column in t.columns)) for t in sheet.tables]
    return {key: table for key, table in zip(headings, sheet.tables, strict=True) if headings.count(key) == 1}


def _said(cell: Quote | None) -> str:
    return "".join(cell.text.upper().split()) if cell else ""


def _mark(row: Row) -> str:
    return _said(row.cells[0])


def _repeated(table: Table) -> set[str]:
    return {mark for mark, count in Counter(map(_mark, table.rows)).items() if count > 1}


def _differences(old: Row | None, new: Row | None) -> Iterator[Cells]:
    if old and new:
        yield from ((a, b) for a, b in zip(old.cells, new.cells, strict=True) if _said(a) != _said(b))
    else:
        yield _whole(old) if old else None, _whole(new) if new else None


def _whole(row: Row) -> Quote:
    cells = [cell for cell in row.cells if cell]
    return Quote(" | ".join(cell.text for cell in cells), row.box, cells[0].read_by)
