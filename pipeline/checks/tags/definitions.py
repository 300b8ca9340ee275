"""Where a mark can be explained other than in its own schedule: legends, titles, prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from pipeline.link.tagging.schedules import mark_cells, trade_of
from pipeline.link.tagging.styles import Placed, Tagging
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import mark_key
from pipeline.model.values.quantities import find_quantities

#: A line that starts with a mark specifies it if it has this many words. A leader's note has fewer.
PROSE_WORDS = 7

_LETTERED = re.compile(r"(?<![\w.-])[A-Z]{1,5}[-.]?\d{1,4}[A-Z]{0,2}(?![\w-])")
_SPECIFIES = re.compile(
    r"\b(?:MODEL|SHALL BE|EQUAL|BASIS OF DESIGN|MANUFACTURED|BY OTHERS|BY OWNER|N\.?I\.?C)\b"
)
_EXPLAINS = re.compile(r" ?[:=] ?[A-Z\d]| [-–] [A-Z\d]")
_ABBREVIATION = re.compile(r"(?:\d{1,2}\. ?)?([A-Z]{2,5}) ?[-=:–] ?([A-Za-z][A-Za-z /]{3,40})").fullmatch
_CAPACITIES = {"cfm", "gpm", "gal", "btuh", "w", "hp"}
_RATED = re.compile(r"\b(?:CAPACITY|MODEL)\b.{0,20}\d")


class Definitions:
    def __init__(self, tagging: Tagging) -> None:
        self._tagging, self._sheets = tagging, tagging.drawings.sheets

    def covers(self, placed: Placed) -> bool:
        key, trade = placed.key, trade_of(placed.sheet)
        trades = {schedule.trade for schedule in self._tagging.listing.get(key, ())}
        distinct, mark = len(placed.series) > 1, placed.tag.mark
        if placed.series:
            listed = bool(trades) if distinct else not trades.isdisjoint({trade, "General", ""})
            # `E-11` is no mention of the sheet E-1.1.
            sheets = (mark_key(sheet.name) for sheet in self._tagging.drawings.find(mark))
            if listed or (key, "" if distinct else trade) in self._in_words or key in sheets:
                return True
        return any(
            other.tag.existing or _is_explained(other)
            for other in self._tagging.by_key.get(key, ())
            if distinct
            or (trade_of(other.sheet) == trade and other.tag.outline in (placed.tag.outline, None))
        )

    def meaning(self, series: str, trade: str) -> tuple[Sheet, Quote, str] | None:
        """What the discipline's abbreviations say that these letters stand for."""
        return self._abbreviations.get((series, trade))

    def specifies(self, noun: str, trade: str) -> bool:
        """Whether the discipline's prose gives a capacity or a model for such a thing."""
        lines = (t.text.upper() for s in self._sheets if trade_of(s) == trade or s.spec for t in s.texts)
        return any(noun in line and (_RATED.search(line) or _has_capacity(line)) for line in lines)

    @cached_property
    def _in_words(self) -> set[tuple[str, str]]:
        """The marks that a view's title, prose or a keynote defines, with its discipline and with none."""
        found = set()
        for sheet in self._sheets:
            keys = self._tagging.drawings.workings.recall(_defined_on, sheet)
            found |= {(key, trade) for trade in (trade_of(sheet), "") for key in keys}
        return found

    @cached_property
    def _abbreviations(self) -> dict[tuple[str, str], tuple[Sheet, Quote, str]]:
        found = {}
        for sheet in self._sheets:
            for text in sheet.texts:
                if len(text.text) < 50 and (pair := _ABBREVIATION(text.text)):
                    found[pair[1], trade_of(sheet)] = (sheet, text.quote, pair[2].upper())
            for row in (row for table in sheet.tables if table.kind == "legend" for row in table.rows):
                cells = [cell for cell in row.cells if cell]
                if len(cells) > 1:
                    found[cells[0].text, trade_of(sheet)] = (sheet, cells[1], cells[1].text.upper())
        return found


def _defined_on(sheet: Sheet) -> Iterator[str]:
    marks = [mark for view in sheet.views for mark in _LETTERED.findall(view.title.text.upper())]
    marks += [mark for text in sheet.texts if len(text.text) > 12 for mark in _specified(text.text)]
    keynotes = (table for table in (*sheet.tables, *sheet.key_lists) if table.kind == "keynote")
    marks += [cell.text for table in keynotes for _, cell in mark_cells(table)]
    return map(mark_key, marks)


def _specified(line: str) -> Iterator[str]:
    marks = list(_LETTERED.finditer(line))
    prose = line.count(" ") >= PROSE_WORDS - 1
    specifies = marks and (_SPECIFIES.search(line.upper()) or (prose and _has_capacity(line)))
    for mark in marks:
        leads = mark.start() < 5
        if specifies or (leads and (prose or _EXPLAINS.match(line, mark.end()))):
            yield mark[0]


def _has_capacity(line: str) -> bool:
    return any(found.quantity.unit in _CAPACITIES for found in find_quantities(line))


def _is_explained(placed: Placed) -> bool:
    """Whether it stands in a drawing of types, in a list of keys, or in a table that was not understood."""
    sheet, box = placed.sheet, placed.tag.quote.box
    if placed.is_sample or any(table.box.holds(box) for table in sheet.unread_tables):
        return bool(placed.series or placed.tag.outline)
    lists = (table for table in sheet.key_lists if table.kind != "keynote" and placed.tag.outline)
    return any(row.box.holds(box) for table in lists for row in table.rows)
