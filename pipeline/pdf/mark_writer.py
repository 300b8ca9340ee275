"""Writes findings' annotations, each with its appearance. Runs inside a helper process.

They are written as PDF source. PyMuPDF would load the page, and draw each one again at every change.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import atan2, degrees

import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box, bounds
from pipeline.model.layout import Nearby
from pipeline.pdf.mark_names import MarkName
from pipeline.pdf.marks import AUTHOR, Colour, Mark
from pipeline.pdf.page_frame import annotations_of, frame_of, pdf_numbers, pdf_text

#: Points.
BORDER = 1.5
LABEL_SIZE = 8
#: How far a line of text's baseline lies under its top, in letter sizes.
ASCENT = 0.9
LINE_OPACITY, LABEL_OPACITY, STAMP_OPACITY = 0.7, 0.85, 0.6
STAMP = "SUPERSEDED"
STAMP_COLOUR = (0.8, 0, 0)
#: The stamp's lettering, as a share of the page's shorter side.
STAMP_SIZE = 0.1
HELVETICA = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"


def add_font(pdf: mupdf.PdfDocument) -> int:
    return int(pdf.pdf_add_object(pymupdf.JM_pdf_obj_from_str(pdf, HELVETICA)).pdf_to_num())


class MarkWriter:
    """For one page. `layer` and `font` are object numbers. All boxes are as the page is shown."""

    def __init__(self, pdf: mupdf.PdfDocument, page: mupdf.PdfObj, layer: int, font: int) -> None:
        self._pdf, self._layer, self._font = pdf, layer, font
        self._listed = annotations_of(page)
        self.frame = frame_of(page)
        #: The page's own units to a point. An editor takes a pen's width and a letter's size in those.
        self._unit = self.frame.stored.scale

    def mark_all(self, marks: Sequence[Mark], lettering: Sequence[Box]) -> None:
        """A label never hides words or another mark. Where there is no room it is left out."""
        squares = [self._mark(mark) for mark in marks]
        taken = [*lettering, *(mark.box for mark in marks)]
        hidden, labels = Nearby(taken, taken, self.frame.paper), list[Box]()
        for mark, square in zip(marks, squares, strict=True):
            for place in _label_places(mark) if mark.label else ():
                if (
                    self.frame.paper.contains(place)
                    and not hidden(place)
                    and not any(map(place.touches, labels))
                ):
                    self._label(mark, place, square)
                    labels.append(place)
                    break

    def stamp(self, name: MarkName) -> None:
        """Across the middle of the page, and faint enough to read the drawing through."""
        paper = self.frame.paper
        size = STAMP_SIZE * min(paper.width, paper.height)
        box = Box(paper.x0, paper.cy - size * 0.7, paper.x1, paper.cy + size * 0.7)
        entries, drawing = self._lettered(STAMP, box, size, STAMP_COLOUR)
        self._add(name, "This page is superseded, and was not checked.", box, entries, drawing, STAMP_OPACITY)

    def _mark(self, mark: Mark) -> int:
        """Returns the object number of its rectangle."""
        colour = pdf_numbers(mark.colour)
        pen, style = f"{BORDER} w {colour} RG", f"/C[{colour}]/BS<</W {BORDER * self._unit:f}/S/S>>"
        inset = pdf_numbers([self._unit] * 4)
        entries = f"/Subtype/Square{style}/RD[{inset}]/Contents{pdf_text(mark.comment)}"
        square = self._add(mark.name, mark.subject, mark.box.grown(1), entries, f"{pen} {_path(mark.box)} S")
        if mark.line:
            corners = pdf_numbers(chain.from_iterable(self.frame.stored.point(*at) for at in mark.line))
            entries = f"/Subtype/PolyLine{style}/Vertices[{corners}]/Contents{pdf_text(mark.measures)}"
            first, *rest = map(pdf_numbers, mark.line)
            drawing = f"{pen} {first} m {' l '.join(rest)} l S"
            box = bounds(mark.line).grown(BORDER)
            self._add(mark.name.of("measured"), mark.subject, box, entries, drawing, LINE_OPACITY)
        return square

    def _label(self, mark: Mark, place: Box, square: int) -> None:
        entries, drawing = self._lettered(mark.label, place, LABEL_SIZE, mark.colour)
        # As a group, an editor lists the two once, and moves or deletes them together.
        entries += f"/C[1 1 1]/IRT {square} 0 R/RT/Group"
        drawing = f"1 g {_path(place)} f {drawing}"
        self._add(mark.name.of("label"), mark.subject, place, entries, drawing, LABEL_OPACITY)

    def _lettered(self, words: str, box: Box, size: float, colour: Colour) -> tuple[str, str]:
        """The entries and the drawing of one upright line, centred in the box."""
        ink, turn = pdf_numbers(colour), round(degrees(atan2(self.frame.stored.b, self.frame.stored.a))) % 360
        entries = (
            f"/Subtype/FreeText/Contents{pdf_text(words)}/DA({ink} rg /Helv {size * self._unit:f} Tf)"
            f"/Q 1/Rotate {turn}/BS<</W 0>>/RD[0 0 0 0]"
        )
        start = pdf_numbers((box.cx - size * _length(words) / 2, box.y0 + size * ASCENT))
        letters = words.encode("cp1252", "replace").hex()
        return entries, f"BT {ink} rg /Helv {size:f} Tf 1 0 0 -1 {start} Tm <{letters}> Tj ET"

    def _add(
        self, name: MarkName, subject: str, box: Box, entries: str, drawing: str, opacity: float = 1
    ) -> int:
        pdf, rect = self._pdf, pdf_numbers(self.frame.stored.box(box))
        resources = f"/ExtGState<</H<</CA {opacity}/ca {opacity}>>>>/Font<</Helv {self._font} 0 R>>"
        form = f"<</Type/XObject/Subtype/Form/BBox[{rect}]/Resources<<{resources}>>>>"
        content = f"/H gs {pdf_numbers(self.frame.stored, 6)} cm {drawing}".encode()
        appearance = pdf.pdf_add_stream(
            mupdf.fz_new_buffer_from_copied_data(content), pymupdf.JM_pdf_obj_from_str(pdf, form), 0
        )
        source = (
            f"<</Type/Annot{entries}/Rect[{rect}]/CA {opacity}/F {pymupdf.PDF_ANNOT_IS_PRINT}"
            f"/NM{pdf_text(str(name))}/T{pdf_text(AUTHOR)}/Subj{pdf_text(subject)}"
            f"/P {self.frame.xref} 0 R/OC {self._layer} 0 R/AP<</N {appearance.pdf_to_num()} 0 R>>>>"
        )
        added = pdf.pdf_add_object(pymupdf.JM_pdf_obj_from_str(pdf, source))
        self._listed.pdf_array_push(added)
        return int(added.pdf_to_num())


def _path(box: Box) -> str:
    return f"{pdf_numbers((box.x0, box.y0, box.width, box.height))} re"


@lru_cache(maxsize=1024)
def _length(words: str) -> float:
    """In letter sizes."""
    return float(pymupdf.get_text_length(words, fontsize=1))


def _label_places(mark: Mark) -> list[Box]:
    """Above, below, left and right of the mark."""
    width, height = LABEL_SIZE * (_length(mark.label) + 0.5), LABEL_SIZE * 1.2
    box = mark.box.grown(BORDER)
    level = box.cy - height / 2
    corners = [(box.x0, box.y0 - height), (box.x0, box.y1), (box.x0 - width, level), (box.x1, level)]
    return [Box(x, y, x + width, y + height) for x, y in corners]
