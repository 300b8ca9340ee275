"""Which letters leave ink: a letter is seen if the page looks different with it than without it.

That one test covers masks, pictures, clips, transparency and colour. A coarse glance at the whole page clears
most letters, and only the rest are drawn closely, with all that lies under and over them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from pipeline.model.geometry import Box, union
from pipeline.pdf.lettering import prints
from pipeline.pdf.printings import Printer, sharp_edges

#: Of 255: the least change of shade that shows. The palest halftone gives twice as much.
FAINTEST = 10
#: Smaller type is a speck. As a share of the page's longer side: about a point on a full-size sheet.
SMALLEST_TYPE = 0.0004
#: Pixels along the page's longer side, for the glance.
GLANCE_PIXELS = 1300
#: A close look has this many pixels to a letter's height, unless it would pass this many in all.
LETTER_PIXELS, CLOSE_PIXELS = 11, 1_000_000
#: Doubtful letters are drawn together by cell. This many cells lie along the page's longer side.
CELLS = 8
#: In letter heights over the baseline: where a letter or figure is looked for, and where any other sign is.
#: A mask that leaves a sliver of a letter has still hidden it.
LETTER_BAND, SIGN_BAND = (0.15, 0.55), (-0.2, 0.8)
#: The share of a letter's width, at each side, that its neighbour may reach into.
SIDE = 0.2
#: In letter heights: how far a letter's ink reaches from its middle.
HALF_CAPITAL = 0.36
#: Of 255: darker shades all look black. Printer's black is 35, and a screen's is 0.
BLACK = 40
#: A line is tried at so many points, at this many pixels a point, and this many points to each side.
LINE_POINTS, LINE_SCALE, LINE_REACH = 60, 3, 1.5
#: A line stands out when it differs by this much shade from its paper, at this share of those points.
BOLD, UNBROKEN = 100, 0.95

#: A character of `TextPage.extractRAWDICT`.
Char = dict[str, Any]


class Letters:
    """A page's printed characters as arrays, in drawing order."""

    def __init__(self, lines: Sequence[dict[str, Any]]) -> None:
        self.chars: list[Char] = []
        spans, counts = [], []
        for line in lines:
            for span in line["spans"]:
                if prints(span):
                    chars = [char for char in span["chars"] if not char["c"].isspace()]
                    self.chars += chars
                    spans.append(
                        (span["size"], *line["dir"], min(span["color"].to_bytes(4, signed=True)[1:]))
                    )
                    counts.append(len(chars))
        self.size, cos, sin, shade = np.repeat(np.array(spans).reshape(-1, 4), counts, axis=0).T
        #: Such a letter may show only because a picture or close lines darken its paper.
        self.is_pale = shade > 255 - BOLD
        rows = [(*char["origin"], *char["bbox"], char["c"].isalnum()) for char in self.chars]
        x, y, x0, y0, x1, y1, plain = np.array(rows).reshape(-1, 7).T
        width = np.maximum((x0 + x1 - 2 * x) * cos + (y0 + y1 - 2 * y) * sin, 0.2 * self.size)
        low, high = np.where(plain[:, None], LETTER_BAND, SIGN_BAND).T * self.size
        self.is_sign = plain == 0
        side = SIDE * plain * width
        xs = [x + u * cos + v * sin for u in (side, width - side) for v in (low, high)]
        ys = [y + u * sin - v * cos for u in (side, width - side) for v in (low, high)]
        #: Where each one's ink is looked for.
        self.boxes = np.column_stack([np.min(xs, 0), np.min(ys, 0), np.max(xs, 0), np.max(ys, 0)])
        along = np.diff(x) * cos[1:] + np.diff(y) * sin[1:] - width[:-1]
        across = np.diff(y) * cos[1:] - np.diff(x) * sin[1:]
        forward = (along > -width[:-1] / 2) & (along < self.size[1:]) & (np.abs(across) < 0.1 * self.size[1:])
        #: The first letter of each stretch that the pen wrote without a jump.
        self.starts = np.flatnonzero(np.r_[True, ~forward])

    def box(self, at: int) -> Box:
        return Box(*self.boxes[at].tolist())


