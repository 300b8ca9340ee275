"""Reads one page into a sheet. Runs in a helper, so that pages are read on every core."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TypeVar

from pipeline.model.errors import PastLimit
from pipeline.model.geometry import Box, union
from pipeline.model.page import PageContent, PageRef
from pipeline.model.sheet import DAMAGED, Sheet, TitleBlock, Unread
from pipeline.pdf.content import Parsed, parse
from pipeline.pdf.damage import forget_warnings, is_damaged
from pipeline.pdf.documents import open_page
from pipeline.pdf.raster import Grey
from pipeline.pdf.render import no_hairlines, render_grey
from pipeline.read.page import read_sheet
from pipeline.read.plans.edges import with_edges
from pipeline.read.plans.ink import painted
from pipeline.read.plans.walls import with_walls
from pipeline.read.turning import moved

T = TypeVar("T")

UNCOMPARED = "A scan, whose invisible text was used without being compared with it."
#: Of the pictures of a page's plans, so many of each kind are kept for its reading with OCR.
KEPT_PICTURES = 6


class _Opened:
    """A parsed page, and what has been drawn of its plans."""

    def __init__(self, path: Path, number: int) -> None:
        self.page = open_page(path, number)
        forget_warnings()
        self.parsed = parse(self.page)
        self.draw = partial(render_grey, self.parsed.shown)
        self._bold, self._true = (lru_cache(KEPT_PICTURES)(self.draw) for _ in range(2))
        #: As read without OCR.
        self.sheet: Sheet | None = None

    def is_of(self, path: Path, number: int) -> bool:
        page = open_page(path, number)
        return self.page.parent is page.parent and self.page.number == page.number

    def with_edges(self, sheet: Sheet) -> Sheet:
        with no_hairlines():
            sheet.plans = [with_edges(plan, sheet, self._bold) for plan in sheet.plans]
        sheet.plans = [with_walls(plan, sheet, self._true) for plan in sheet.plans]
        return sheet


#: The page that was read last, if it wants OCR. The pool gives the next call to the helper that it used last.
_awaiting_ocr: list[_Opened] = []


def read_page(path: Path, ref: PageRef) -> Sheet:
    _awaiting_ocr.clear()
    try:
        opened = _Opened(path, ref.page)
        content = opened.parsed.content
        sheet = opened.with_edges(_read(ref, content, opened.draw))
    except PastLimit as refusal:
        return Sheet(ref, failure=f"it is {refusal.cause}")
    opened.sheet = replace(sheet, unread=[*sheet.unread])
    if claimed := [text.box for text in content.texts if text.read_by == "ocr"]:
        sheet.unread.append(Unread(UNCOMPARED, union(claimed)))
    if is_damaged(opened.page):
        sheet.unread.append(DAMAGED)
    if sheet.wants_ocr:
        _awaiting_ocr.append(opened)
    return sheet


def read_page_with_ocr(path: Path, ref: PageRef, title_block: TitleBlock, seconds: float) -> Sheet:
    """`title_block` is as `read_page` found it. What OCR has not reached in `seconds` is left unread."""
    # Most sets need no OCR, and must not pay for loading it.
    from pipeline.ocr.page import PageOcr
    from pipeline.ocr.skew import skew_of

    deadline = time.monotonic() + seconds
    forget_warnings()
    kept = _awaiting_ocr.pop() if _awaiting_ocr else None
    opened = kept if kept and kept.is_of(path, ref.page) else _Opened(path, ref.page)
    page, first, draw = opened.page, opened.parsed, opened.draw
    skew = skew_of(first.content, draw)

    def read(parsed: Parsed) -> tuple[PageContent, list[Unread]]:
        content, render = parsed.content, partial(render_grey, parsed.shown)
        if skew:
            ocr = PageOcr(moved(content, skew.levelled), (), partial(skew.render, render), deadline)
        else:
            ocr = PageOcr(content, parsed.glyphs, render, deadline)
        return ocr.read(title_block), ocr.unread

    def as_shown(value: T) -> T:
        return moved(value, skew.as_shown) if skew else value

    content, unread = read(first)
    # Only now is it known whether an annotation covers lettering that is not text.
    by_ocr = as_shown([text for text in content.texts if text.read_by == "ocr"])
    if first.has_markups_on(by_ocr):
        content, unread = read(parse(page, by_ocr))
    unchanged = opened.sheet if content is first.content and not skew else None
    if unchanged:
        sheet = replace(unchanged, ref=ref)
    else:
        sheet = _read(ref, content, partial(skew.render, draw) if skew else draw)
    # A page where nothing at all was made out stays as unread as it was.
    sheet.unread = (sheet.faults if sheet.texts else sheet.unread) + unread
    if is_damaged(page):
        sheet.unread.append(DAMAGED)
    return sheet if unchanged else opened.with_edges(as_shown(sheet))


def _read(ref: PageRef, content: PageContent, draw: Callable[[Box, float], Grey]) -> Sheet:
    """Views that are only pictures have no linework to give their extents."""
    return read_sheet(ref, content, cache(partial(painted, content, draw)))
