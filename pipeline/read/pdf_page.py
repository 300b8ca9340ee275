"""Reads one page into a sheet. Runs in a helper, so that pages are read on every core."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from pipeline.model.errors import PastLimit
from pipeline.model.geometry import Box, union
from pipeline.model.page import PageContent, PageRef
from pipeline.model.sheet import DAMAGED, Sheet, TitleBlock, Unread
from pipeline.pdf.comments import Annotations
from pipeline.pdf.content import Parsed, parse
from pipeline.pdf.damage import forget_warnings, is_damaged
from pipeline.pdf.documents import open_page
from pipeline.pdf.raster import Grey
from pipeline.pdf.render import no_hairlines, render_grey
from pipeline.read.page import read_sheet
from pipeline.read.plans.edges import with_edges
from pipeline.read.plans.ink import painted
from pipeline.read.plans.titles import may_have_plans
from pipeline.read.plans.walls import with_walls
from pipeline.read.turning import moved

T = TypeVar("T")

UNCOMPARED = "A scan, whose invisible text was used without being compared with it."


def read_page(path: Path, ref: PageRef) -> Sheet:
    page = open_page(path, ref.page)
    forget_warnings()
    try:
        parsed = parse(page)
        sheet = _with_edges(_read(ref, parsed.content, partial(render_grey, parsed.shown)), parsed)
    except PastLimit as refusal:
        return Sheet(ref, failure=f"it is {refusal.cause}")
    if claimed := [text.box for text in parsed.content.texts if text.read_by == "ocr"]:
        sheet.unread.append(Unread(UNCOMPARED, union(claimed)))
    if is_damaged(page):
        sheet.unread.append(DAMAGED)
    return sheet


def read_page_with_ocr(path: Path, ref: PageRef, title_block: TitleBlock, seconds: float) -> Sheet:
    """`title_block` is as `read_page` found it. What OCR has not reached in `seconds` is left unread."""
    # Most sets need no OCR, and must not pay for loading it.
    from pipeline.ocr.page import PageOcr
    from pipeline.ocr.skew import skew_of

    deadline = time.monotonic() + seconds
    page = open_page(path, ref.page)
    forget_warnings()

    first = parse(page)
    skew = skew_of(first.content, partial(render_grey, first.shown))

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
    if Annotations(page).may_cover:
        again = parse(page, as_shown([text for text in content.texts if text.read_by == "ocr"]))
        if again.markups > first.markups:
            content, unread = read(again)
    draw = partial(render_grey, first.shown)
    sheet = _read(ref, content, partial(skew.render, draw) if skew else draw)
    # A page where nothing at all was made out stays as unread as it was.
    sheet.unread = (sheet.faults if sheet.texts else sheet.unread) + unread
    if is_damaged(page):
        sheet.unread.append(DAMAGED)
    return _with_edges(as_shown(sheet), first)


def _read(ref: PageRef, content: PageContent, draw: Callable[[Box, float], Grey]) -> Sheet:
    """Views that are only pictures have no linework to give their extents. Drawing a page is dear."""
    sheet = read_sheet(ref, content)
    runs = painted(content, draw) if may_have_plans(sheet) or len(sheet.views) > 1 else []
    return read_sheet(ref, replace(content, painted=tuple(runs))) if runs else sheet


def _with_edges(sheet: Sheet, parsed: Parsed) -> Sheet:
    draw = partial(render_grey, parsed.shown)
    with no_hairlines():
        sheet.plans = [with_edges(plan, sheet, draw) for plan in sheet.plans]
    sheet.plans = [with_walls(plan, sheet, draw) for plan in sheet.plans]
    return sheet
