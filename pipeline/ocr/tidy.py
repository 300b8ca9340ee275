"""Makes what was recognised into the texts that a text layer would have held."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from pipeline.geometry import Box
from pipeline.page import Text
from pipeline.read.layout import Layout, Nearby

#: Of two readings that share this much of the shorter, one is kept. Slanted lines' boxes always overlap.
SAME_PLACE, SAME_SLANTED_PLACE = 0.5, 0.9
#: A bubble is at most this many times as wide as its type is high.
BUBBLE_SIZE = 5.0


def once(texts: list[Text], page: Box) -> list[Text]:
    """Lettering that is printed twice, or both filled and stroked, is one text. They come top to bottom."""
    texts = sorted(texts, key=lambda text: -len(text.text))
    near = Nearby(range(len(texts)), [text.box for text in texts], page)

    def repeats(index: int, text: Text) -> bool:
        longer = (texts[other] for other in near(text.box) if other < index)
        return any(
            other.box.shared_area(text.box)
            > (SAME_SLANTED_PLACE if other.angle % 90 else SAME_PLACE) * text.box.area
            for other in longer
            if other.angle == text.angle or other.angle % 90 == 0
        )

    kept = (text for index, text in enumerate(texts) if not repeats(index, text))
    return sorted(kept, key=lambda text: (text.box.y0, text.box.x0))


def parted(text: Text, layout: Layout) -> Iterator[Text]:
    """The line, cut between words where it crosses from one cell to the next or out of a bubble."""
    words = text.words()
    if text.angle % 90 or len(words) < 2:
        yield text
        return
    cuts = [n for n, (a, b) in enumerate(pairwise(words), 1) if _divided(a.box, b.box, text, layout)]
    for first, end in pairwise([0, *cuts, len(words)]):
        start = sum(len(word.text) + 1 for word in words[:first])
        part = text.part(start, start + len(" ".join(word.text for word in words[first:end])))
        stops = text.stops[2 * first : 2 * end]
        stops = tuple(round((stop - stops[0]) / (stops[-1] - stops[0]), 3) for stop in stops)
        yield text._replace(text=part.text, box=part.box.rounded(), stops=stops)


def _divided(before: Box, after: Box, text: Text, layout: Layout) -> bool:
    left, right = before.upright(text.angle), after.upright(text.angle)
    gap = Box(left.x1 - text.size / 4, left.y0, right.x0 + text.size / 4, left.y1)
    if right.x0 - left.x1 > text.size / 2:
        rules = (rule.upright(text.angle) for rule in layout.rules(gap.upright(-text.angle)))
        if any(rule.y0 < gap.y0 and rule.y1 > gap.y1 for rule in rules):
            return True
    return any(
        shape.box.width < BUBBLE_SIZE * text.size and shape.box.contains(before) != shape.box.contains(after)
        for shape in layout.shapes(text.box)
        if shape.outline == "circle" and not (shape.box.holds(before) and shape.box.holds(after))
    )
