"""Settles what one page cannot, by looking at all of them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pipeline.model.config import SheetFix
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.page import PageRef
from pipeline.model.report import InputFile
from pipeline.model.sheet import Sheet
from pipeline.read.fixes import fix_numbers, fix_titles, lift_void_marks, superseded_pages
from pipeline.read.indexes.lettered import add_lettered_rows
from pipeline.read.letters.pages import take_letters
from pipeline.read.notes.specification import settle_specifications
from pipeline.read.prints import settle_scales
from pipeline.read.replaced import replaced_pages
from pipeline.read.titles.settle import settle_title_blocks
from pipeline.read.titles.unnumbered import settle_numbers


def assemble(
    sheets: list[Sheet], fixes: Sequence[SheetFix] = (), files: Sequence[InputFile] = ()
) -> DrawingSet:
    letters = take_letters(sheets, {PageRef(fix.file, fix.page) for fix in fixes if fix.number})
    written = [page for letter in letters for page in letter.all_pages]
    in_letters = {page.ref for page in written}
    sheets = [sheet for sheet in sheets if sheet.ref not in in_letters]
    lift_void_marks(sheets, fixes)
    settle_specifications(sheets)
    fix_numbers(sheets, fixes)
    settle_numbers(sheets)
    add_lettered_rows(sheets)
    settle_title_blocks(sheets)
    fix_titles(sheets, fixes)
    settle_scales(sheets)
    gone, ordered = superseded_pages(fixes), sorted([*sheets, *written], key=_order)
    gone |= replaced_pages([sheet for sheet in ordered if sheet.ref not in gone], files)
    gone |= {sheet.ref for sheet in sheets if sheet.void}
    for letter in letters:
        letter.pages = [page for page in letter.pages if page.ref not in gone]
        letter.attached = [page for page in letter.attached if page.ref not in gone]
    return DrawingSet(
        [s for s in ordered if s.ref not in gone and s.ref not in in_letters],
        superseded=[s for s in ordered if s.ref in gone],
        letters=[letter for letter in letters if letter.all_pages],
    )


def _order(sheet: Sheet) -> tuple[object, ...]:
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(6), sheet.number or "")
    return sheet.number is None, padded, sheet.title or "", sheet.ref
