"""Reads what a person sees on a page. Coordinates are turned as the page is, here and nowhere else."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pymupdf

from pipeline import limits
from pipeline.geometry import Box
from pipeline.page import PageContent, Text
from pipeline.pdf.glyphs import Glyphs, drawn_words, page_glyphs
from pipeline.pdf.lettering import as_lines, runs_of
from pipeline.pdf.masks import uncovered
from pipeline.pdf.outlines import shapes_of
from pipeline.pdf.paths import Paths
from pipeline.pdf.strokes import rules_of, segments_of
from pipeline.read.layout import Layout

#: The author that AutoCAD gives to the annotations in which it keeps its stroked text.
STROKED_TEXT_AUTHOR = "AutoCAD SHX Text"
#: A line is garbled when more than this share of it is no letter at all.
GARBLED_SHARE = 0.3

_NO_LETTER = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\ud800-\udfff]")


class Parsed(NamedTuple):
    content: PageContent
    #: What OCR needs besides: the page to render, and the marks that may be letters.
    shown: pymupdf.DisplayList
    glyphs: tuple[Glyphs, ...]


def page_content(page: pymupdf.Page) -> PageContent:
    return parse(page).content


def parse(page: pymupdf.Page) -> Parsed:
    limits.PAGE_SIDE.check(max(page.rect.width, page.rect.height), "The page")
    with _without_comments(page):
        paths = Paths(page)
        # Parsing a page costs far more than replaying it, and a replay is already turned as shown.
        shown = page.get_displaylist()
    turn = page.rotation_matrix
    matrix = (turn.a, turn.b, turn.c, turn.d, turn.e, turn.f)
    content = PageContent(page.rect.width, page.rect.height)
    blocks = _text_page(shown, pymupdf.TEXT_PRESERVE_IMAGES).extractBLOCKS() if page.get_images() else ()
    content.pictures = [Box(*block[:4]).rounded() for block in blocks if block[6] == 1]
    patches = [(_turned(Box(*path["rect"]), matrix), path["seqno"]) for path in paths.white_patches]
    for run in as_lines(uncovered(runs_of(_text_page(shown).extractRAWDICT()), patches, shown)):
        # Invisible text over a picture is somebody's OCR of it.
        scanned = run.invisible and any(picture.holds(run.box) for picture in content.pictures)
        _add(content, run.as_text("ocr" if scanned else "text"))
    for text in _stroked_text(page, matrix):
        _add(content, text)
    content.segments = segments_of(paths.strokes, matrix)
    content.rules = rules_of(content.segments, content.box)
    content.shapes = shapes_of(content.segments, content.texts, content.box)
    glyphs = page_glyphs(segments_of(paths.fills, matrix), content.segments, content.box)
    if words := [word for marks in glyphs for word in drawn_words(marks, content.box)]:
        texts = Layout(content).texts
        content.drawn_words = tuple(word for word in words if not texts(word))
    return Parsed(content, shown, glyphs)


def _add(content: PageContent, text: Text) -> None:
    if not content.box.holds(text.box):
        return
    cleaned, lost = _NO_LETTER.subn("\ufffd", text.text)
    if lost <= GARBLED_SHARE * len(cleaned):
        content.texts.append(text._replace(text=cleaned) if lost else text)
    elif len(cleaned) > 2:  # A lone one is a bullet or a symbol.
        content.garbled.append(text.box)


@contextmanager
def _without_comments(page: pymupdf.Page) -> Iterator[None]:
    """Hides reviewers' markups. Stamps stay, because whole blocks of notes are pasted in as stamps."""
    comments = [annot for annot in page.annots() if annot.type[0] != pymupdf.PDF_ANNOT_STAMP]
    for annot in comments:
        pymupdf.mupdf.pdf_set_annot_hidden_for_editing(annot.this, 1)
    try:
        yield
    finally:
        for annot in comments:
            pymupdf.mupdf.pdf_set_annot_hidden_for_editing(annot.this, 0)


def _text_page(shown: pymupdf.DisplayList, flags: int = 0) -> pymupdf.TextPage:
    return pymupdf.TextPage(shown.get_textpage(flags | pymupdf.TEXT_MEDIABOX_CLIP))


def _stroked_text(page: pymupdf.Page, matrix: tuple[float, ...]) -> Iterator[Text]:
    for annot in page.annots():
        words = " ".join(annot.info["content"].split())
        if annot.info["title"] == STROKED_TEXT_AUTHOR and words:
            box = _turned(Box(*annot.rect), matrix)
            plumb = len(words) > 2 and box.height > 1.3 * box.width
            yield Text(words, box, round(box.width if plumb else box.height, 2), 90 if plumb else 0)


def _turned(box: Box, matrix: tuple[float, ...]) -> Box:
    a, b, c, d, e, f = matrix
    x0, x1 = a * box.x0 + c * box.y0 + e, a * box.x1 + c * box.y1 + e
    y0, y1 = b * box.x0 + d * box.y0 + f, b * box.x1 + d * box.y1 + f
    return Box(round(min(x0, x1), 2), round(min(y0, y1), 2), round(max(x0, x1), 2), round(max(y0, y1), 2))
