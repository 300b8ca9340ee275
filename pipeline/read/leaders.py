"""Follows a note's leaders to what they point at."""

from __future__ import annotations

from math import dist

from pipeline.model.geometry import Box
from pipeline.model.layout import Layout
from pipeline.model.line_ends import Point, Stroke

# In letter heights.
#: How far from its text a leader starts: beside it, and above or below it.
BESIDE, ABOVE = 1.6, 0.5
JOINT = 0.04
SHORTEST = 1.2
#: The longest side of an arrowhead.
ARROW = 1.8

#: Cosines. A leader turns by no more than about a right angle, and a barb points back along it.
SHARPEST_TURN, BARB = -0.35, -0.8
#: A curved leader is many short strokes.
MOST_STROKES = 24
#: More line ends than this beside a text are hatching, in which no leader can be told.
CROWD = 40


def leader_tips(layout: Layout, box: Box) -> tuple[Box, ...]:
    """Where the leaders that start beside a text's box end, as boxes with no size."""
    texts = [text for text in layout.texts(box) if box.holds(text.box)]
    size, angle = (texts[0].size, texts[0].angle) if texts else (layout.body_size, 0)
    around = box.upright(angle).grown(BESIDE * size, ABOVE * size).upright(-angle)
    starts = layout.ends.uncrowded(around, CROWD)
    tips = {
        tip
        for start in starts
        if _leaves(start, box, size) and _is_free(start, starts, box, size)
        for tip in _tips(start, layout, size)
        if _gap(box, tip) > SHORTEST * size
    }
    return tuple(Box(*tip, *tip) for tip in sorted(tips))


def _gap(box: Box, point: Point) -> float:
    return box.gap(Box(*point, *point))


def _leaves(start: Stroke, box: Box, size: float) -> bool:
    """Whether the stroke heads away from the text from its first step."""
    step = min(1, 0.2 * size / start.length)
    x, y = (a + (b - a) * step for a, b in zip(start.near, start.far, strict=True))
    return _gap(box, (x, y)) - _gap(box, start.near) > 0.4 * step * start.length


def _is_free(start: Stroke, others: list[Stroke], box: Box, size: float) -> bool:
    """Whether it starts here. Only the text's underline or another leader may meet it."""
    met = (other for other in others if dist(other.near, start.near) < JOINT * size)
    return all(_leaves(other, box, size) or _underlines(other, box, size) for other in met)


def _underlines(stroke: Stroke, box: Box, size: float) -> bool:
    return _gap(box, stroke.far) < size and stroke.length > 0.8 * max(box.width, box.height)


def _tips(start: Stroke, layout: Layout, size: float) -> list[Point]:
    """A leader slopes somewhere or ends in an arrowhead. Other lines beside a text are the building's."""
    tips, paths = [], [(start, _slopes(start))]
    for _ in range(MOST_STROKES):
        if not paths:
            break
        stroke, sloped = paths.pop()
        met = [s for s in layout.ends.at(stroke.far, JOINT * size) if dist(s.far, stroke.near) > JOINT * size]
        arrow = any(stroke.bend(s) < BARB and _slants(stroke, s) and s.length < ARROW * size for s in met)
        following = [] if arrow else [s for s in met if stroke.bend(s) > SHARPEST_TURN]
        if sloped:
            # Past its slope a leader only curves on. A corner there belongs to what it points at.
            following = [s for s in following if stroke.bend(s) > 0.9]
        paths += [(s, sloped or _slopes(s)) for s in following]
        if not following and (arrow or sloped):
            tips.append(stroke.far)
    return tips


def _slants(stroke: Stroke, other: Stroke) -> bool:
    return abs(stroke.bend(other)) < 0.998


def _slopes(stroke: Stroke) -> bool:
    (x0, y0), (x1, y1) = stroke
    return min(abs(x1 - x0), abs(y1 - y0)) > 0.03 * stroke.length
