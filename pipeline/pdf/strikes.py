"""Text that is struck through or crossed out. A strike starts and ends with its words; other lines go on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from math import cos, radians, sin

import numpy as np

from pipeline.model.geometry import Box, union
from pipeline.model.page import Segments, Text
from pipeline.pdf.strokes import box_around, extents

# Distances are in letter heights.
#: Where a strike runs, from the top of a line's box. The baseline is at 0.8, and capitals start at 0.1.
THROUGH = (0.28, 0.66)
#: How far a strike may overshoot its words, and a cross its block.
OVERSHOOT, CROSS_OVERSHOOT = 1.5, 2.5
#: The shortest strike. A dash, a fraction's bar and the stroke of a symbol are shorter.
SHORTEST = 1.0
#: A line that starts again within this distance is dashed, and one that is met this closely is a leader.
DASH_GAP, MEETS = 1.5, 0.12
#: How far the rules of a table's row may lie from a line that strikes the row.
ROW_REACH = 2.5
#: The steepest that a strike by hand runs across its line.
SLANT = 0.08
#: A stroke of several pieces that is at most this many times as long as its chord is one line.
STRAIGHT = 1.03
#: The share of a word that a strike must run through.
MOST_OF_WORD = 0.7
#: A cross inside a frame is a shaft or an opening, unless it holds a note of this many letters.
NOTE_LETTERS = 40
#: A larger cross, as a share of the page, voids the sheet, which still has to be named.
LARGEST_CROSS = 0.25

#: Whether the line x0, y0, x1, y1 stands out all along.
Shows = Callable[[tuple[float, ...]], bool]


def unstruck(texts: list[Text], segments: Segments, marked: Segments, page: Box, shows: Shows) -> list[Text]:
    """`segments` are the page's own lines, and `marked` those that annotations add."""
    if not texts or not len(segments) + len(marked):
        return texts
    every = np.vstack([marked, _straightened(segments)])
    long = np.maximum(*extents(every)) >= SHORTEST * min(text.size for text in texts)
    long[: len(marked)] = True
    struck: dict[int, set[int]] = defaultdict(set)
    for angle in {text.angle for text in texts}:
        level = {at: _unslanted(text) for at, text in enumerate(texts) if text.angle == angle}
        for at, word in _Frame(angle, level, every, long, len(marked), shows).struck_words():
            struck[at].add(word)
    crossed = set(_crossed_out(texts, every.compress(long, axis=0), segments, marked, page, shows))
    kept = (
        _without(text, struck[at]) if at in struck else text
        for at, text in enumerate(texts)
        if at not in crossed
    )
    return [text for text in kept if text]


