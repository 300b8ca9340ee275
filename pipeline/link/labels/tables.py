"""The tables that the readers did not understand, and what a label may add to one."""

from collections.abc import Iterator
from dataclasses import replace

from pipeline.link.labels.columns import KEYS, bears_out, cells_in
from pipeline.link.tagging.schedules import NOUNS, listed_kind, lists_rooms, mark_cells
from pipeline.model.digest import digest
from pipeline.model.labels import TableLabel
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet
from pipeline.read.tables.vocabulary import titled_kind


def form_of(table: Table) -> str:
    """Its title and headings. Where it has no headings, its first row stands for them."""
    headings = [column.heading for column in table.columns]
    first = [] if any(headings) else [cell.text for row in table.rows[:1] for cell in row.cells if cell]
    return digest(table.title.text if table.title else "", *headings, *first)


def open_tables(sheet: Sheet) -> Iterator[Table]:
    """Those that lack a kind or a key column, and have a column that could be one."""
    frames = [*filter(None, [sheet.title_block.box]), *(index.box for index in sheet.indexes)]
    frames += [panel.box for panel in sheet.panels]
    for table in sheet.tables:
        framed = any(frame.holds(table.box) for frame in frames)
        if len(table.columns) > 1 and not framed and _is_open(table) and key_columns(table):
            yield table


def key_columns(table: Table) -> list[int]:
    """The columns that name the rows, or else those that a label could say so of."""
    columns = list(enumerate(table.columns))
    known = [at for at, column in columns if column.role in KEYS]
    free = [at for at, column in columns if not column.role and _fits(table, at, "mark")]
    return known if table.has("mark") else [*known, *free]


def with_label(table: Table, label: TableLabel) -> Table:
    """Only blanks are filled in. With no key column no row is about anything, so then nothing is."""
    columns = list(table.columns)
    for at, role in sorted(label.roles.items()):
        taken = role != "wall" and any(column.role == role for column in columns)
        free = 0 <= at < len(columns) and not columns[at].role
        if free and not taken and _fits(table, at, role):
            columns[at] = replace(columns[at], role=role)
    kind = label.kind if table.kind == "other" else table.kind
    labelled = replace(table, kind=kind, columns=tuple(columns))
    keys = KEYS if kind in ("finish", "occupancy", "equipment", "other") else ("mark",)
    return labelled if any(map(labelled.has, keys)) else table


def _fits(table: Table, at: int, role: str) -> bool:
    """A key names most of the rows."""
    cells = cells_in(table, at)
    return bears_out(role, cells) and (role not in KEYS or 2 * len(cells) > len(table.rows))


def _is_open(table: Table) -> bool:
    if table.kind == "other":
        # Calculations, hardware sets and lists of circuits are known, and of no kind that a label gives.
        if (table.title and titled_kind(table.title.text)) or table.columns[0].role == "circuit":
            return False
        return not (lists_rooms(table) or (table.has("mark") and listed_kind(table) != "other"))
    if table.kind in ("door", "window") and not (table.has("width") or table.has("size")):
        return not all(column.role for column in table.columns)
    return table.kind in NOUNS and not (table.has("mark") or lists_rooms(table) or mark_cells(table))
