"""A project's RFI log as XLSX and as CSV. In neither can a cell become a formula."""

import csv
from collections.abc import Sequence
from io import BytesIO, StringIO

from pipeline.report.spreadsheet import Cell, add_table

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
    "Ball in court": 26,
    "Days overdue": 10,
    "Promised change": 28,
    "Answer files": 28,
}
#: A spreadsheet takes a CSV field that starts with one of these for a formula. The last four are full width.
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def log_xlsx(title: str, rows: Sequence[Sequence[Cell]]) -> bytes:
    # Imported here, so that a run that writes no workbook does not wait for it.
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": title})
        # In a header, & starts a command, and 255 characters are the most.
        add_table(book, "RFI log", COLUMNS.items(), rows, "&L" + title[:120].replace("&", "&&"), align="left")
    return file.getvalue()


def log_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    """With a byte order mark, without which Excel misreads all but ASCII."""
    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([COLUMNS, *(map(_inert, row) for row in rows)])
    return file.getvalue().encode("utf-8-sig")


def _inert(value: Cell) -> Cell:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS) else value
