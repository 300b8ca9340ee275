"""The stretch of line that a dimension measures. All boxes are in the frame where its text is level."""

from __future__ import annotations

from heapq import nlargest, nsmallest
from itertools import product

from pipeline.model.geometry import Box, bounds
from pipeline.model.layout import Layout
from pipeline.model.page import Text

# In letter heights.
#: How far under its text the line runs, and how far short of the text a broken line stops.
UNDER, BREAK = 1.5, 2.0
#: How far the line runs on past its last witness line.
OVERSHOOT = 1.5
#: From the end of a broken line to the middle of the text that breaks it.
NEXT_TEXT = 5.0
SHORTEST_TICK, LONGEST_TICK = 0.18, 2.2
ON_LINE = 0.08
CENTRED = 0.4
#: How far off the middle a text may have been moved, as a share of the length that it measures.
MOVED = 0.2
#: On each side of a text, so many are tried.
MOST_TICKS = 8


def lines_under(text: Text, layout: Layout) -> list[Box]:
    """What may be the whole string's line, which runs under the text or is broken by it. Likeliest first."""
    box, size = text.box.upright(text.angle), text.size
    around = Box(box.x0 - BREAK * size, box.y0 - 0.6 * size, box.x1 + BREAK * size, box.y1 + UNDER * size)
    rules = [rule for rule in _rules(around, text, layout) if rule.width > rule.height]
    level = [rule for rule in rules if abs(rule.cy - box.cy) < 0.35 * size]
    left, right = [r for r in level if r.x0 < box.x0], [r for r in level if r.x1 > box.x1]
    broken = [Box(min(left).x0, left[0].cy, max(right).x1, left[0].cy)] if left and right else []
    spanning = (rule for rule in rules if rule.x0 < box.cx < rule.x1 and rule.width > box.width)
    ordered = sorted(spanning, key=lambda rule: (rule.cy < box.cy, abs(rule.cy - box.cy), rule))
    return list(dict.fromkeys(broken + ordered))


def stretch(text: Text, lines: list[Box], neighbours: list[Box], layout: Layout) -> Box | None:
    """`neighbours` are the other dimensions' texts, since each has a stretch of its own."""
    box, size = text.box.upright(text.angle), text.size
    abreast = [other.cx for other in neighbours if abs(other.cy - box.cy) < 0.5 * size]
    for line in lines:
        string = [x for x in abreast if line.x0 - NEXT_TEXT * size < x < line.x1 + NEXT_TEXT * size]
        low = max((max(x, line.x0) for x in string if x < box.x0), default=line.x0 - size)
        high = min((min(x, line.x1) for x in string if x > box.x1), default=line.x1 + size)
        room = Box(low, line.cy, high, line.cy)
        ends = _centred(_ticks(room, text, layout), box.cx, size)
        # Among floor boards or hatching, only its ticks tell a dimension line.
        if not ends and len(lines) == 1:
            ends = _unticked_ends(room, line, text, layout)
        if ends and abs(sum(ends) / 2 - box.cx) <= MOVED * (ends[1] - ends[0]):
            return Box(ends[0], line.cy, ends[1], line.cy)
    return None


def crossings(room: Box, line: Box, text: Text, layout: Layout) -> list[float]:
    """Everything on the line at which a dimension could end."""
    return _ticks(room, text, layout) + _witnesses(room, line, text, layout)


def has_witness(x: float, line: Box, text: Text, layout: Layout) -> bool:
    """Whether a line crosses it there, or meets it."""
    spot = Box(x, line.cy, x, line.cy).grown(2 * ON_LINE * text.size)
    return any(rule.height > rule.width for rule in _rules(spot, text, layout))


def is_ticked(line: Box, text: Text, layout: Layout) -> bool:
    spots = (Box(x, line.cy, x, line.cy).grown(2 * ON_LINE * text.size, 0) for x in (line.x0, line.x1))
    return all(_ticks(spot, text, layout) for spot in spots)


