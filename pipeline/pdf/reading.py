"""Reads one page into a sheet. Runs in a helper, so that pages are read on every core."""

import time
from functools import partial
from pathlib import Path

from pipeline.errors import PastLimit
from pipeline.page import PageRef
from pipeline.pdf.content import page_content, parse
from pipeline.pdf.documents import open_page
from pipeline.pdf.render import render_grey
from pipeline.read.page import read_sheet
from pipeline.sheet import Sheet, TitleBlock


def read_page(path: Path, ref: PageRef) -> Sheet:
    try:
        return read_sheet(ref, page_content(open_page(path, ref.page)))
    except PastLimit as refusal:
        return Sheet(ref, failure=f"it is {refusal.cause}")


def read_page_with_ocr(path: Path, ref: PageRef, title_block: TitleBlock, seconds: float) -> Sheet:
    """`title_block` is as `read_page` found it. What OCR has not reached in `seconds` is left unread."""
    # Most sets need no OCR, and must not pay for loading it.
    from pipeline.ocr.page import PageOcr

    deadline = time.monotonic() + seconds
    content, shown, glyphs = parse(open_page(path, ref.page))
    ocr = PageOcr(content, glyphs, partial(render_grey, shown), deadline)
    sheet = read_sheet(ref, ocr.read(title_block))
    # A page where nothing at all was made out stays as unread as it was.
    sheet.unread = ocr.unread if sheet.texts else sheet.unread + ocr.unread
    return sheet
