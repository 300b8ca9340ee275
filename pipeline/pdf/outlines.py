"""Finds bubbles and tag outlines in linework.

CAD exporters seldom draw a circle as a circle: it arrives as dozens of short lines, one after another.
So shapes are rebuilt from segments that follow each other in drawing order, which also keeps them apart
from whatever they are printed over.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from pipeline.model.geometry import Box, Point
from pipeline.model.page import Outline, Segments, Shape, Text
from pipeline.pdf.strokes import ROUNDING, apart

#: Degrees. A sharper turn between two segments is a corner, and ends an arc.
CORNER = 38
#: Degrees. Arrowheads and other bubbles hide part of many a bubble.
LEAST_SWEEP = 250
#: Bubble radii, as shares of the page's longer side.
SMALLEST_RADIUS, LARGEST_RADIUS = 0.001, 0.03
#: How far an arc's points may stray from its circle, as a share of the radius.
ROUNDNESS = 0.035
#: Points. Exporters leave such short segments where two curves join.
SPECK = ROUNDING / 2
#: Characters. Longer text is a note, and its frame is no tag.
LONGEST_TAG = 12
#: Letter heights between a tag's text and the far side of its outline.
TAG_MARGIN = 3.5


def shapes_of(segments: Segments, texts: list[Text], page: Box) -> list[Shape]:
    if len(segments) < 3:
        return []
    starts = _smooth_starts(segments)
    circles = _circles(segments, starts, max(page.width, page.height))
    return circles + _tag_outlines(segments, starts, [t for t in texts if len(t.text) <= LONGEST_TAG])


def _smooth_starts(segments: Segments) -> np.ndarray:
    """The index of each segment that does not run smoothly on from the one before."""
    heading = np.arctan2(segments[:, 3] - segments[:, 1], segments[:, 2] - segments[:, 0])
    turn = math.pi - np.abs(np.abs(np.diff(heading)) - math.pi)
    forward = apart(segments[1:, :2], segments[:-1, 2:]) < ROUNDING
    backward = apart(segments[1:, 2:], segments[:-1, :2]) < ROUNDING
    # A speck has no heading to speak of, and makes no corner.
    speck = apart(segments[:, 2:], segments[:, :2]) < SPECK
    corner = (turn > math.radians(CORNER)) & ~(speck[1:] | speck[:-1])
    return np.flatnonzero(np.r_[True, ~(forward | backward) | corner])


def _arcs(segments: Segments, starts: np.ndarray) -> np.ndarray:
    """The smooth runs that are round, as rows of centre x, y, radius, degrees swept, and middle x, y."""
    counts = np.diff(np.r_[starts, len(segments)])
    long = counts >= 3
    segments, counts = segments.compress(np.repeat(long, counts), axis=0), counts[long]
    if not len(counts):
        return np.empty((0, 6))
    points, first = segments.reshape(-1, 2), np.r_[0, np.cumsum(counts)[:-1]]

    def mean(values: np.ndarray) -> np.ndarray:
        return np.asarray(np.add.reduceat(values, 2 * first) / (2 * counts))

    mean_x, mean_y = mean(points[:, 0]), mean(points[:, 1])
    u, v = points[:, 0] - np.repeat(mean_x, 2 * counts), points[:, 1] - np.repeat(mean_y, 2 * counts)
    uu, uv, vv, ur, vr = (
        mean(u * u),
        mean(u * v),
        mean(v * v),
        mean(u * (u * u + v * v)),
        mean(v * (u * u + v * v)),
    )
    with np.errstate(all="ignore"):
        det = 2 * (uu * vv - uv * uv)
        du, dv = (ur * vv - vr * uv) / det, (vr * uu - ur * uv) / det
        radius = np.sqrt(du * du + dv * dv + uu + vv)
        distance = np.hypot(u - np.repeat(du, 2 * counts), v - np.repeat(dv, 2 * counts))
        stray = np.sqrt(mean((distance - np.repeat(radius, 2 * counts)) ** 2))
        length = np.add.reduceat(np.hypot(*(segments[:, 2:] - segments[:, :2]).T), first)
        arcs = np.column_stack(
            [mean_x + du, mean_y + dv, radius, np.degrees(length / radius), mean_x, mean_y]
        )
        return np.asarray(arcs[stray < ROUNDNESS * radius])


def _circles(segments: Segments, starts: np.ndarray, page_size: float) -> list[Shape]:
    arcs = _arcs(segments, starts)
    sized = (arcs[:, 2] > SMALLEST_RADIUS * page_size) & (arcs[:, 2] < LARGEST_RADIUS * page_size)
    arcs = arcs[sized & (arcs[:, 3] > CORNER)]
    cell = 2 * SMALLEST_RADIUS * page_size
    near: dict[tuple[int, int], list[list[float]]] = defaultdict(list)
    circles = []
    for arc in arcs[np.argsort(-arcs[:, 3], kind="stable")].tolist():
        x, y, radius, sweep, *middle = arc
        column, row = int(x // cell), int(y // cell)
        for other in near.get((column, row), ()):
            if math.dist(other[:3], arc[:3]) < 0.12 * radius:
                # A door swing that is printed three times is still no circle.
                middles = zip(other[4::2], other[5::2], strict=True)
                if all(math.dist(middle, seen) > 0.2 * radius for seen in middles):
                    other[3] += sweep
                    other += middle
                break
        else:
            circles.append(arc)
            for key in ((column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
                near[key].append(arc)
    return [
        Shape("circle", Box(x, y, x, y).grown(r).rounded()) for x, y, r, s, *_ in circles if s >= LEAST_SWEEP
    ]


def _figure_starts(segments: Segments, starts: np.ndarray) -> np.ndarray:
    """The index of each segment that starts a new figure: runs that meet end to end are one."""
    head = segments.take(starts, axis=0)[:, :2]
    tail = segments.take(np.r_[starts[1:], len(segments)] - 1, axis=0)[:, 2:]
    continues = np.zeros(len(starts), dtype=bool)
    # An oval is often drawn side, side, end, end, so a run may meet the one before the last.
    for back in (1, 2):
        meets = np.zeros(max(0, len(starts) - back), dtype=bool)
        for ours in (head, tail):
            for theirs in (head, tail):
                meets |= apart(ours[back:], theirs[:-back]) < ROUNDING
        for step in range(back):
            continues[back - step : len(starts) - step] |= meets
    return np.asarray(starts[~continues])


def _sticks_out(
    lows: np.ndarray, highs: np.ndarray, first: np.ndarray, end: np.ndarray, other_end: np.ndarray
) -> np.ndarray:
    """Whether each figure's segment at `end` is a leader. A side stays within the other sides' box."""
    rest_low, rest_high = lows.copy(), highs.copy()
    rest_low[end], rest_high[end] = lows[other_end], highs[other_end]
    below = lows[end] < np.minimum.reduceat(rest_low, first) - ROUNDING
    beyond = highs[end] > np.maximum.reduceat(rest_high, first) + ROUNDING
    across, down = (below | beyond).T
    return np.asarray(across | down)


def _tag_outlines(segments: Segments, starts: np.ndarray, labels: list[Text]) -> list[Shape]:
    first = _figure_starts(segments, starts)
    counts = np.diff(np.r_[first, len(segments)])
    # Most figures are lone lines.
    segments, counts = segments.compress(np.repeat(counts >= 3, counts), axis=0), counts[counts >= 3]
    if not len(counts):
        return []
    last = np.cumsum(counts)
    first = last - counts
    lows, highs = np.minimum(segments[:, :2], segments[:, 2:]), np.maximum(segments[:, :2], segments[:, 2:])
    leads, trails = (
        _sticks_out(lows, highs, first, *ends) for ends in ((first, last - 1), (last - 1, first))
    )
    starts_at, first, last = first, first + leads, last - trails
    for leader, side in ((starts_at[leads], first[leads]), (last[trails], last[trails] - 1)):
        lows[leader], highs[leader] = lows[side], highs[side]
    low, high = np.minimum.reduceat(lows, starts_at), np.maximum.reduceat(highs, starts_at)
    closable = np.flatnonzero(last - first >= 3)
    boxes = np.hstack([low[closable], high[closable]])
    shapes: dict[int, Shape | None] = {}
    for label, at in _around(labels, boxes):
        if at not in shapes:
            figure, box = closable[at], Box(*boxes[at].tolist())
            outline = _outline(segments[first[figure] : last[figure]], box, label.angle)
            shapes[at] = Shape(outline, box.rounded()) if outline else None
    return list(dict.fromkeys(shape for shape in shapes.values() if shape))


def _around(labels: list[Text], boxes: np.ndarray) -> Iterator[tuple[Text, int]]:
    """Each label with each of the boxes that fit around it."""
    order = np.argsort(boxes[:, 0])
    x0, y0, x1, y1 = np.ascontiguousarray(boxes[order].T)
    for label in labels:
        inner, outer = label.box.grown(-0.3 * label.size), label.box.grown(TAG_MARGIN * label.size)
        near = slice(*x0.searchsorted((outer.x0, inner.x0)).tolist())
        fits = (y0[near] >= outer.y0) & (y0[near] < inner.y0)
        if fits.any():
            fits &= (x1[near] > inner.x1) & (x1[near] <= outer.x1)
            fits &= (y1[near] > inner.y1) & (y1[near] <= outer.y1)
            yield from ((label, at) for at in sorted(order[near][fits].tolist()))


def _outline(figure: Segments, box: Box, text_angle: int) -> Outline | None:
    """What a closed figure looks like. None for an open one, and for a circle, which is found as arcs."""
    hull = _hull([(x, y) for x, y in figure.reshape(-1, 2).round(2).tolist()])
    sides = [(a, b) for a, b in zip(hull, hull[1:] + hull[:1], strict=True) if math.dist(a, b) > ROUNDING]
    perimeter = sum(math.dist(a, b) for a, b in sides)
    if len(sides) < 3 or np.hypot(*(figure[:, 2:] - figure[:, :2]).T).sum() < 0.95 * perimeter:
        return None
    headings = [math.degrees(math.atan2(a[1] - b[1], b[0] - a[0])) for a, b in sides]
    turns = [
        abs((b - a + 180) % 360 - 180) for a, b in zip(headings, headings[1:] + headings[:1], strict=True)
    ]
    corners = [turn for turn in turns if turn > CORNER]
    if sum(corners) < 240:
        longest = max(math.dist(a, b) for a, b in sides)
        is_round = abs(box.width - box.height) < 0.12 * box.width and longest < 0.15 * perimeter
        return None if is_round else "oval"
    if len(corners) == 4:
        square = all(abs(turn - 90) < 8 for turn in corners)
        tilt = abs((headings[0] - text_angle + 45) % 90 - 45)
        return "rectangle" if square and tilt < 20 else "diamond"
    return "triangle" if len(corners) == 3 else "hexagon" if len(corners) == 6 else "polygon"


def _hull(points: list[Point]) -> list[Point]:
    def half(ordered: list[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted(set(points))
    return half(ordered) + half(ordered[::-1])