@sharp_edges()
def hidden_letters(letters: Letters, printer: Printer, covers: Sequence[Box]) -> list[Char]:
    """`covers` are the pictures and broad strokes that may lie over text. The glance draws neither."""
    if not letters.chars:
        return []
    side = max(printer.page.width, printer.page.height)
    specks = ~(letters.size >= SMALLEST_TYPE * side) | ~np.isfinite(letters.boxes).all(axis=1)
    letters.boxes[specks] = 0
    doubtful = np.flatnonzero(_doubtful(letters, printer, covers, GLANCE_PIXELS / side) & ~specks).tolist()
    hidden = np.flatnonzero(specks).tolist()
    if doubtful:
        cells: dict[tuple[float, float], list[int]] = defaultdict(list)
        for at in doubtful:
            box = letters.box(at)
            cells[box.cx * CELLS // side, box.cy * CELLS // side].append(at)
        printed_by = _printed_by(letters, printer, doubtful)
        with printer.no_text():
            for cell in cells.values():
                hidden += _without_ink(letters, printer, {at: printed_by[at] for at in cell}, covers)
    return [letters.chars[at] for at in hidden]


def _doubtful(letters: Letters, printer: Printer, covers: Sequence[Box], scale: float) -> np.ndarray:
    """Letters that show no ink at a glance, or whose ink may be another's or be covered after all."""
    printed = printer.draw(printer.page, scale, printer.plain, rough=True).shades[..., 0]
    with printer.no_text():
        bare = printer.draw(printer.page, scale, printer.plain, rough=True).shades[..., 0]
    last = np.array(printed.shape[::-1] * 2) - 1
    boxes = (letters.boxes * scale).clip(0, last)
    steps = np.array([0.15, 0.5, 0.85])
    columns, rows = (
        (boxes[:, at, None] + steps * (boxes[:, at + 2] - boxes[:, at])[:, None]).astype(int) for at in (0, 1)
    )
    points = rows[:, :, None], columns[:, None, :]
    inked = np.asarray(_differ(printed[points], bare[points]).any(axis=(1, 2)))
    # A full stop is too small for the glance. It shows if the letters on each side of it do.
    carried = letters.is_sign.copy()
    carried[letters.starts] = False
    before = inked[np.maximum.accumulate(np.where(carried, 0, np.arange(len(inked))))]
    inked |= carried & before & np.r_[inked[1:] | letters.is_sign[1:], True]
    # A stretch is boxed by its letters' middles, since the boxes of signs reach the next line's.
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    layers = np.zeros(printed.shape, np.uint16)
    reach = (HALF_CAPITAL * scale * letters.size)[:, None]
    lows = np.minimum.reduceat(np.maximum(middles - reach, 0), letters.starts)
    highs = np.maximum.reduceat(middles + reach, letters.starts)
    for x0, y0, x1, y1 in np.nan_to_num(np.hstack([lows, highs + 1])).clip(0, last + 1).astype(int).tolist():
        layers[y0:y1, x0:x1] += 1
    for cover in covers:
        x0, y0, x1, y1 = (int(edge * scale) for edge in cover.within(printer.page))
        layers[y0 : max(0, y1 + 1), x0 : max(0, x1 + 1)] += 1
    return np.asarray(~inked | (layers[points] > 1).any(axis=(1, 2)))


def _printed_by(letters: Letters, printer: Printer, wanted: list[int]) -> dict[int, tuple[int, ...]]:
    """Each wanted letter's printings. Retyped text often has the very origin of the old, so order decides."""
    here: dict[tuple[float, float], list[int]] = {letters.chars[at]["origin"]: [] for at in wanted}
    printings: dict[tuple[float, float], list[int]] = {origin: [] for origin in here}
    for at, char in enumerate(letters.chars):
        if char["origin"] in here:
            here[char["origin"]].append(at)
    for number, printing in enumerate(printer.printings):
        for span in printing.spans:
            for code, _, origin, _ in span["chars"]:
                if origin in here and code != ord(" "):
                    printings[origin].append(number)
    found: dict[int, tuple[int, ...]] = {}
    for origin, ats in here.items():
        numbers = tuple(printings[origin])
        for place, at in enumerate(ats):
            found[at] = numbers[place : place + 1] if len(ats) == len(numbers) else numbers
    for at in wanted:
        # The second letter of a ligature has no origin of its own.
        found[at] = found[at] or found.get(at - 1, ())
    return found


def _without_ink(
    letters: Letters, printer: Printer, cell: dict[int, tuple[int, ...]], covers: Sequence[Box]
) -> Iterator[int]:
    boxes = {at: letters.box(at) for at, numbers in cell.items() if numbers}
    area = union(boxes.values()).grown(1).within(printer.page) if boxes else Box(0, 0, 0, 0)
    if area.width <= 0 or area.height <= 0:
        return
    scale = min(LETTER_PIXELS / float(letters.size[list(boxes)].min()), sqrt(CLOSE_PIXELS / area.area))
    # Thin lines and pictures beneath take most of the time, and dark letters on pale paper need neither.
    plain = not letters.is_pale[list(boxes)].any() and not any(
        cover.touches(box) for cover in filter(area.touches, covers) for box in boxes.values()
    )
    draw = partial(printer.draw, area, scale, printer.plain, colour=True)
    bare = draw() if plain else None
    if bare is None or any((bare.within(box) < BOLD).all() for box in boxes.values()):
        draw = partial(printer.draw, area, scale, printer.part(area.grown(2 / scale)), colour=True)
        bare = draw()
    groups: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for at in boxes:
        groups[cell[at]].append(at)
    for batch in _apart(
        {numbers: union(boxes[at] for at in ats) for numbers, ats in groups.items()}, printer
    ):
        with printer.only([number for numbers in batch for number in numbers]):
            printed = draw()
        for at in (at for numbers in batch for at in groups[numbers]):
            if not _differ(printed.within(boxes[at]), bare.within(boxes[at])).any():
                yield at


def _differ(shades: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.asarray(
        np.abs(np.maximum(shades, BLACK).astype(np.int16) - np.maximum(others, BLACK)) >= FAINTEST
    )


def _apart(places: dict[tuple[int, ...], Box], printer: Printer) -> list[list[tuple[int, ...]]]:
    """Batches of printings that can be drawn together, since none reaches where another is tried."""
    reach = {
        numbers: union(Box(*span["bbox"]) for n in numbers for span in printer.printings[n].spans)
        for numbers in places
    }
    batches: list[list[tuple[int, ...]]] = []
    for one, place in places.items():
        for batch in batches:
            if not any(reach[other].touches(place) or reach[one].touches(places[other]) for other in batch):
                batch.append(one)
                break
        else:
            batches.append([one])
    return batches


def line_shows(printer: Printer, line: tuple[float, ...]) -> bool:
    """Whether the line x0, y0, x1, y1 stands out all along. A halftone or a masked line does not."""
    start, end = np.reshape(line, (2, 2))
    around = Box(*np.minimum(start, end).tolist(), *np.maximum(start, end).tolist()).grown(2 * LINE_REACH)
    with printer.no_text(), sharp_edges():
        pixels = printer.draw(around, min(LINE_SCALE, sqrt(CLOSE_PIXELS / around.area)))
    points = np.linspace(start, end, LINE_POINTS + 2)[1:-1].tolist()
    windows = (pixels.within(Box(x, y, x, y).grown(LINE_REACH)) for x, y in points)
    return sum(int(np.ptp(window)) >= BOLD for window in windows if window.size) >= UNBROKEN * LINE_POINTS
