"""Reads what a person sees on a page. Coordinates are turned as the page is, here and nowhere else."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pymupdf

from pipeline.model import limits
from pipeline.model.geometry import Box
from pipeline.model.layout import Nearby
from pipeline.model.page import PageContent, Text
from pipeline.pdf.comments import Annotations
from pipeline.pdf.digits import misnamed_digits
from pipeline.pdf.fractions import with_fractions
from pipeline.pdf.glyphs import Glyphs, drawn_words, page_glyphs
from pipeline.pdf.ink import Letters, hidden_letters, line_shows
from pipeline.pdf.letter_spacing import closed_up
from pipeline.pdf.lettering import TextRun, joined, printed_once, runs_of
from pipeline.pdf.outlines import shapes_of
from pipeline.pdf.paths import Paths
from pipeline.pdf.printings import Printer
from pipeline.pdf.retyped import visible_runs
from pipeline.pdf.rotation import annotation_box, rotation_terms
from pipeline.pdf.strikes import unstruck
from pipeline.pdf.stroked_lines import stroked_lines
from pipeline.pdf.strokes import rules_of, segments_of
from pipeline.pdf.transcripts import Backdrop

#: A line is garbled when more than this share of it is no letter at all.
GARBLED_SHARE = 0.3

_NO_LETTER = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\ud800-\udfff]")


class Parsed(NamedTuple):
    content: PageContent
    #: What OCR needs besides: the page to render, and the marks that may be letters.
    shown: pymupdf.DisplayList
    glyphs: tuple[Glyphs, ...]
    #: Whether further annotations cover what OCR read. The page is then to be parsed again with those lines.
    has_markups_on: Callable[[Sequence[Text]], bool]


class _Printed(NamedTuple):
    printer: Printer
    pictures: list[Box]
    #: The pictures that hide letters.
    patches: list[Box]
    #: With those that leave no ink, which are marked.
    runs: list[TextRun]


def page_content(page: pymupdf.Page) -> PageContent:
    return parse(page).content


def parse(page: pymupdf.Page, by_ocr: Sequence[Text] = ()) -> Parsed:
    """`by_ocr` is what OCR has read on the page, which a markup can cover too."""
    limits.PAGE_SIDE.check(max(page.rect.width, page.rect.height), "The page")
    annotations, turn = Annotations(page), rotation_terms(page)
    with annotations.without_comments():
        # Parsing a page costs far more than replaying it, and a replay is already turned as shown.
        shown, paths = page.get_displaylist(), Paths(page)
        corners = np.sort(segments_of(paths.broad_strokes, turn).reshape(-1, 2, 2), axis=1)
        broad = list(map(Box._make, corners.reshape(-1, 4).tolist()))
        printed = _printed(shown, broad)
    stroked = list(annotations.stroked_text())
    letters = _letters(annotations, printed.runs, [text for text, _ in stroked])
    markups = _markups(annotations, letters, by_ocr)
    if markups:
        with annotations.without_comments(markups):
            printed = _printed(page.get_displaylist(), broad)
    content = PageContent(page.rect.width, page.rect.height, pictures=printed.pictures)
    content.segments = segments_of(paths.strokes, turn)
    content.rules = rules_of(content.segments, content.box)
    glyphs = page_glyphs(segments_of(paths.fills, turn), content.segments, content.box)
    marked = [annotation_box(annot) for annot in markups]
    backdrop = Backdrop(printed.printer, printed.pictures, glyphs)
    content.patches = [patch for patch in printed.patches if backdrop.shows(patch)]
    for text, misnamed in _lines(printed, backdrop):
        _add(
            content,
            text._replace(markup=True) if any(box.holds(text.box) for box in marked) else text,
            misnamed,
        )
    for text, framed in stroked:
        if framed or backdrop.shows(text.box):
            for line in stroked_lines(text, glyphs[1]):
                _add(content, line, False)
    lettered = [text.box for text in content.texts]
    strikes, shows = (
        np.array(list(annotations.strikes())).reshape(-1, 4),
        partial(line_shows, printed.printer),
    )
    content.texts = unstruck(content.texts, content.segments, strikes, content.box, shows)
    content.shapes = shapes_of(content.segments, content.texts, content.box)
    if words := [word for marks in glyphs for word in drawn_words(marks, content.box)]:
        texts = Nearby(lettered, lettered, content.box)
        content.drawn_words = tuple(word for word in words if not texts(word))

    def has_markups_on(lines: Sequence[Text]) -> bool:
        return annotations.may_cover and len(_markups(annotations, letters, lines)) > len(markups)

    return Parsed(content, printed.printer.shown, glyphs, has_markups_on)


def _printed(shown: pymupdf.DisplayList, broad_strokes: list[Box]) -> _Printed:
    printer = Printer(shown)
    blocks = (
        _text_page(printer.shown, pymupdf.TEXT_PRESERVE_IMAGES).extractBLOCKS()
        if printer.has_pictures
        else ()
    )
    lines = [
        line
        for block in _text_page(printer.shown).extractRAWDICT()["blocks"]
        for line in block.get("lines", ())
    ]
    covers = list(_over_text(blocks))
    for char in hidden_letters(Letters(lines), printer, [*covers, *broad_strokes]):
        char["unseen"] = True
    runs = runs_of(lines, misnamed_digits(printer.printings))
    hidden = [run.box for run in runs if run.unseen] if covers else []
    patches = [cover.rounded() for cover in covers if any(map(cover.holds, hidden))]
    return _Printed(printer, [Box(*block[:4]).rounded() for block in blocks if block[6] == 1], patches, runs)


def _over_text(blocks: Sequence[tuple[Any, ...]]) -> Iterator[Box]:
    """The pictures that are drawn after text that they touch."""
    boxes = np.array([block[:4] for block in blocks]).reshape(-1, 4)
    is_text = np.array([block[6] == 0 for block in blocks], bool)
    # A scan can come as thousands of strips, so those that follow each other are tried together.
    for first, end in np.flatnonzero(np.diff(np.r_[False, ~is_text, False])).reshape(-1, 2).tolist():
        pictures, earlier = boxes[first:end], boxes[:first][is_text[:first]]
        around = np.r_[pictures[:, :2].min(axis=0), pictures[:, 2:].max(axis=0)]
        over = np.zeros(len(pictures), bool)
        for text in earlier[_touching(earlier, around)]:
            over |= _touching(pictures, text)
        yield from (Box(*box) for box in pictures[over].tolist())


def _touching(boxes: np.ndarray, box: np.ndarray) -> np.ndarray:
    return np.asarray(((boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])).all(axis=1))


def _letters(
    annotations: Annotations, runs: list[TextRun], stroked: list[Text]
) -> tuple[np.ndarray, np.ndarray]:
    """The seen letters that an annotation may cover, and the unseen ones."""
    if not annotations.may_cover:
        return _middles([]), _middles([])
    seen = [*(run.as_text("text") for run in runs if not run.unseen), *stroked]
    return _middles(annotations.near(seen)), _middles([run.as_text("text") for run in runs if run.unseen])


def _middles(texts: Sequence[Text]) -> np.ndarray:
    parts = (t.part(at, at + 1).box for t in texts for at, letter in enumerate(t.text) if letter.isalnum())
    return np.array([box.grown(-0.25 * box.width, -0.25 * box.height) for box in parts]).reshape(-1, 4)


def _markups(
    annotations: Annotations, letters: tuple[np.ndarray, np.ndarray], by_ocr: Sequence[Text]
) -> list[pymupdf.Annot]:
    seen, unseen = letters
    return annotations.markups(np.vstack([seen, _middles(annotations.near(by_ocr))]), unseen)


def _lines(printed: _Printed, backdrop: Backdrop) -> Iterator[tuple[Text, bool]]:
    """With each, whether its font misnames a figure in it."""
    runs = [run for run in printed.runs if not run.invisible or backdrop.is_transcribed_by(run)]
    for run in map(closed_up, joined(with_fractions(printed_once(visible_runs(runs))))):
        # Invisible text over a picture is somebody's OCR of it.
        yield run.as_text("ocr" if run.invisible and backdrop.is_picture(run.box) else "text"), run.misnamed


def _add(content: PageContent, text: Text, misnamed: bool) -> None:
    if not content.box.holds(text.box):
        return
    cleaned, lost = _NO_LETTER.subn("\ufffd", text.text)
    if not misnamed and lost <= GARBLED_SHARE * len(cleaned):
        content.texts.append(text._replace(text=cleaned) if lost else text)
    elif misnamed or len(cleaned) > 2:  # A lone one is a bullet or a symbol.
        content.garbled.append(text.box)


def _text_page(shown: pymupdf.DisplayList, flags: int = 0) -> pymupdf.TextPage:
    return pymupdf.TextPage(shown.get_textpage(flags | pymupdf.TEXT_MEDIABOX_CLIP))