class _Frame:
    """The lines of text that run one way, and the page's linework, turned so that they are level."""

    def __init__(
        self, angle: int, texts: dict[int, Text], every: Segments, long: np.ndarray, marked: int, shows: Shows
    ) -> None:
        self.angle, self.texts, self.every, self.marked, self.shows = angle, texts, every, marked, shows
        self.boxes = {at: text.box.upright(text.angle) for at, text in texts.items()}
        lines = _upright(every.compress(long, axis=0), angle)
        (level,) = (np.abs(lines[:, 3] - lines[:, 1]) <= SLANT * np.abs(lines[:, 2] - lines[:, 0])).nonzero()
        level = level[np.argsort(lines[level, 1] + lines[level, 3])]
        self.y = (lines[level, 1] + lines[level, 3]) / 2
        ends = lines[level, 0], lines[level, 2]
        self.left, self.right = np.minimum(*ends), np.maximum(*ends)
        self.numbers = np.flatnonzero(long)[level]

    def struck_words(self) -> Iterator[tuple[int, int]]:
        crossing: dict[int, list[int]] = defaultdict(list)
        _, y0, _, y1 = np.array(list(self.boxes.values())).T
        firsts, lasts = (np.searchsorted(self.y, y0 + share * (y1 - y0)).tolist() for share in THROUGH)
        for (at, box), first, last in zip(self.boxes.items(), firsts, lasts, strict=True):
            if first < last:
                shared = np.minimum(self.right[first:last], box.x1) - np.maximum(
                    self.left[first:last], box.x0
                )
                for line in np.flatnonzero(
                    shared >= min(SHORTEST * box.height, MOST_OF_WORD * box.width)
                ).tolist():
                    crossing[first + line].append(at)
        lines = {line: self._words_on(self._span(line), ats) for line, ats in crossing.items()}
        blocks = {line: union(words.values()) for line, words in lines.items() if words}
        self._worded = self.y[list(blocks)]
        # Strikes that go word by word would pass for the dashes of one line.
        exact = [
            self._span(line)
            for line, block in blocks.items()
            if max(abs(self.left[line] - block.x0), abs(self.right[line] - block.x1)) < MEETS * block.height
        ]
        for line in blocks:
            if self._is_strike(line, list(lines[line].values()), len(crossing[line]), exact):
                yield from lines[line]

    def _span(self, line: int) -> Box:
        return Box(float(self.left[line]), float(self.y[line]), float(self.right[line]), float(self.y[line]))

    @cached_property
    def _heights(self) -> tuple[np.ndarray, np.ndarray]:
        _, y0, _, y1 = _upright(self.every, self.angle).T
        return np.minimum(y0, y1), np.maximum(y0, y1)

    def _near(self, box: Box) -> Segments:
        top, bottom = self._heights
        band = np.flatnonzero((top <= box.y1) & (bottom >= box.y0))
        return _near(_upright(self.every[band], self.angle), box)

    def _words_on(self, span: Box, ats: list[int]) -> dict[tuple[int, int], Box]:
        return {
            (at, number): box
            for at in ats
            for number, word in enumerate(self.texts[at].words())
            if (box := word.box.upright(self.texts[at].angle)).x_overlap(span) >= MOST_OF_WORD * box.width
        }

    def _is_strike(self, line: int, words: list[Box], cells: int, exact: list[Box]) -> bool:
        span = self._span(line)
        block, size = union(words), words[0].height
        if block.width < SHORTEST * size:
            return False
        fitted = max(block.x0 - span.x0, span.x1 - block.x1) <= OVERSHOOT * size
        if self.numbers[line] < self.marked:
            return fitted or span.width < 2 * block.width
        alone = fitted and self._stands_alone(line, span, size, exact if span in exact else [])
        if not alone and not (cells > 1 and self._in_row(span, words)):
            return False
        # A label's opaque background hides the line that it sits on.
        x0, y0, x1, y1 = _upright(self.every[[self.numbers[line]]], self.angle)[0].tolist()
        ends = [(x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)) for x in block.within(span.grown(0, size))[::2]]
        return self.shows(tuple(_upright(np.reshape(ends, (1, 4)), -self.angle % 360)[0].tolist()))

    def _stands_alone(self, line: int, span: Box, size: float, fellows: list[Box]) -> bool:
        """No dash follows it, and no tick, arrowhead, leader or outline meets either end."""
        ends = _upright(self.every[[self.numbers[line]]], self.angle).reshape(2, 2)
        others = self._near(span.grown(DASH_GAP * size, size))
        for fellow in fellows:
            others = others[~np.isclose(np.sort(others[:, ::2]), fellow[::2]).all(axis=1)]
        level = (np.abs(others[:, 1::2] - span.y0) < THROUGH[0] * size).all(axis=1)
        inside = (np.abs(others[:, ::2] - span.cx) < span.width / 2 + MEETS * size).all(axis=1)
        (x0, y0), (x1, y1) = ends
        extended = y0 + (others[:, ::2] - x0) * (y1 - y0) / (x1 - x0)
        in_line = (np.abs(others[:, 1::2] - extended) < MEETS * size).all(axis=1)
        if (in_line & ~inside).any():
            return False
        # A second strike, or a letter's own strokes, lie within its length.
        within = (np.abs(others[:, ::2] - span.cx) < span.width / 2 - MEETS * size).all(axis=1)
        return not any(_meets(others[~(level & inside) & ~within], end, MEETS * size) for end in ends)

    def _in_row(self, span: Box, words: list[Box]) -> bool:
        """It runs along the middle of a table's row. Hatching and tiles have more lines, and cross words."""
        block, size = union(words), words[0].height
        x0, y0, x1, y1 = self._near(span.grown(size, 2 * ROW_REACH * size)).T
        (left, right), (top, bottom) = np.sort([x0, x1], axis=0), np.sort([y0, y1], axis=0)
        level, beyond = bottom - top < MEETS * size, (left < span.x0 - size) | (right > span.x1 + size)
        own = level & (np.abs(top - span.y0) < THROUGH[0] * size)
        rules = level & ~own & (right > block.x0) & (left < block.x1)
        above, below = rules & (top < span.y0), rules & (top > span.y0)
        if (own & beyond).any() or not above.any() or not below.any():
            return False
        row = Box(span.x0, float(top[above].max()), span.x1, float(top[below].min()))
        if row.height > 2 * ROW_REACH * size or not row.grown(MEETS * size).contains(
            block.grown(-size, -MEETS * size)
        ):
            return False
        reach = 2 * MEETS * size
        # In a pattern the lines go on at one pitch, and not only where there are words.
        bare = top[rules & (np.abs(top[:, None] - self._worded).min(axis=1) > MEETS * size)]
        if all((np.abs(bare - (2 * edge - span.y0)) < reach).any() for edge in (row.y0, row.y1)):
            return False
        columns = left[(right - left < MEETS * size) & (top < row.y0 + reach) & (bottom > row.y1 - reach)]
        if any(((columns > word.x0 + reach) & (columns < word.x1 - reach)).any() for word in words):
            return False
        # Most of the cells that it passes through have words.
        between = np.unique(columns[(columns > block.x0) & (columns < block.x1)].round())
        cells = len(set(np.searchsorted(between, [word.cx for word in words]).tolist()))
        ends = np.abs(columns[:, None] - (span.x0, span.x1)) < OVERSHOOT * size
        stops = ends.any(axis=0) | (np.abs(np.subtract(block[::2], span[::2])) < OVERSHOOT * size)
        return cells > 1 and 2 * cells > len(between) and bool(stops.all())


