"""Lays two issues of a sheet over each other. Runs inside a helper process."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pymupdf
from PIL import Image

from pipeline.model.geometry import Box, Cloud, Placement
from pipeline.model.sheet import Sheet
from pipeline.pdf.clouds import page_clouds
from pipeline.pdf.content import page_content
from pipeline.pdf.documents import open_page
from pipeline.pdf.reduced import pixels_of
from pipeline.pdf.render import no_hairlines
from pipeline.pdf.rotation import rotation_matrix
from pipeline.pdf.tiles import interpreted

#: Orange and blue differ in lightness too, and stay apart in each common kind of colour blindness.
OLD_ONLY, NEW_ONLY, BOTH = (230, 115, 0), (0, 70, 200), (125, 125, 125)
#: Pale lines that changed are strengthened by this much.
EMPHASIS = 1.6
#: A page with no text of its own is a scan when pictures cover this share of it.
SCANNED = 0.5
#: A revision mark has at most this many characters.
MARK_LENGTH = 2


class SheetIssue(NamedTuple):
    """One issue of a sheet."""

    sheet: Sheet
    page: Box
    clouds: Sequence[Cloud]
    #: Those that hold a number or a letter.
    triangles: Sequence[Box]
    scanned: bool
    #: Grey pixels of the page when placed so, at this scale, in a picture of this height and width.
    draw: Callable[[Placement, float, tuple[int, int]], np.ndarray]


def render_overlay(
    old: tuple[Path, int], new: tuple[Path, int], placement: Placement, box: Box, scale: float
) -> bytes | None:
    """A PNG of both pages within `box` of the new one, or None where that lies off it."""
    (_, before), (_, after) = interpreted(*old), interpreted(*new)
    box = box.within(Box(*after.rect))
    if box.width <= 0 or box.height <= 0:
        return None
    x0, y0, x1, y1 = (pymupdf.Rect(*box) * scale).irect
    window = scale, (y1 - y0, x1 - x0), (x0, y0)
    pixels = two_colours(grey(before, placement, *window), grey(after, Placement(), *window))
    png = BytesIO()
    Image.fromarray(pixels).save(png, "PNG", compress_level=1)
    return png.getvalue()


def open_issue(path: Path, sheet: Sheet) -> SheetIssue:
    page = open_page(path, sheet.ref.page)
    box = Box(*page.rect)
    pictured = sum(
        (pymupdf.Rect(i["bbox"]) * rotation_matrix(page) & page.rect).get_area()
        for i in page.get_image_info()
    )
    short = [text.box for text in sheet.texts if len(text.text) <= MARK_LENGTH]
    triangles = (shape.box for shape in page_content(page).shapes if shape.outline == "triangle")
    marks = [triangle for triangle in triangles if any(map(triangle.holds, short))]
    return SheetIssue(
        sheet,
        box,
        page_clouds(page, marks),
        triangles=marks,
        scanned=sheet.text_source != "text" and pictured > SCANNED * box.area,
        draw=partial(grey, page.get_displaylist()),
    )


def grey(
    shown: pymupdf.DisplayList,
    placement: Placement,
    scale: float,
    shape: tuple[int, int],
    corner: tuple[int, int] = (0, 0),
) -> np.ndarray:
    """Pixels of the placed page from `corner` on, white where the page does not reach."""
    (x, y), (height, width) = corner, shape
    zoom = placement.scale * scale
    matrix = pymupdf.Matrix(zoom, 0, 0, zoom, placement.dx * scale - x, placement.dy * scale - y)
    clip = pymupdf.Rect(0, 0, width, height) * ~matrix & shown.rect
    picture = pymupdf.Pixmap(pymupdf.csGRAY, pymupdf.IRect(0, 0, width, height), False)
    picture.clear_with(255)
    if not clip.is_empty:
        with no_hairlines():
            part = pixels_of(shown, matrix, clip, pymupdf.csGRAY)
        picture.copy(part, part.irect)
    return np.frombuffer(picture.samples, np.uint8).reshape(shape)


def two_colours(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    before, after = 1 - old / np.float32(255), 1 - new / np.float32(255)
    both = np.minimum(before, after)
    inks = np.stack([(before - both) * EMPHASIS, (after - both) * EMPHASIS, both], axis=-1).clip(0, 1)
    absorbed = inks @ (255 - np.array([OLD_ONLY, NEW_ONLY, BOTH], np.float32))
    coloured: np.ndarray = (255 - absorbed).clip(0, 255).astype(np.uint8)
    return coloured
