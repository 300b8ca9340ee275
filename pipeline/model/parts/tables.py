"""Schedules and legends, as typed rows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from pipeline.model.geometry import Box
from pipeline.model.page import Outline, Quote

TableKind = Literal[
    "door",
    "window",
    "finish",
    "wall",
    "luminaire",
    "equipment",
    "panel",
    "structural",
    "occupancy",
    "keynote",
    "legend",
    "other",
]
#: The roles in which every instance of one type must agree.
TYPE_ROLES = (
    "size",
    "width",
    "height",
    "thickness",
    "rating",
    "material",
    "manufacturer",
    "model",
    "reinforcing",
)


@dataclass(frozen=True, slots=True)
class Column:
    #: Its rows of headings, top first, joined by spaces: "DOOR WIDTH".
    heading: str
    box: Box
    #: What it holds, whatever it is headed: "mark", "width", "rating". Empty where that is not known.
    role: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    #: One for each column, None where blank. A merged or ditto cell repeats the quote that it stands for.
    cells: tuple[Quote | None, ...]
    box: Box


@dataclass(frozen=True, slots=True)
class Table:
    kind: TableKind
    title: Quote | None
    box: Box
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    #: What a keynote legend draws around its keys, if anything.
    key_outline: Outline | None = None

    def cell(self, row: Row, role: str) -> Quote | None:
        """The row's first cell with this role that is not blank."""
        for column, cell in zip(self.columns, row.cells, strict=True):
            if column.role == role and cell:
                return cell
        return None

    def has(self, role: str) -> bool:
        return any(column.role == role for column in self.columns)