def _upright(segments: Segments, angle: int) -> Segments:
    """As `Box.upright` turns, and by any other angle."""
    if angle % 90:
        along, up = cos(radians(angle)), sin(radians(angle))
        return np.asarray(segments.reshape(-1, 2) @ np.array([(along, up), (-up, along)])).reshape(-1, 4)
    order, signs = {
        0: ((0, 1), (1, 1)),
        90: ((1, 0), (-1, 1)),
        180: ((0, 1), (-1, -1)),
        270: ((1, 0), (1, -1)),
    }[angle]
    return np.asarray(segments[:, [*order, order[0] + 2, order[1] + 2]] * (signs * 2)) if angle else segments


def _unslanted(text: Text) -> Text:
    """A slanted line as it lies in its frame. On the page, its box is only the upright one around it."""
    if text.angle % 90 == 0:
        return text
    along, up = abs(cos(radians(text.angle))), abs(sin(radians(text.angle)))
    length = (max(text.box.width, text.box.height) - text.size * min(along, up)) / max(along, up)
    x, y, _, _ = _upright(np.array([(text.box.cx, text.box.cy) * 2]), text.angle)[0].tolist()
    return text._replace(box=Box(x, y, x, y).grown(length / 2, text.size / 2), angle=0)


def _straightened(segments: Segments) -> Segments:
    """A line by hand, or one that a plotter cut up, comes as pieces from end to end."""
    if not len(segments):
        return segments
    x0, y0, x1, y1 = segments.T
    first = np.r_[True, (x0[1:] != x1[:-1]) | (y0[1:] != y1[:-1])]
    starts, ends = np.flatnonzero(first), np.flatnonzero(np.r_[first[1:], True])
    lengths = np.add.reduceat(np.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2), starts)
    straight = lengths <= STRAIGHT * np.sqrt((x1[ends] - x0[starts]) ** 2 + (y1[ends] - y0[starts]) ** 2)
    whole, several = segments.copy(), straight & (ends > starts)
    whole[starts[several], 2:] = segments[ends[several], 2:]
    return whole.compress(first | ~straight.repeat(ends - starts + 1), axis=0)


