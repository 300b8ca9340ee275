"""A page's annotations: those that are part of the drawing, and those that only comment on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress, pairwise
from math import dist

import numpy as np
import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.model.page import Text
from pipeline.pdf.paths import BROAD
from pipeline.pdf.printings import Pixels
from pipeline.pdf.rotation import annotation_box
from pipeline.pdf.stroked_words import stroked_words

#: The author that AutoCAD gives to the annotations in which it keeps its stroked text.
STROKED_TEXT_AUTHOR = "AutoCAD SHX Text"
#: The kinds that can blot text out. A note's icon and a highlight lie on text without replacing it.
COVERING = ("FreeText", "Square", "Circle", "Polygon", "PolyLine", "Line", "Ink", "Stamp")
#: The blend modes that leave dark letters showing, however opaque the paint.
TINTING = ("Multiply", "Darken")
#: An annotation covers a letter when it is opaque over this share of it.
COVERED = 0.9
#: Pixels along an annotation's longer side, for finding where it is opaque.
OPACITY_PIXELS = 1000
#: A pen stroke that is at most this many times as long as its chord is a straight line.
WOBBLE = 1.15


class Annotations:
    def __init__(self, page: pymupdf.Page) -> None:
        self._page = page
        self._all = list(_annotations(page))
        shown = [annot for annot in self._all if _is_shown(page, annot)]
        self._stroked: list[tuple[pymupdf.Annot, str]] = []
        self._others: list[pymupdf.Annot] = []
        for annot in shown:
            if (info := annot.info)["title"] == STROKED_TEXT_AUTHOR:
                self._stroked.append((annot, info["content"]))
            elif not _is_highlighter(annot):
                self._others.append(annot)
        self._covering = [annot for annot in self._others if annot.type[1] in COVERING]

    @contextmanager
    def without_comments(self, markups: Sequence[pymupdf.Annot] = ()) -> Iterator[None]:
        """Stamps stay too, because whole blocks of notes are pasted in as stamps."""
        kept = {annot.xref for annot in markups}
        comments = [annot for annot in self._all if annot.type[1] != "Stamp" and annot.xref not in kept]
        for annot in comments:
            mupdf.pdf_set_annot_hidden_for_editing(annot.this, 1)
        try:
            yield
        finally:
            for annot in comments:
                mupdf.pdf_set_annot_hidden_for_editing(annot.this, 0)

    def stroked_text(self) -> Iterator[tuple[Text, bool]]:
        """With each, whether the annotation draws a frame of its own. AutoCAD's draw nothing."""
        for annot, content in self._stroked:
            if words := stroked_words(content):
                box = annotation_box(annot)
                plumb = len(words) > 2 and box.height > 1.3 * box.width
                size = round(box.width if plumb else box.height, 2)
                yield Text(words, box, size, 90 if plumb else 0), annot.border.get("width", 0) > 0

    @property
    def may_cover(self) -> bool:
        return bool(self._covering)

    def near(self, texts: Sequence[Text]) -> list[Text]:
        """The lines that an annotation may cover a part of."""
        x0, y0, x1, y1 = np.array([text.box.grown(text.size) for text in texts]).reshape(-1, 4).T
        touched = np.zeros(len(texts), bool)
        for box in map(annotation_box, self._covering):
            touched |= (x0 <= box.x1) & (x1 >= box.x0) & (y0 <= box.y1) & (y1 >= box.y0)
        return list(compress(texts, touched.tolist()))

    def markups(self, seen: np.ndarray, unseen: np.ndarray) -> list[pymupdf.Annot]:
        """Those that cover the drawing's letters, and the text that is typed where letters were covered.

        `seen` and `unseen` are the boxes of the letters of the page without its comments.
        """
        covers = [annot for annot in self._covering if _covers(annot, seen)]
        blanks = [annotation_box(annot) for annot in covers if annot.type[1] not in ("FreeText", "Stamp")]
        typed = [
            annot
            for annot in self._covering
            if annot.type[1] == "FreeText" and annot not in covers and _is_typed_on(annot, blanks, unseen)
        ]
        return covers + typed

    def strikes(self) -> Iterator[tuple[float, ...]]:
        """The straight lines that annotations draw, as x0, y0, x1, y1."""
        for annot in self._others:
            if annot.type[1] not in ("StrikeOut", "Line", "PolyLine", "Ink") or not (
                points := annot.vertices
            ):
                continue
            if any(annot.line_ends or ()):
                continue  # An arrow points at the words that it runs into.
            if annot.type[1] == "StrikeOut":
                quads = np.array(points).reshape(-1, 4, 2)
                strokes = [_middle_line(quad) for quad in quads]
            else:
                strokes = points if annot.type[1] == "Ink" else [points]
            for stroke in filter(None, strokes):
                if sum(dist(*step) for step in pairwise(stroke)) <= WOBBLE * dist(stroke[0], stroke[-1]):
                    # This undoes the very matrix that PyMuPDF gave the vertices, right or wrong.
                    start, end = (pymupdf.Point(stroke[at]) * self._page.rotation_matrix for at in (0, -1))
                    yield (*start, *end)


