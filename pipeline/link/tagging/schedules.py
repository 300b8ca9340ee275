"""Whatever defines marks: schedules, legends, lists of keys and drawn types. Also schedules of rooms."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pipeline.model.drawing_set import DrawingSet
from pipeline.model.page import Quote
from pipeline.model.parts.tables import Row, Table, TableKind
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of
from pipeline.model.values.marks import is_mark, mark_key, marks_in, series_of

#: What a person calls one of the things that each kind of schedule lists.
NOUNS: dict[TableKind, str] = {
    "door": "door",
    "window": "window",
    "wall": "wall type",
    "finish": "finish",
    "luminaire": "luminaire",
    "equipment": "equipment",
    "structural": "member",
}
WINDOW_SERIES = ("W", "WN", "WW", "WIN", "WDW")
EQUIPMENT_MARK = re.compile(r"[A-Z]{1,4}-\d{1,3}[A-Z]?").fullmatch
#: A total, or the heading of a group of rows.
_IS_WORDS = re.compile(r"TOTALS?|[^\d-]{7,}").fullmatch


class ScheduleEntry(NamedTuple):
    """One mark of one row."""

    sheet: Sheet
    table: Table
    row: Row
    cell: Quote
    mark: str

    @property
    def where(self) -> str:
        title = self.table.title.text if self.table.title else "list"
        return f"the {title} on {self.sheet.name}"


@dataclass(frozen=True, eq=False)
class Schedule:
    """All the tables of one kind in one discipline, or of one title where the kind is not known."""

    kind: TableKind
    trade: str
    #: By `mark_key`.
    entries: dict[str, list[ScheduleEntry]]

    def noun_of(self, mark: str) -> str:
        tables = (entry.table for entry in self.by_series.values())
        return "window" if any(is_window(table, mark) for table in tables) else NOUNS.get(self.kind, "mark")

    @cached_property
    def title(self) -> str:
        return self.first.table.title.text.upper() if self.first.table.title else ""

    @property
    def is_whole(self) -> bool:
        """Whether it claims to list every mark of its series. A legend may show one as a sample."""
        return self.kind in NOUNS or (self.kind == "other" and "SCHEDULE" in self.title)

    @property
    def first(self) -> ScheduleEntry:
        return next(iter(self.entries.values()))[0]

    @cached_property
    def by_series(self) -> dict[str, ScheduleEntry]:
        """The first mark of each series, in the table that has the most of it."""
        every = [(series_of(key), entry) for key, entries in self.entries.items() for entry in entries]
        counts = Counter((series, id(entry.table)) for series, entry in every)
        ranked = sorted(
            every, key=lambda pair: (-counts[pair[0], id(pair[1].table)], -len(pair[1].row.cells))
        )
        return dict(reversed(ranked))


def is_window(table: Table, mark: str, row: Row | None = None) -> bool:
    """In one schedule of doors and windows: by a mark such as `W-1`, or by a row that names only a window."""
    if table.kind != "door" or not table.title or "WINDOW" not in table.title.text.upper():
        return False
    words = " ".join(cell.text.upper() for cell in row.cells if cell) if row else ""
    return series_of(mark) in WINDOW_SERIES or ("WINDOW" in words and "DOOR" not in words)


def trade_of(sheet: Sheet) -> str:
    return discipline_of(sheet.number or "") or ""


def lists_rooms(table: Table) -> bool:
    """A door's row names a room too, but is not about it."""
    if table.kind not in ("finish", "occupancy", "equipment", "other") or not table.has("name"):
        return False
    if table.has("mark"):
        return not table.has("room") and any(map(table.has, ("floor", "ceiling", "area")))
    return True


def room_number(table: Table, row: Row) -> Quote | None:
    return table.cell(row, "room") or table.cell(row, "mark")


def mark_cells(table: Table) -> list[tuple[Row, Quote]]:
    """Under the heading of marks, or else in a first column that is of different marks, however headed."""
    if table.has("mark"):
        return [(row, cell) for row in table.rows if (cell := table.cell(row, "mark"))]
    first = [(row, cell) for row in table.rows if (cell := row.cells[0])]
    marks = {cell.text for _, cell in first if is_mark(cell.text) and series_of(cell.text)}
    return first if 2 * len(marks) > len(first) else []


def entries_of(sheet: Sheet, table: Table) -> Iterator[ScheduleEntry]:
    for row, cell in mark_cells(table):
        marks = (mark for mark in marks_in(cell.text) if mark_key(mark) and not _IS_WORDS(mark))
        yield from (ScheduleEntry(sheet, table, row, cell, mark) for mark in marks)


def listed_kind(table: Table) -> TableKind:
    """A table that does not say what it lists is of equipment if its marks are spelled like `EF-1`."""
    marks = [cell.text for _, cell in mark_cells(table)]
    if table.kind == "equipment" and table.title and "SYMBOL" in table.title.text.upper():
        return "legend"
    if table.kind == "other":
        return "equipment" if len(table.columns) > 1 and all(map(EQUIPMENT_MARK, marks)) else "other"
    headed = any(column.heading for column in table.columns)
    return table.kind if headed or all(map(series_of, marks)) else "legend"


def schedules_of(drawings: DrawingSet) -> list[Schedule]:
    found: dict[tuple[TableKind, str, str], dict[str, list[ScheduleEntry]]] = defaultdict(dict)
    for sheet in drawings.sheets:
        for at, table in enumerate((*sheet.tables, *sheet.key_lists)):
            if table.kind not in ("panel", "keynote", "occupancy") and not lists_rooms(table):
                kind = listed_kind(table)
                entries = list(entries_of(sheet, table))
                # Each table of equipment that is marked 1, 2 or A, B starts again, and has its own tags.
                plain = kind == "equipment" and 2 * sum(not series_of(e.mark) for e in entries) > len(entries)
                title = table.title.text if table.title else f"{sheet.name} {at}"
                name = "" if kind in NOUNS and not plain else title
                for entry in entries:
                    found[kind, trade_of(sheet), name].setdefault(mark_key(entry.mark), []).append(entry)
    return [Schedule(kind, trade, entries) for (kind, trade, _), entries in sorted(found.items())]
