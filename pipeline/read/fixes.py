"""A reviewer's corrections of what was read as a sheet's number, title and standing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pipeline.model.config import SheetFix
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote
from pipeline.model.sheet import Sheet

#: Where a title block is assumed on a page that shows none: this share of each side, at the bottom right.
CORNER = 0.15


def fix_numbers(sheets: Iterable[Sheet], fixes: Iterable[SheetFix]) -> None:
    """Before titles are settled, since the index confirms a title by its number."""
    for sheet, fix in _paired(sheets, fixes):
        if fix.number and fix.number != sheet.number:
            number = _quote(sheet, fix.number, sheet.title_block.number)
            sheet.title_block = replace(sheet.title_block, number=number)


def fix_titles(sheets: Iterable[Sheet], fixes: Iterable[SheetFix]) -> None:
    for sheet, fix in _paired(sheets, fixes):
        if fix.title and fix.title != sheet.title:
            title = _quote(sheet, fix.title, sheet.title_block.title)
            sheet.title_block = replace(sheet.title_block, title=title)


def lift_void_marks(sheets: Iterable[Sheet], fixes: Iterable[SheetFix]) -> None:
    for sheet, fix in _paired(sheets, fixes):
        if fix.not_void:
            sheet.void = None


def superseded_pages(fixes: Iterable[SheetFix]) -> set[PageRef]:
    return {PageRef(fix.file, fix.page) for fix in fixes if fix.superseded}


def _paired(sheets: Iterable[Sheet], fixes: Iterable[SheetFix]) -> Iterator[tuple[Sheet, SheetFix]]:
    by_page = {PageRef(fix.file, fix.page): fix for fix in fixes}
    return ((sheet, by_page[sheet.ref]) for sheet in sheets if sheet.ref in by_page)


def _quote(sheet: Sheet, words: str, misread: Quote | None) -> Quote:
    """The title block's own line where one says this. Else the reviewer's word, which no look-up refutes."""
    corner = Box(sheet.width * (1 - CORNER), sheet.height * (1 - CORNER), sheet.width, sheet.height)
    block = sheet.title_block.box or corner
    printed = [t for t in sheet.texts if t.text == words and t.read_by == "text" and block.holds(t.box)]
    if printed:
        return max(printed, key=lambda text: text.size).quote
    return Quote(words, misread.box if misread else block, "reviewer")