def _annotations(page: pymupdf.Page) -> Iterator[pymupdf.Annot]:
    """Those of `Page.annots`, which seeks each from the first: seconds, for a page with a thousand."""
    found = first.this if (first := page.first_annot) else None
    while found:
        if mupdf.pdf_annot_type(found) not in (mupdf.PDF_ANNOT_POPUP, mupdf.PDF_ANNOT_UNKNOWN):
            annot = pymupdf.Annot(found)
            annot.parent = page
            yield annot
        found = mupdf.pdf_next_annot(found)


def _is_shown(page: pymupdf.Page, annot: pymupdf.Annot) -> bool:
    if annot.flags & (pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW):
        return False
    layer = mupdf.pdf_dict_gets(mupdf.pdf_annot_obj(annot.this), "OC").m_internal
    return not layer or not mupdf.ll_pdf_is_ocg_hidden(
        mupdf.pdf_specifics(page.parent.this).m_internal, None, "View", layer
    )


def _is_highlighter(annot: pymupdf.Annot) -> bool:
    """Markup editors keep a highlighter's stroke as a broad pen's, and a tinted box as any other box."""
    if annot.type[1] in ("Line", "PolyLine", "Ink"):
        tints = annot.blendmode in TINTING or 0 <= annot.opacity < 1
        return bool(tints and annot.border.get("width", 0) >= BROAD)
    return annot.type[1] in ("Square", "Circle", "Polygon") and annot.blendmode in TINTING


def _middle_line(quad: np.ndarray) -> list[tuple[float, float]]:
    """Between the middles of the two short sides. Editors disagree on the order of the corners."""
    first, *others = quad
    near, *far = sorted(others, key=lambda corner: dist(corner, first))
    return [tuple((first + near) / 2), tuple(np.mean(far, axis=0))]


def _held(box: Box, letters: np.ndarray) -> np.ndarray:
    x, y = (letters[:, :2] + letters[:, 2:]).T / 2
    return np.asarray(letters[(x > box.x0) & (x < box.x1) & (y > box.y0) & (y < box.y1)])


def _covers(annot: pymupdf.Annot, letters: np.ndarray) -> bool:
    box = annotation_box(annot)
    if not len(under := _held(box, letters)):
        return False
    scale = min(2.0, OPACITY_PIXELS / max(box.width, box.height))
    picture = annot.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=pymupdf.csGRAY, alpha=True)
    alpha = np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.width, 2)[..., 1]
    opaque = Pixels(alpha > 245, picture.x, picture.y, scale)
    parts = (opaque.within(Box(*letter)) for letter in under.tolist())
    return any(part.size and part.mean() >= COVERED for part in parts)


def _is_typed_on(annot: pymupdf.Annot, blanks: list[Box], unseen: np.ndarray) -> bool:
    """By its words, since a text box is often much larger than they are."""
    box = annotation_box(annot)
    if not any(map(box.touches, blanks)) and not len(_held(box, unseen)):
        return False
    drawn = pymupdf.DisplayList(mupdf.pdf_new_display_list_from_annot(annot.this))
    words = [Box(*word[:4]) for word in pymupdf.TextPage(drawn.get_textpage(0)).extractWORDS()]
    placed = sum(any(blank.holds(word) for blank in blanks) or len(_held(word, unseen)) > 0 for word in words)
    return 0 < len(words) <= 2 * placed
