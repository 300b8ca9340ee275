"""What encloses a line of text, and what is stacked against it."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

from pipeline.model.geometry import Box, bounds, union
from pipeline.model.layout import Layout
from pipeline.model.line_ends import Point, Stroke
from pipeline.model.page import Outline, Shape, Text

# In letter heights.
OFF_CENTRE = 0.6
#: A taller outline is a part of the building, not of a tag.
TALLEST_OUTLINE = 6.5
ALIGNED = 0.45
#: From a mark to the corners of an outline that is drawn side by side.
CORNER_REACH = 1.6
#: More strokes than this around a mark are hatching.
MOST_STROKES = 120

_BY_CORNERS: dict[int, Outline] = {3: "triangle", 4: "diamond", 6: "hexagon"}


def enclosure(text: Text, layout: Layout) -> Shape | None:
    """The outline on whose axis the text stands. Tags overprint, so the best centred one wins."""
    if text not in layout.enclosures:
        layout.enclosures[text] = _best_centred(text, layout) or _loose_sides(text, layout)
    return layout.enclosures[text]


def _best_centred(text: Text, layout: Layout) -> Shape | None:
    box, angle = text.box.upright(text.angle), text.angle
    fits = []
    for shape in layout.shapes(text.box):
        frame = shape.box.upright(angle)
        across, down = abs(frame.cx - box.cx), abs(frame.cy - box.cy)
        snug = frame.height < TALLEST_OUTLINE * text.size and frame.width > 0.75 * max(box.width, text.size)
        if snug and across < OFF_CENTRE * text.size and down < 0.36 * frame.height:
            fits.append((round((across + down) / text.size, 1), frame.area, shape))
    return min(fits)[2] if fits else None


def _loose_sides(text: Text, layout: Layout) -> Shape | None:
    """A polygon whose sides are drawn in no order, so that only their ends say that it is one."""
    if len(text.text) > 5 or not any(map(str.isdigit, text.text)):
        return None
    strokes = layout.ends.uncrowded(text.box.grown(CORNER_REACH * text.size), MOST_STROKES, whole=True)
    if not _surround(strokes, text.box.grown(-0.2 * text.size)):
        return None
    joined: dict[Point, set[Point]] = defaultdict(set)
    for near, far in strokes:
        joined[_corner(near)].add(_corner(far))
    # Leaders and whatever else ends in the open are no sides.
    while loose := {corner for corner, others in joined.items() if len(others) < 2}:
        joined = {corner: others - loose for corner, others in joined.items() if corner not in loose}
    while joined:
        corners = list(joined)[:1]
        for corner in corners:
            corners += sorted(joined.pop(corner, set()).difference(corners))
        box = union(Box(*corner, *corner) for corner in corners)
        centred = max(abs(box.cx - text.box.cx), abs(box.cy - text.box.cy)) < OFF_CENTRE * text.size
        slanted = len({x for x, _ in corners}) > 2
        if centred and slanted and len(corners) <= 8 and box.contains(text.box.grown(-0.2 * text.size)):
            return Shape(_BY_CORNERS.get(len(corners), "polygon"), box)
    return None


def _surround(strokes: list[Stroke], box: Box) -> bool:
    return bool(strokes) and bounds(far for _, far in strokes).grown(0.1).contains(box)


@lru_cache(maxsize=4 * MOST_STROKES)
def _corner(end: Point) -> Point:
    """Rounding is slow, and every corner comes at least four times."""
    return round(end[0], 1), round(end[1], 1)


def stacked(text: Text, layout: Layout, side: int, reach: float) -> Text | None:
    """The nearest line over (-1) or under (1) the text, within `reach` letter heights, that lines up."""
    if text.angle % 90:
        return None
    box = text.box.upright(text.angle)
    edge = box.y1 if side > 0 else box.y0
    top, bottom = sorted((edge, edge + side * reach * text.size))
    found = []
    for other in layout.texts(Box(box.x0, top, box.x1, bottom).upright(-text.angle)):
        if other.angle == text.angle and 0.55 < other.size / text.size < 1.8:
            near = other.box.upright(text.angle)
            pitch = side * (near.cy - box.cy) / text.size
            offset = min(abs(near.cx - box.cx), abs(near.x0 - box.x0)) / text.size
            if pitch > 0.6 and offset < ALIGNED:
                found.append((pitch, other))
    return min(found)[1] if found else None


def stack(text: Text, layout: Layout, side: int, reach: float, most: int = 3) -> list[Text]:
    """The lines that follow one another on one side, nearest first."""
    lines = [text]
    while len(lines) <= most and (line := stacked(lines[-1], layout, side, reach)):
        lines.append(line)
    return lines[1:]


def beside(text: Text, outer: Box, layout: Layout, reach: float, side: int = 1) -> list[Text]:
    """The line before (-1) or after (1) `outer`, within `reach` letter heights, level with the text or it."""
    if text.angle % 90:
        return []
    frame = outer.upright(text.angle)
    edge = frame.x1 if side > 0 else frame.x0
    left, right = sorted((edge, edge + side * reach * text.size))
    top, bottom = sorted((frame.cy, text.box.upright(text.angle).cy))
    near = layout.texts(Box(left, top, right, bottom).upright(-text.angle))
    boxes = ((line, line.box.upright(text.angle)) for line in near if line.angle == text.angle)
    return [line for line, box in boxes if (box.x0 > edge if side > 0 else box.x1 < edge)][:1]
