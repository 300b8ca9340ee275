"""Turns parts of a page into pixels. Runs inside a helper process."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pymupdf

from pipeline.model.geometry import Box
from pipeline.pdf.decoded_images import PageImages, fineness_for
from pipeline.pdf.documents import open_page, open_page_apart
from pipeline.pdf.pictures import COARSEST
from pipeline.pdf.raster import Grey, Raster, Shot
from pipeline.pdf.reduced import pixels_of

#: Pixels.
THINNEST = 0.8


def page_box(path: Path, page: int) -> Box:
    return Box(*open_page(path, page).rect)


def render(path: Path, page: int, shots: Sequence[Shot]) -> list[Raster]:
    """The page's content is interpreted once, however many shots are taken of it."""
    display_list = open_page(path, page).get_displaylist()
    return [_take(display_list, shot.within(Box(*display_list.rect))) for shot in shots]


def render_for_a_model(path: Path, page: int, shots: Sequence[Shot]) -> list[Raster]:
    """It is shown whole views at a small scale, where the thinnest lines would vanish.

    A shot always gives the same pixels, since kept answers are found by them.
    """

    @cache
    def interpreted(fineness: float) -> tuple[pymupdf.DisplayList, PageImages]:
        shown = open_page_apart(path, page, fineness).get_displaylist()
        return shown, PageImages(shown, fineness)

    whole = Box(*open_page_apart(path, page, COARSEST).rect)
    rasters = []
    with no_hairlines():
        for shot in (each.within(whole) for each in shots):
            shown, images = interpreted(fineness_for(shot.scale))
            images.settle(shot)
            rasters.append(_take(shown, shot))
    return rasters


def _take(display_list: pymupdf.DisplayList, shot: Shot) -> Raster:
    matrix = pymupdf.Matrix(shot.scale, shot.scale)
    pixels = pixels_of(display_list, matrix, pymupdf.Rect(*shot.box), pymupdf.csRGB)
    return Raster(pixels.x, pixels.y, pixels.width, pixels.height, shot.scale, pixels.samples)


@contextmanager
def no_hairlines() -> Iterator[None]:
    """A line much thinner than a pixel is too pale to be noticed."""
    pymupdf.TOOLS.set_graphics_min_line_width(THINNEST)
    try:
        yield
    finally:
        pymupdf.TOOLS.set_graphics_min_line_width(0)


def render_grey(shown: pymupdf.DisplayList, box: Box, scale: float) -> Grey:
    pixels = pixels_of(shown, pymupdf.Matrix(scale, scale), pymupdf.Rect(*box), pymupdf.csGRAY)
    covered = Box(*(edge / scale for edge in pixels.irect))
    return Grey(covered, pixels.width, pixels.height, scale, pixels.samples)
