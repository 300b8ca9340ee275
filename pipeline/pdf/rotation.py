"""From a page as it is stored to the page as it is shown."""

import pymupdf

from pipeline.model.geometry import Box


def rotation_matrix(page: pymupdf.Page) -> pymupdf.Matrix:
    """For paths, words and pictures. PyMuPDF's own ignores `UserUnit`, and a crop box that overhangs."""
    width, height = page.rect.width, page.rect.height
    turns = {90: (0, 1, -1, 0, width, 0), 180: (-1, 0, 0, -1, width, height), 270: (0, -1, 1, 0, 0, height)}
    return pymupdf.Matrix(*turns.get(page.rotation, (1, 0, 0, 1, 0, 0)))


def rotation_terms(page: pymupdf.Page) -> tuple[float, ...]:
    turn = rotation_matrix(page)
    return turn.a, turn.b, turn.c, turn.d, turn.e, turn.f


def annotation_box(annot: pymupdf.Annot) -> Box:
    """As shown."""
    box = pymupdf.mupdf.pdf_bound_annot(annot.this)
    return Box(*(round(edge, 2) for edge in (box.x0, box.y0, box.x1, box.y1)))
