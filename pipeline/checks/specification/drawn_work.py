"""Where the drawings show work as part of this contract."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.old_work import is_old_title
from pipeline.model.page import Quote
from pipeline.model.parts.notes import Note
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of

#: A longer note is a general rule, which a firm prints on every job.
MOST_WORDS = 20

_NOT_NEW = re.compile(
    r"\((?:E|EX|D)\)|\b(?:EXIST\w*|EXST|DEMO\w*|REMOVE\w*|SALVAGE\w*|REMAIN|PATCH|REPAIR|RE-?INSTALL\w*|RELOCATE\w*"
    r"|FUTURE|TEMPORARY|N\.?I\.?C|OFOI|OFCI|OWNER|BY OTHERS|BY TENANT|NO|NOT|IF|ANY|WHERE|OR|SHALL)\b",
    re.IGNORECASE,
)
_NO_WORK = re.compile(
    r"ABBREV|LEGEND|SYMBOL|DEMO|EXISTING|GENERAL NOTES|INDEX|SPECIFICATION|CODE", re.IGNORECASE
)
#: By division, the disciplines that draw its work. Their sheets show other work only as a background.
ENGINEERS = {
    "21": ("Fire protection", "Plumbing"),
    "22": ("Plumbing", "Mechanical"),
    "23": ("Mechanical",),
    "26": ("Electrical",),
    "27": ("Telecommunications", "Electrical"),
    "28": ("Fire alarm", "Electrical"),
}
_NOT_THE_ARCHITECTS = {"General", "Demolition", "Survey"}.union(*ENGINEERS.values())


class Shown(NamedTuple):
    sheet: Sheet
    quote: Quote


def shown(drawings: DrawingSet, words: re.Pattern[str], division: str) -> list[Shown]:
    """On the sheets of those who draw that division's work."""
    return [
        Shown(sheet, note.quote)
        for sheet, note in _labels(drawings)
        if words.search(note.text) and draws(sheet, division)
    ]


def scheduled(drawings: DrawingSet, words: re.Pattern[str], division: str) -> list[Shown]:
    """The titles of an engineer's schedules, whose equipment the plans show only by its marks."""
    return [
        Shown(sheet, table.title)
        for sheet in (drawings.sheets if division in ENGINEERS else ())
        if draws(sheet, division) and not is_old_title(sheet.title or "")
        for table in sheet.tables
        if table.title and table.rows and words.search(title := table.title.text)
        if "SCHEDULE" in title.upper() and not _NOT_NEW.search(title)
    ]


def draws(sheet: Sheet, division: str) -> bool:
    discipline = discipline_of(sheet.number or "")
    return (
        discipline in ENGINEERS[division] if division in ENGINEERS else discipline not in _NOT_THE_ARCHITECTS
    )


@once_a_set
def _labels(drawings: DrawingSet) -> list[tuple[Sheet, Note]]:
    sheets = (s for s in drawings.sheets if s.number and not _NO_WORK.search(s.title or ""))
    return [
        (sheet, note)
        for sheet in sheets
        for note in _notes(sheet)
        if note.text.count(" ") < MOST_WORDS and not _NOT_NEW.search(note.text)
    ]


def _notes(sheet: Sheet) -> Iterator[Note]:
    """With the titles of views, and the rows of keynotes."""
    old = [view.box for view in sheet.views if _NO_WORK.search(view.title.text)]
    for note in sheet.notes:
        if not _NO_WORK.search(note.heading) and not any(box.holds(note.quote.box) for box in old):
            yield note
    for table in (*sheet.tables, *sheet.key_lists):
        if table.kind == "keynote" and not _NO_WORK.search(table.title.text if table.title else ""):
            yield from (Note((cell,)) for row in table.rows for cell in row.cells if cell)
