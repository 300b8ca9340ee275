"""The stretch of line that a dimension measures. All boxes are in the frame where its text is level."""

from __future__ import annotations

from itertools import product

from pipeline.geometry import Box, union
from pipeline.page import Text
from pipeline.read.layout import Layout

# In letter heights.
#: How far under its text the line runs, and how far short of the text a broken line stops.
UNDER, BREAK = 1.5, 2.0
#: How far the line runs on past its last witness line.
OVERSHOOT = 1.5
LONGEST_TICK = 2.2
ON_LINE = 0.08
CENTRED = 0.4
#: How far off the middle a text may have been moved, as a share of the length that it measures.
MOVED = 0.2


def line_under(text: Text, layout: Layout) -> Box | None:
    """The whole string's line, which runs under the text or is broken by it."""
    box, size = text.box.upright(text.angle), text.size
    around = Box(box.x0 - BREAK * size, box.y0 - 0.6 * size, box.x1 + BREAK * size, box.y1 + UNDER * size)
    rules = [rule for rule in _rules(around, text, layout) if rule.width > rule.height]
    level = [rule for rule in rules if abs(rule.cy - box.cy) < 0.35 * size]
    left, right = [r for r in level if r.x0 < box.x0], [r for r in level if r.x1 > box.x1]
    if left and right:
        whole = union([min(left), max(right)])
        return Box(whole.x0, whole.cy, whole.x1, whole.cy)
    spanning = (rule for rule in rules if rule.x0 < box.cx < rule.x1 and rule.width > box.width)
    return min(spanning, key=lambda rule: (rule.cy < box.cy, abs(rule.cy - box.cy), rule), default=None)


def stretch(text: Text, line: Box, neighbours: list[Box], layout: Layout) -> Box | None:
    """`neighbours` are the other dimensions' texts, since each has a stretch of its own."""
    box, size = text.box.upright(text.angle), text.size
    abreast = [other.cx for other in neighbours if abs(other.cy - box.cy) < 0.5 * size]
    low = max([line.x0 - size, *(x for x in abreast if x < box.x0)])
    high = min([line.x1 + size, *(x for x in abreast if x > box.x1)])
    room = Box(low, line.cy, high, line.cy)
    ticks = _ticks(room, text, layout)
    ends = _nearest(ticks, box.cx)
    if not ends:
        stops = ticks + _witnesses(room, line, text, layout)
        ends = _widest_centred(stops, box.cx, size) or _nearest(stops, box.cx)
    if not ends or abs(sum(ends) / 2 - box.cx) > MOVED * (ends[1] - ends[0]):
        return None
    return Box(ends[0], line.cy, ends[1], line.cy)


def _rules(box: Box, text: Text, layout: Layout) -> list[Box]:
    return [rule.upright(text.angle) for rule in layout.rules(box.upright(-text.angle))]


def _ticks(room: Box, text: Text, layout: Layout) -> list[float]:
    """Where slashes cross the line at their middles, and where open arrowheads point."""
    size, slashes, barbs = text.size, [], set()
    for stroke in layout.ends(room.grown(size).upright(-text.angle)):
        (ax, ay), (bx, by) = stroke
        run, rise = sorted((abs(bx - ax), abs(by - ay)))
        if run < 0.1 * rise or not 0.25 * size < rise < LONGEST_TICK * size:
            continue
        near, far = (Box(*point, *point).upright(text.angle) for point in stroke)
        if run > 0.5 * rise and abs((near.y0 + far.y0) / 2 - room.y0) < ON_LINE * size:
            slashes.append((near.x0 + far.x0) / 2)
        elif abs(near.y0 - room.y0) < ON_LINE * size and abs(far.x0 - near.x0) >= abs(far.y0 - near.y0):
            barbs.add((round(near.x0, 1), far.y0 > near.y0))
    arrows = [x for x, down in barbs if down and (x, False) in barbs]
    return [x for x in slashes + arrows if room.x0 <= x <= room.x1]


def _witnesses(room: Box, line: Box, text: Text, layout: Layout) -> list[float]:
    """Where lines cross it, and its own ends where none does."""
    crossing = [r.cx for r in _rules(room.grown(0, 0.3 * text.size), text, layout) if r.height > r.width]
    ends = (x for x in (line.x0, line.x1) if room.x0 <= x <= room.x1)
    return crossing + [x for x in ends if all(abs(x - other) > OVERSHOOT * text.size for other in crossing)]


def _nearest(stops: list[float], middle: float) -> tuple[float, float] | None:
    left, right = [x for x in stops if x < middle], [x for x in stops if x > middle]
    return (max(left), min(right)) if left and right else None


def _widest_centred(stops: list[float], middle: float, size: float) -> tuple[float, float] | None:
    """An overall dimension crosses grid lines that it does not stop at."""
    pairs = product({x for x in stops if x < middle}, {x for x in stops if x > middle})
    centred = (pair for pair in pairs if abs(sum(pair) / 2 - middle) < CENTRED * size)
    return max(centred, key=lambda pair: (pair[1] - pair[0], pair), default=None)
