"""Runs the readers over one page."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pipeline.model.geometry import Box
from pipeline.model.layout import Layout
from pipeline.model.page import PageContent, PageRef
from pipeline.model.sheet import Sheet, TextSource, TitleBlock, Unread
from pipeline.ocr.regions import unread_parts
from pipeline.read.bubble_callouts import read_bubble_callouts
from pipeline.read.bubbles import read_bubbles
from pipeline.read.datums import read_datums
from pipeline.read.illustrations import illustrations
from pipeline.read.members import read_members
from pipeline.read.note_callouts import read_note_callouts
from pipeline.read.notes import read_notes
from pipeline.read.notes.specification import read_spec_page
from pipeline.read.panels import read_panels
from pipeline.read.paragraphs import read_paragraphs
from pipeline.read.plans import read_door_swings, read_plans, read_view_areas
from pipeline.read.plans.risers import read_risers
from pipeline.read.plans.titles import may_have_plans
from pipeline.read.reading import PageReading
from pipeline.read.sheet_index import read_indexes
from pipeline.read.tables import read_ruled_schedules, read_tables
from pipeline.read.tags import read_tags
from pipeline.read.title_block import read_title_block
from pipeline.read.turning import reading_angle, turned, upright
from pipeline.read.views import read_views
from pipeline.read.void.parts import set_aside_parts
from pipeline.read.void.stamps import sheet_stamp, void_regions

logger = logging.getLogger(__name__)

#: Gives `PageContent.painted`. It draws the page, so it is asked only on a sheet of plans or several views.
Paint = Callable[[], Sequence[Box]]


def read_sheet(ref: PageRef, content: PageContent, paint: Paint = tuple) -> Sheet:
    # What has no size shows nothing, and the readers measure in letter heights and in outlines' widths.
    texts = [text for text in content.texts if text.size > 0 and text.text]
    content = replace(content, texts=texts, shapes=[shape for shape in content.shapes if shape.box.area])
    angle = reading_angle(content)
    if not angle:
        return _read_live(ref, content, paint)
    level = upright(content, angle)
    read = _read_live(ref, level, lambda: turned(paint(), angle, content.box))
    sheet = turned(read, -angle, level.box)
    sheet.width, sheet.height = content.width, content.height
    return sheet


def _read_live(ref: PageRef, content: PageContent, paint: Paint) -> Sheet:
    """Without what is marked void. A void view or table is blanked, and the page is read again."""
    sheet = _read_upright(ref, content, paint)
    with _isolated(sheet, "void marks"):
        sheet.void = sheet_stamp(sheet, content)
        if sheet.void or sheet.spec:
            return sheet
        if regions := void_regions(sheet, content):
            texts = [t for t in content.texts if not any(region.box.holds(t.box) for region in regions)]
            unread = sheet.unread
            sheet = _read_upright(ref, replace(content, texts=texts), paint)
            # What is blanked must not make the page seem to have no text.
            sheet.set_aside, sheet.unread = regions, list(dict.fromkeys([*unread, *sheet.faults]))
        set_aside_parts(sheet)
    return sheet


def _read_upright(ref: PageRef, content: PageContent, paint: Paint) -> Sheet:
    sheet = Sheet(ref, content.width, content.height, _text_source(content), content.texts)
    layout = Layout(content)
    reading = PageReading(layout, sheet, [])
    with _isolated(sheet, "title blocks"):
        sheet.title_block = read_title_block(content)
    with _isolated(sheet, "specifications"):
        sheet.spec = read_spec_page(content, sheet.title_block)
    with _isolated(sheet, "paragraphs"):
        reading.paragraphs = read_paragraphs(layout)
    if sheet.spec:
        sheet.title_block = TitleBlock()
    else:
        _read_drawing(reading, paint)
    with _isolated(sheet, "notes"):
        read_notes(reading)
    if sheet.spec:
        # After the notes, since what a table's cells say in a specification is a requirement too.
        with _isolated(sheet, "tables"):
            read_ruled_schedules(reading)
    return sheet


def _read_drawing(reading: PageReading, paint: Paint) -> None:
    sheet, layout = reading.sheet, reading.layout
    with _isolated(sheet, "indexes"):
        sheet.indexes = read_indexes(layout.content)
    with _isolated(sheet, "views"):
        sheet.views, marks = read_views(layout, read_bubbles(layout), sheet.title_block.box)
        with _isolated(sheet, "bubble callouts"):
            sheet.callouts += read_bubble_callouts(layout, marks)
    with _isolated(sheet, "callouts in notes"):
        sheet.callouts += read_note_callouts(reading.paragraphs, layout)
    if may_have_plans(sheet) or len(sheet.views) > 1:
        layout.content = replace(layout.content, painted=tuple(paint()))
    for name, read in (
        ("tables", read_tables),
        ("panel schedules", read_panels),
        ("views' areas", read_view_areas),
        ("grids, levels and dimensions", read_datums),
        ("rooms and tags", read_tags),
        ("members", read_members),
        ("plans", read_plans),
        ("door swings", read_door_swings),
        ("risers", read_risers),
    ):
        with _isolated(sheet, name):
            read(reading)
    with _isolated(sheet, "unread parts"):
        sheet.unread += unread_parts(layout, sheet.title_block)
        sheet.illustrations = illustrations(layout, sheet)


@contextmanager
def _isolated(sheet: Sheet, reader: str) -> Iterator[None]:
    """A reader that fails costs only what it gives, and the sheet names it."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        logger.exception("The reader of %s failed on page %d", reader, sheet.ref.page)
        sheet.unread.append(Unread(f"The reader of {reader} failed ({type(error).__name__}).", fault=reader))


def _text_source(content: PageContent) -> TextSource:
    """How most of the page's letters were read."""
    if not content.texts:
        return "none"
    by_ocr = sum(len(text.text) * (1 if text.read_by == "ocr" else -1) for text in content.texts)
    return "ocr" if by_ocr > 0 else "text"
