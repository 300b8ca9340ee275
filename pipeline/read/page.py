"""Runs the readers over one page."""

from __future__ import annotations

from pipeline.page import PageContent, PageRef
from pipeline.read.bubble_callouts import read_bubble_callouts
from pipeline.read.bubbles import read_bubbles
from pipeline.read.datums import read_datums
from pipeline.read.layout import Layout
from pipeline.read.members import read_members
from pipeline.read.note_callouts import read_note_callouts
from pipeline.read.notes import read_notes
from pipeline.read.notes.specification import read_spec_page
from pipeline.read.panels import read_panels
from pipeline.read.paragraphs import read_paragraphs
from pipeline.read.reading import Reading
from pipeline.read.sheet_index import read_indexes
from pipeline.read.tables import read_tables
from pipeline.read.tags import read_tags
from pipeline.read.title_block import read_title_block
from pipeline.read.turning import reading_angle, turned, upright
from pipeline.read.unread import unread_parts
from pipeline.read.views import read_views
from pipeline.sheet import Sheet, TextSource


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
    sheet.text_source = _text_source(content)
    layout = Layout(content)
    title_block = read_title_block(content)
    sheet.spec = read_spec_page(content, title_block)
    if sheet.spec:
        read_notes(Reading(layout, sheet, read_paragraphs(layout)))
        return sheet
    sheet.title_block = title_block
    sheet.indexes = read_indexes(content)
    sheet.views, marks = read_views(layout, read_bubbles(layout), sheet.title_block.box)
    reading = Reading(layout, sheet, read_paragraphs(layout))
    sheet.callouts = read_bubble_callouts(layout, marks) + read_note_callouts(reading.paragraphs)
    for read in (read_tables, read_panels, read_datums, read_tags, read_members, read_notes):
        read(reading)
    sheet.unread = unread_parts(layout, sheet.title_block)
    return sheet


def _text_source(content: PageContent) -> TextSource:
    """How most of the page's letters were read."""
    if not content.texts:
        return "none"
    by_ocr = sum(len(text.text) * (1 if text.read_by == "ocr" else -1) for text in content.texts)
    return "ocr" if by_ocr > 0 else "text"