def is_marked_off(line: Box, text: Text, layout: Layout) -> bool:
    """Whether its ends have ticks or lines across them, and it is no side of a cell or a box."""
    if is_ticked(line, text, layout):
        return True
    box, slack = text.box.upright(text.angle), 2 * ON_LINE * text.size
    for x in (line.x0, line.x1):
        across = _rules(Box(x, line.cy, x, line.cy).grown(slack, 0), text, layout)
        if not any(rule.y0 < line.cy - slack and rule.y1 > line.cy + slack for rule in across):
            return False
    # A dimension's text stands over its line or in it. A cell has a rule over its text, too.
    over = _rules(Box(box.cx, box.y0 - 0.6 * text.size, box.cx, box.y0 + slack), text, layout)
    return line.cy > box.y0 + slack and not any(rule.x_overlap(line) > 0.9 * line.width for rule in over)


def lone_tick(text: Text, layout: Layout) -> Box | None:
    """On the page: the spot under the middle of the text where a slash crosses a witness line."""
    box, size = text.box.upright(text.angle), text.size
    under = Box(box.cx - CENTRED * size, box.cy, box.cx + CENTRED * size, box.y1 + size)
    for stroke in layout.ends(under.grown(size).upright(-text.angle)) if not text.angle % 90 else ():
        slash = bounds(stroke).upright(text.angle)
        spot = Box(slash.cx, slash.cy, slash.cx, slash.cy)
        slanted = (
            abs(slash.width - slash.height) < 0.1 * size and 0.4 * size < slash.width < LONGEST_TICK * size
        )
        if slanted and under.holds(spot) and has_witness(spot.cx, spot, text, layout):
            return spot.upright(-text.angle).rounded()
    return None


def _rules(box: Box, text: Text, layout: Layout) -> list[Box]:
    return [rule.upright(text.angle) for rule in layout.rules(box.upright(-text.angle))]


def _ticks(room: Box, text: Text, layout: Layout) -> list[float]:
    """Where slashes cross the line, whole or in two halves, and where open arrowheads point."""
    size, slashes, barbs = text.size, [], set()
    for stroke in layout.ends.slanted(room.grown(size).upright(-text.angle), 0.1):
        (ax, ay), (bx, by) = stroke
        run, rise = sorted((abs(bx - ax), abs(by - ay)))
        if not SHORTEST_TICK * size < rise < LONGEST_TICK * size:
            continue
        near, far = (Box(*point, *point).upright(text.angle) for point in stroke)
        if run > 0.5 * rise and abs((near.y0 + far.y0) / 2 - room.y0) < ON_LINE * size:
            slashes.append((near.x0 + far.x0) / 2)
        elif abs(near.y0 - room.y0) < ON_LINE * size and abs(far.x0 - near.x0) > 0.6 * abs(far.y0 - near.y0):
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


def _centred(ticks: list[float], middle: float, size: float) -> tuple[float, float] | None:
    """The nearest, unless the text is centred on others: a bubble's edge can pass for a tick."""
    pairs = product(
        nlargest(MOST_TICKS, {x for x in ticks if x < middle}),
        nsmallest(MOST_TICKS, {x for x in ticks if x > middle}),
    )
    centred = (pair for pair in pairs if abs(sum(pair) / 2 - middle) < CENTRED * size)
    return min(centred, key=lambda pair: (pair[1] - pair[0], pair), default=_nearest(ticks, middle))


def _unticked_ends(room: Box, line: Box, text: Text, layout: Layout) -> tuple[float, float] | None:
    """Solid arrowheads are no linework, so the ends are the crossings that the text is centred on."""
    middle, size = text.box.upright(text.angle).cx, text.size
    stops = _witnesses(room, line, text, layout)
    left, right = sorted({x for x in stops if x < middle}), sorted({x for x in stops if x > middle})
    # A string's first and last dimensions run to its ends, over any grid lines on the way.
    left = left[:1] if room.x0 < line.x0 else left
    right = right[-1:] if room.x1 > line.x1 else right
    centred = (pair for pair in product(left, right) if abs(sum(pair) / 2 - middle) < CENTRED * size)
    ends = min(centred, key=lambda pair: (pair[1] - pair[0], pair), default=_nearest(left + right, middle))
    # A face of wall just beside a grid line could as well be the end.
    crowded = ends and any(ON_LINE * size < abs(x - end) < 0.6 * size for x in stops for end in ends)
    return None if crowded else ends
