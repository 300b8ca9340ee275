"""The schedules that were read, as plain text, and `schedules.xlsx`, which has a tab for each."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from pipeline.files.store import BlobStore
from pipeline.model.geometry import union
from pipeline.model.page import Quote
from pipeline.model.parts.panels import Panel
from pipeline.model.parts.tables import Table
from pipeline.model.report import Report
from pipeline.model.schedule_entry import Ruling, Schedule
from pipeline.model.sheet import Sheet
from pipeline.pdf.pool import PdfPool
from pipeline.report.spreadsheet import add_table

CONTENTS = "Contents"
CONTENTS_COLUMNS = {"Tab": 34, "Sheet": 14, "Schedule": 48, "Rows": 8, "Read from": 14, "File": 32, "Page": 8}
PANEL_HEADINGS = ("Circuit", "Description", "Breaker", "Poles", "Load")
NONE_READ = "This report holds no schedule."
#: Excel's limit, in UTF-16 units.
TAB_LENGTH = 31
#: Characters.
NARROWEST, WIDEST = 8, 48
_NOT_IN_A_TAB = re.compile(r"[\[\]:*?/\\'\s\x00-\x1f\ufffe\uffff]+")


def schedules_on(sheets: Iterable[Sheet]) -> Iterator[Schedule]:
    """Legends and lists of keynotes are no schedules."""
    for sheet in sheets:
        tables = (table for table in sheet.tables if table.kind not in ("keynote", "legend"))
        yield from (_of_table(sheet, table) for table in tables if table.rows)
        # A panel that was read as a table too is there already, with all its columns.
        whole = [table.box for table in sheet.tables if table.kind == "panel"]
        panels = (panel for panel in sheet.panels if not any(box.holds(panel.box) for box in whole))
        yield from (_of_panel(sheet, panel) for panel in panels if panel.circuits)


def _of_table(sheet: Sheet, table: Table) -> Schedule:
    untitled = "Untitled schedule" if table.kind == "other" else f"{table.kind.capitalize()} schedule"
    headings = tuple(column.heading for column in table.columns)
    title = _text(table.title) or untitled
    if table.kind == "panel":
        title = _panel_title(title)
    schedule = _schedule(sheet, title, table, headings, [row.cells for row in table.rows])
    return schedule.model_copy(update={"ruling": _ruling(table)})


def _ruling(table: Table) -> Ruling | None:
    rows = [row.box.rounded() for row in table.rows]
    whole = union([table.box, *([table.title.box] if table.title else [])])
    head = whole._replace(y1=min(row.y0 for row in rows))
    if head.height <= 0 or any(row.width < table.box.width / 2 for row in rows):
        return None
    columns = sorted(column.box.rounded().x0 for column in table.columns)[1:]
    return Ruling(head=head.rounded(), rows=tuple((row.y0, row.y1) for row in rows), columns=tuple(columns))


def _of_panel(sheet: Sheet, panel: Panel) -> Schedule:
    rows = [
        (c.number, c.description, c.breaker, c.poles_cell, *c.loads)
        for c in sorted(panel.circuits, key=lambda circuit: circuit.numbers)
    ]
    more = max(map(len, rows)) - len(PANEL_HEADINGS)
    headings = (*PANEL_HEADINGS, *[PANEL_HEADINGS[-1]] * more)
    return _schedule(sheet, _panel_title(_text(panel.name)), panel, headings, rows)


def _panel_title(name: str) -> str:
    return name if "PANEL" in name.upper() else f"Panel {name}".strip()


def _schedule(
    sheet: Sheet,
    title: str,
    part: Table | Panel,
    headings: tuple[str, ...],
    rows: list[tuple[Quote | None, ...]],
) -> Schedule:
    return Schedule(
        file=sheet.ref.file,
        page=sheet.ref.page,
        sheet=sheet.number,
        box=part.box.rounded(),
        title=title,
        headings=headings,
        rows=tuple((*map(_text, row), *[""] * (len(headings) - len(row))) for row in rows),
        by_ocr=any(cell.read_by == "ocr" for row in rows for cell in row if cell),
    )


def _text(quote: Quote | None) -> str:
    return quote.text if quote else ""


def write_schedules(report: Report, store: BlobStore, pdf: PdfPool, out: Path) -> None:
    # Imported here, so that a run that writes only JSON does not wait for it.
    from xlsxwriter import Workbook

    tabs = dict(zip(tab_names(report.schedules), report.schedules, strict=True))
    contents = [
        (tab, s.sheet_name, s.title, len(s.rows), "OCR" if s.by_ocr else "Text", s.file, s.page)
        for tab, s in tabs.items()
    ]
    with out.open("wb") as file, Workbook(file, {"in_memory": True}) as book:
        add_table(book, CONTENTS, CONTENTS_COLUMNS.items(), contents or [(NONE_READ,)], "&L&A")
        for tab, schedule in tabs.items():
            rows = [(*row, schedule.sheet_name) for row in schedule.rows]
            headings = (*schedule.headings, "From sheet")
            widths = (_width(column) for column in zip(headings, *rows, strict=True))
            add_table(book, tab, list(zip(headings, widths, strict=True)), rows, "&L&A")


def tab_names(schedules: Iterable[Schedule]) -> Iterator[str]:
    """The sheet and the title, as far as Excel allows. It takes names that differ in case for the same."""
    taken = {CONTENTS.casefold(), "history"}
    for schedule in schedules:
        words = f"{schedule.sheet or f'p. {schedule.page}'} {schedule.title}"
        name = _NOT_IN_A_TAB.sub(" ", words).strip() or "Schedule"
        endings = chain([""], (f" ({number})" for number in count(2)))
        names = (_cut(name, TAB_LENGTH - len(ending)) + ending for ending in endings)
        free = next(each for each in names if each.casefold() not in taken)
        taken.add(free.casefold())
        yield free


def _cut(name: str, units: int) -> str:
    return name.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore").rstrip()


def _width(cells: Iterable[str]) -> int:
    # The margin is for the filter's button.
    return max(NARROWEST, min(WIDEST, max(map(len, cells)) + 4))