def _near(segments: Segments, box: Box) -> Segments:
    x0, y0, x1, y1 = segments.T
    across = ((x0 >= box.x0) | (x1 >= box.x0)) & ((x0 <= box.x1) | (x1 <= box.x1))
    return np.asarray(
        segments[across & ((y0 >= box.y0) | (y1 >= box.y0)) & ((y0 <= box.y1) | (y1 <= box.y1))]
    )


def _meets(segments: Segments, point: np.ndarray, reach: float) -> bool:
    start, run = segments[:, :2], segments[:, 2:] - segments[:, :2]
    along = (((point - start) * run).sum(axis=1) / np.maximum((run * run).sum(axis=1), 1e-9)).clip(0, 1)
    return bool((np.hypot(*(start + along[:, None] * run - point).T) < reach).any())


def _crossed_out(
    texts: list[Text], lines: Segments, segments: Segments, marked: Segments, page: Box, shows: Shows
) -> Iterator[int]:
    boxes = np.array([text.box for text in texts])
    x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
    for strokes in _crosses(lines, float(np.median([text.size for text in texts]))):
        cross = box_around(strokes.reshape(4, 2))
        held = np.flatnonzero((x > cross.x0) & (x < cross.x1) & (y > cross.y0) & (y < cross.y1)).tolist()
        if not held or cross.area > LARGEST_CROSS * page.area:
            continue
        block, size = union(texts[at].box for at in held), max(texts[at].size for at in held)
        letters = sum(len(texts[at].text) for at in held)
        fitted = max(abs(a - b) for a, b in zip(block, cross, strict=True)) < CROSS_OVERSHOOT * size
        if not fitted or block.area < cross.area / 3 or letters < 4:
            continue
        if letters < NOTE_LETTERS and _is_framed(cross, segments, size):
            continue
        if all((marked == stroke).all(axis=1).any() or shows(tuple(stroke)) for stroke in strokes):
            yield from held


def _crosses(lines: Segments, size: float) -> Iterator[Segments]:
    """The two strokes of a cross are drawn one after the other, and are the diagonals of one box."""
    sides = extents(lines)
    lines = lines.compress((np.minimum(*sides) > size / 2) & (np.maximum(*sides) > 2 * size), axis=0)
    run = lines[:, 2:] - lines[:, :2]
    boxes = np.hstack([np.minimum(lines[:, :2], lines[:, 2:]), np.maximum(lines[:, :2], lines[:, 2:])])
    rising = run[:, 0] * run[:, 1] < 0
    alike = (np.abs(np.diff(boxes, axis=0)) < 0.2 * np.tile(np.abs(run[1:]), 2)).all(axis=1)
    for at in np.flatnonzero(alike & (rising[1:] != rising[:-1])).tolist():
        yield lines[at : at + 2]


def _is_framed(cross: Box, segments: Segments, size: float) -> bool:
    near = _near(segments, cross.grown(size / 2))
    sides = near[np.abs(near[:, 2:] - near[:, :2]).min(axis=1) < MEETS * size]
    corners = np.array([(x, y) for x in (cross.x0, cross.x1) for y in (cross.y0, cross.y1)])
    return sum(_meets(sides, corner, size / 2) for corner in corners) >= 3


def _without(text: Text, struck: set[int]) -> Text | None:
    """The rest stays one line, so that `SHALL BE 3000 4000 PSI` still reads on when 3000 is struck."""
    if text.angle % 90:
        if not (rest := _without(_unslanted(text), struck)):
            return None
        x0, y0, x1, y1 = rest.box
        corners = _upright(np.array([(x0, y0, x1, y1), (x0, y1, x1, y0)]), -text.angle).reshape(4, 2)
        return rest._replace(box=box_around(corners).rounded(), angle=text.angle)
    words = [word for at, word in enumerate(text.words()) if at not in struck]
    if not words:
        return None
    box = union(word.box for word in words)
    line = box.upright(text.angle)
    edges = (edge for word in words for edge in word.box.upright(text.angle)[::2])
    stops = tuple(round((edge - line.x0) / (line.width or 1), 3) for edge in edges)
    return text._replace(text=" ".join(word.text for word in words), box=box, stops=stops)
