"""Runs the readers over one page."""

from __future__ import annotations

from pipeline.page import PageContent, PageRef
from pipeline.read.sheet_index import read_indexes
from pipeline.read.title_block import read_title_block
from pipeline.read.turning import reading_angle, turned, upright
from pipeline.sheet import Sheet


def read_sheet(ref: PageRef, content: PageContent) -> Sheet:
    angle = reading_angle(content)
    if not angle:
        return _read_upright(ref, content)
    level = upright(content, angle)
    sheet = turned(_read_upright(ref, level), -angle, level.box)
    sheet.width, sheet.height = content.width, content.height
    return sheet


def _read_upright(ref: PageRef, content: PageContent) -> Sheet:
    sheet = Sheet(ref, content.width, content.height, texts=content.texts)
    sheet.text_source = "text" if content.texts else "none"
    sheet.title_block = read_title_block(content)
    sheet.indexes = read_indexes(content)
    return sheet
