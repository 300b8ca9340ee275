"""Tags that are drawn alike."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pipeline.link.tagging.schedules import mark_cells
from pipeline.model.geometry import Box
from pipeline.model.page import Outline
from pipeline.model.parts.tags import Tag
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import pattern_of

#: A tag that is this much larger than the next smaller is of another kind.
NEXT_SIZE = 1.3
#: A share of the sheet's width.
BORDER = 0.05


class Family(NamedTuple):
    trade: str
    outline: Outline | None
    #: The smallest of its sizes.
    size: float


def size_classes(tags: Iterable[Tag]) -> dict[tuple[Outline | None, float], float]:
    """For each outline and size, the smallest size that it is joined to by small steps."""
    sizes = defaultdict(set)
    for tag in tags:
        sizes[tag.outline].add(tag.size)
    classes = {}
    for outline, own in sizes.items():
        first = last = min(own)
        for size in sorted(own):
            first = size if size > NEXT_SIZE * last else first
            classes[outline, size], last = first, size
    return classes


def keynote_outlines(sheet: Sheet) -> list[Outline | None]:
    """For each keynote legend, the outline of its keys, or else of the tags that are most like them."""
    found = []
    for table in (table for table in sheet.tables if table.kind == "keynote"):
        keys, marks = {cell.text for _, cell in mark_cells(table)}, defaultdict(set)
        for tag in (tag for tag in sheet.tags if tag.outline and tag.mark.isdecimal()):
            marks[tag.outline].add(tag.mark)
        fits = {outline: len(own & keys) / len(own | keys) for outline, own in marks.items() if own & keys}
        found.append(table.key_outline or max(fits, key=fits.__getitem__, default=None))
    return found


def free_tags(sheet: Sheet) -> list[Tag]:
    """Without the border's zone letters, and grid bubbles that were not read as a grid."""
    inner = Box(0, 0, sheet.width, sheet.height).grown(-BORDER * sheet.width)
    bubbles = {t for t in sheet.tags if not t.outline and t.mark.isalpha() and not inner.holds(t.quote.box)}
    circled = defaultdict(list)
    for tag in sheet.tags:
        if tag.outline == "circle" and not tag.labels and not (tag.mark.isdecimal() and tag.mark[2:]):
            circled[round(tag.size)].append(tag)
    for tags in circled.values():
        lines = {
            tag: (("x", round(tag.quote.box.cx / 3)), ("y", round(tag.quote.box.cy / 3))) for tag in tags
        }
        marks = Counter(line for line, _ in {(line, tag.mark) for tag in tags for line in lines[tag]})
        in_line = [tag for tag in tags if any(marks[line] > 2 for line in lines[tag])]
        # A grid is lettered one way and numbered the other.
        if len({tag.mark[0].isalpha() for tag in in_line}) > 1:
            bubbles.update(tags if 2 * len(in_line) > len(tags) else in_line)
    return [tag for tag in sheet.tags if tag not in bubbles]


def is_symbol(key: str) -> bool:
    """The points of the compass, and the letters of common devices."""
    return key.isalpha() and (len(key) > 1 or key in "NESWJTM")


def stem_of(mark: str) -> str:
    """Its spelling, give or take a suffix, and the step from 9 to 10."""
    bare = re.sub(r"(?<=9)[.-]?A+$", "", pattern_of(mark))
    return re.sub(r"(?<!9)99(?!9)", "9", bare) if "9" in bare else "A"
