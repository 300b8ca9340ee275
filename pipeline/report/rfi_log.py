"""A project's RFI log as XLSX and as CSV. In neither can a cell become a formula."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from datetime import date
from io import BytesIO, StringIO

#: Each heading, with its column's width in characters.
COLUMNS = {
    "RFI": 12,
    "Revision": 10,
    "Status": 11,
    "Mark": 11,
    "Subject": 44,
    "Discipline": 15,
    "Priority": 10,
    "Drafted": 12,
    "Sent": 12,
    "Due": 12,
    "Answered": 12,
    "Reissue": 26,
    "Question": 50,
    "Proposed answer": 40,
    "Answer": 40,
    "Cost impact": 18,
    "Schedule impact": 18,
    "References": 44,
    "Findings": 24,
}
Cell = str | int | date | None
#: A spreadsheet takes a CSV field that starts with one of these for a formula. The last four are full width.
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def log_xlsx(title: str, rows: Sequence[Sequence[Cell]]) -> bytes:
    # Imported here, so that a run that writes no workbook does not wait for it.
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": title})
        sheet = book.add_worksheet("RFI log")
        heading = book.add_format({"bold": True, "bg_color": "#E8ECF1", "bottom": 1})
        # The text format keeps a cell from turning into a formula when someone edits it.
        text = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        day = book.add_format({"valign": "top", "align": "left", "num_format": "yyyy-mm-dd"})
        number = book.add_format({"valign": "top", "align": "left"})
        for column, (name, width) in enumerate(COLUMNS.items()):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, name, heading)
        for line, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, date):
                    sheet.write_datetime(line, column, value, day)
                elif isinstance(value, int):
                    sheet.write_number(line, column, value, number)
                elif value:
                    sheet.write_string(line, column, value, text)
        sheet.autofilter(0, 0, len(rows), len(COLUMNS) - 1)
        sheet.freeze_panes(1, 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        # In a header, & starts a command, and 255 characters are the most.
        sheet.set_header("&L" + title[:120].replace("&", "&&"))
    return file.getvalue()


def log_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    """With a byte order mark, without which Excel misreads all but ASCII."""
    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([COLUMNS, *(map(_inert, row) for row in rows)])
    return file.getvalue().encode("utf-8-sig")


def _inert(value: Cell) -> Cell:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS) else value
