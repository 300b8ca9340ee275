"""Settles what one page cannot, by looking at all of them."""

from __future__ import annotations

import re

from pipeline.drawing_set import DrawingSet
from pipeline.read.notes.specification import settle_specifications
from pipeline.read.titles.settle import settle_title_blocks
from pipeline.sheet import Sheet


def assemble(sheets: list[Sheet]) -> DrawingSet:
    settle_specifications(sheets)
    settle_title_blocks(sheets)
    return DrawingSet(sorted(sheets, key=_order))


def _order(sheet: Sheet) -> tuple[object, ...]:
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(6), sheet.number or "")
    return sheet.number is None, padded, sheet.title or "", sheet.ref
