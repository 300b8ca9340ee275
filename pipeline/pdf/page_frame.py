"""What writing annotations as PDF source needs, with no page loaded. For helpers only."""

from __future__ import annotations

from codecs import BOM_UTF16_BE
from collections.abc import Iterable
from typing import NamedTuple

from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.model.parts.plans import Matrix


class PageFrame(NamedTuple):
    xref: int
    #: From the page as it is shown to the file's coordinates.
    stored: Matrix
    #: As shown.
    paper: Box


def frame_of(page: mupdf.PdfObj) -> PageFrame:
    paper, turn = mupdf.FzRect(), mupdf.FzMatrix()
    page.pdf_page_obj_transform(paper, turn)
    shown = Matrix(turn.a, turn.b, turn.c, turn.d, turn.e, turn.f)
    return PageFrame(page.pdf_to_num(), shown.inverse(), shown.box(box_of(paper)))


def annotations_of(page: mupdf.PdfObj) -> mupdf.PdfObj:
    """The page's array of them, which is made if it has none."""
    if not page.pdf_dict_gets("Annots").pdf_is_array():
        page.pdf_dict_puts("Annots", page.pdf_get_bound_document().pdf_new_array(8))
    return page.pdf_dict_gets("Annots")


def box_of(rect: mupdf.FzRect) -> Box:
    return Box(rect.x0, rect.y0, rect.x1, rect.y1)


def pdf_text(words: str) -> str:
    """In hexadecimal, where no character has a meaning."""
    data = words.encode() if words.isascii() else BOM_UTF16_BE + words.encode("utf-16-be", "replace")
    return f"<{data.hex()}>"


def pdf_numbers(numbers: Iterable[float], decimals: int = 3) -> str:
    return " ".join([f"{number:.{decimals}f}" for number in numbers])
