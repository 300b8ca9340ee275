"""Which cells of a page are drawn on, by lines or in pictures."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pipeline.model.geometry import Box
from pipeline.model.page import PageContent
from pipeline.pdf.raster import Grey

#: Cells along the page's longer side.
CELLS = 240
#: A rule this long, as a share of the page's side, is of the border or the title block.
FRAME = 0.8
#: Pictures that cover this share of a page, as a scan's or a shaded plot's do, are mostly blank paper.
TILED = 0.5
#: Pixels to a cell, where those pictures are looked into, and how much darker than the paper ink is, of 255.
PIXELS, DARKER = 3, 24
#: The most points at which the lines of a page are sampled.
SAMPLES = 2_000_000


def painted(content: PageContent, draw: Callable[[Box, float], Grey]) -> list[Box]:
    """Where pictures that tile the page have ink, as runs of cells."""
    if not is_tiled(content):
        return []
    cell = max(content.width, content.height) / CELLS
    picture = draw(content.box, PIXELS / cell)
    rows, columns = picture.height // PIXELS, picture.width // PIXELS
    if not (rows and columns):
        return []
    shades = np.frombuffer(picture.shades, np.uint8).reshape(picture.height, picture.width)
    darkest = shades[: rows * PIXELS, : columns * PIXELS].reshape(rows, PIXELS, columns, PIXELS).min((1, 3))
    dark = darkest < np.median(shades[::4, ::4]) - DARKER
    dark &= (dark.mean(axis=0) < FRAME) & (dark.mean(axis=1) < FRAME)[:, None]
    return [
        Box(start * cell, row * cell, end * cell, (row + 1) * cell).grown(-cell / 100)
        for row, start, end in runs_of(dark)
    ]


def runs_of(marks: np.ndarray) -> list[tuple[int, int, int]]:
    """Each as its row, its first cell, and the cell after its last."""
    edges = np.diff(np.pad(marks, ((0, 0), (1, 1))).astype(np.int8))
    (rows, starts), ends = np.nonzero(edges == 1), np.nonzero(edges == -1)[1]
    return list(zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True))


def inked_cells(content: PageContent, cell: float) -> np.ndarray:
    """Lettering is not ink."""
    inked = np.zeros((int(content.height / cell) + 1, int(content.width / cell) + 1), bool)
    if content.painted:
        for run in content.painted:
            inked[cells_of(run, cell)] = True
        for text in content.texts:
            inked[cells_of(text.box, cell)] = False
    elif not is_tiled(content):
        for picture in content.pictures:
            inked[cells_of(picture, cell)] = True
    if content.segments is not None and len(content.segments):
        lines = np.fmin(np.fmax(content.segments / cell, 0), np.array(inked.shape[::-1] * 2) - 1.0)
        steps = (
            np.maximum(np.abs(lines[:, 2] - lines[:, 0]), np.abs(lines[:, 3] - lines[:, 1])).astype(int) + 1
        )
        steps = np.maximum(1, steps // (steps.sum() // SAMPLES + 1))
        which = np.repeat(np.arange(len(lines)), steps)
        along = (np.arange(len(which)) - np.repeat(np.cumsum(steps) - steps, steps) + 0.5) / steps[which]
        x, y = (lines[which, at] + along * (lines[which, at + 2] - lines[which, at]) for at in (0, 1))
        inked[y.astype(int), x.astype(int)] = True
    return inked


def drawing_area(content: PageContent, title_block: Box | None) -> Box:
    """Within the border, and short of a title block that runs along a whole side."""
    width, height = content.width, content.height
    xs = [rule.cx for rule in content.rules if rule.height > FRAME * height]
    ys = [rule.cy for rule in content.rules if rule.width > FRAME * width]
    # So narrow a title block is the foot of a strip, whose rule may be broken or filled.
    if title_block and title_block.x0 > 0.88 * width:
        xs.append(title_block.x0 - 0.005 * width)
    return Box(
        max((x for x in xs if x < 0.08 * width), default=0),
        max((y for y in ys if y < 0.06 * height), default=0),
        min((x for x in xs if x > 0.82 * width), default=width),
        min((y for y in ys if y > 0.85 * height), default=height),
    )


def cells_of(box: Box, cell: float) -> tuple[slice, slice]:
    x0, y0, x1, y1 = (max(0, int(edge / cell)) for edge in box)
    return slice(y0, y1 + 1), slice(x0, x1 + 1)


def is_tiled(content: PageContent) -> bool:
    return sum(picture.area for picture in content.pictures) >= TILED * content.box.area
