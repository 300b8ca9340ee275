"""Finds figures whose font says that they are other figures, by comparing their shapes with standard ones."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_letters
from typing import Any

import numpy as np
import pymupdf
from pymupdf import mupdf

from pipeline.pdf.printings import Printing

DIGITS = "0123456789"
#: Sans, serif and typewriter faces that MuPDF carries, light and bold.
STANDARD_FACES = ("helv", "hebo", "heit", "tiro", "tibo", "cour", "cobo")
#: Pixels: the type size at which a figure is drawn, and the grid on which it is compared.
DRAWN_SIZE, GRID = 48, (12, 8)
SIDE = 2 * DRAWN_SIZE
#: Correlations: a figure must be this like another, and this much less like the one that it is called.
ALIKE, ALIKE_IF_NO_DIGIT, MARGIN = 0.75, 0.9, 0.25
#: The names under which a figure is looked for. Bars and specks have no shape once they fill the grid.
TRIED = frozenset(DIGITS + ascii_letters + "#$%&*+<=>?@") - frozenset("Iijl")

_AS_IT_IS = mupdf.FzMatrix()
#: Mirrored, and upright.
_PLACES = [mupdf.FzMatrix(DRAWN_SIZE, 0, 0, up * DRAWN_SIZE, DRAWN_SIZE / 2, DRAWN_SIZE) for up in (1, -1)]


def misnamed_digits(printings: list[Printing]) -> set[tuple[float, float]]:
    """The origins of the figures that show one digit and are extracted as another, or as no digit."""
    fonts: dict[tuple[int, bool], tuple[Any, list[Any]]] = {}
    for printing in printings:
        for span, traced in zip(_spans(printing), printing.spans, strict=False):
            font, shape = span.font, span.trm
            upright = printing.mirrored != (shape.a * shape.d < shape.b * shape.c)
            fonts.setdefault((int(font.this), upright), (font, []))[1].extend(traced["chars"])
    origins = set()
    for (_, upright), (font, chars) in fonts.items():
        if wrong := _misnamed(font, upright, {char[:2] for char in chars}):
            origins |= {char[2] for char in chars if char[:2] in wrong}
    return origins


def _misnamed(font: Any, upright: bool, used: set[tuple[int, int]]) -> set[tuple[int, int]]:
    """Of the font's character codes, each with its glyph. A letter can only be a digit that has no name."""
    codes = {code for code, _ in used}
    unnamed = "".join(digit for digit in DIGITS if ord(digit) not in codes)
    wrong = set()
    for code, glyph in used:
        name = chr(code) if 0 < code < 128 else ""
        others, alike = (DIGITS, ALIKE) if name.isdigit() else (unnamed, ALIKE_IF_NO_DIGIT)
        if glyph >= 0 and others and name in TRIED:
            shape = _shape(font, glyph, upright)
            best = _likeness(shape, others)
            if best >= alike and best >= _likeness(shape, name) + MARGIN:
                wrong.add((code, glyph))
    return wrong


def _spans(printing: Printing) -> Iterator[Any]:
    span = printing.head
    while span:
        yield span
        span = span.next


def _likeness(shape: np.ndarray, names: str) -> float:
    """To the figure that it is most like."""
    return float((_all_standards(names) @ shape).max())


@lru_cache(maxsize=128)
def _all_standards(names: str) -> np.ndarray:
    return np.vstack([_standards(name) for name in names])


@cache
def _standards(name: str) -> np.ndarray:
    return np.array([_shape(font.this.m_internal, font.has_glyph(ord(name)), True) for font in _faces()])


@cache
def _faces() -> list[pymupdf.Font]:
    return [pymupdf.Font(name) for name in STANDARD_FACES]


def _shape(font: Any, glyph: int, upright: bool) -> np.ndarray:
    """The glyph stretched over the grid, as a vector of length 1. All zeros where it draws nothing."""
    # With no colours, a pixmap holds only how much of each pixel is covered.
    picture = mupdf.fz_new_pixmap(mupdf.FzColorspace(), SIDE, SIDE, mupdf.FzSeparations(), 1)
    mupdf.fz_clear_pixmap(picture)
    text, device = mupdf.FzText(), mupdf.fz_new_draw_device(_AS_IT_IS, picture)
    mupdf.ll_fz_show_glyph(text.m_internal, font, _PLACES[upright].internal(), glyph, 0, 0, 0, 0, 0)
    mupdf.fz_fill_text(device, text, _AS_IT_IS, mupdf.fz_device_gray(), (0,), 1, mupdf.FzColorParams())
    mupdf.fz_close_device(device)
    return _on_grid(bytes(picture.fz_pixmap_samples_memoryview()))


@lru_cache(maxsize=512)
def _on_grid(coverage: bytes) -> np.ndarray:
    """A set's pages use the same few faces, though each file has its own copy of them."""
    ink = np.frombuffer(coverage, np.uint8).reshape(SIDE, SIDE)
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return np.zeros(GRID[0] * GRID[1])
    inked = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    cells = (_blur(GRID[0], inked.shape[0]) @ inked @ _blur(GRID[1], inked.shape[1]).T).ravel()
    cells -= cells.mean()
    return np.asarray(cells / (np.linalg.norm(cells) or 1))


@lru_cache(maxsize=4 * DRAWN_SIZE)
def _blur(cells: int, pixels: int) -> np.ndarray:
    """How much each pixel counts in each cell. Blurring lets a thin pen and a bold face compare."""
    at = (np.arange(pixels) + 0.5) * cells / pixels
    return np.asarray(np.exp(-((at - np.arange(cells)[:, None] - 0.5) ** 2)))
