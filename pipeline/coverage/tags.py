"""The families of tags, and the rooms, that no check used."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from pipeline.coverage.usage import Usage
from pipeline.facts.use import unchecked
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.geometry import union
from pipeline.model.parts.tags import Tag
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import folded
from pipeline.model.unchecked_place import UncheckedPlace
from pipeline.model.values.marks import pattern_of, series_of

#: Fewer tags of one style than this, in a whole set, are more often symbols or stray words.
FEWEST = 3
#: This many circles in line, each with its own label, head grid lines.
IN_LINE = 3
#: With no outline, only such a spelling is surely a mark.
_LIKE_A_MARK = re.compile(r"[A-Z]{1,5}-?\d{1,3}[A-Z]?(?:[.-]\d{1,2})?")
#: Grid lines between others are labelled so.
_LIKE_A_GRID = re.compile(r"[A-Z]{1,2}\.\d{1,2}|\d{1,2}\.[A-Z]{1,2}")
_AMOUNT = re.compile(r"\d ?(?:[A-Za-z]{2,}|L/[Ss]|m²)")
UNMATCHED = "No check matched them to a schedule, a legend or another plan."

Style = tuple[str, str]


class TagFamilies:
    """A set's tags by outline and spelling, less grid bubbles, revision marks and sheet numbers."""

    def __init__(self, drawings: DrawingSet) -> None:
        sheets = drawings.sheets
        self._grids = {grid.label.text for sheet in sheets for grid in sheet.grids}
        self._numbers = {folded(sheet.number) for sheet in sheets if sheet.number}
        self._numbers |= {
            folded(row.number.text) for s in sheets for index in s.indexes for row in index.rows
        }
        self._tags = {sheet.ref: self._by_style(sheet) for sheet in sheets}
        self._marks: dict[Style, Counter[str]] = defaultdict(Counter)
        for style, tags in (pair for styles in self._tags.values() for pair in styles.items()):
            self._marks[style].update(tag.mark for tag in tags)

    def unused(self, sheet: Sheet, usage: Usage) -> Iterator[UncheckedPlace]:
        for style, tags in self._tags[sheet.ref].items():
            marks = self._marks[style]
            boxes = [tag.quote.box for tag in tags if not usage.covers(tag.quote.box)]
            if boxes and marks.total() >= FEWEST:
                outline = f", in {'an' if style[0] == 'oval' else 'a'} {style[0]}" if style[0] else ""
                what = f"Tags like {marks.most_common(1)[0][0]}{outline}"
                yield unchecked(sheet, union(boxes), what, UNMATCHED, "tags", boxes)

    def _by_style(self, sheet: Sheet) -> dict[Style, list[Tag]]:
        block = sheet.title_block.box
        styles: dict[Style, list[Tag]] = defaultdict(list)
        circles = [tag for tag in sheet.tags if tag.outline == "circle"]
        lines: dict[tuple[int, int], list[str]] = defaultdict(list)
        for tag in circles:
            for line in _lines_through(tag):
                lines[line].append(tag.mark)
        grids = {line for line, marks in lines.items() if len(set(marks)) == len(marks) >= IN_LINE}
        for tag in sheet.tags:
            in_frame = block and block.holds(tag.quote.box)
            heads_grid = tag.outline == "circle" and (
                tag.quote.text in self._grids
                or _LIKE_A_GRID.fullmatch(tag.quote.text)
                or not grids.isdisjoint(_lines_through(tag))
            )
            if not (in_frame or heads_grid) and self._is_mark(tag):
                styles[tag.outline or "", series_of(tag.mark) or pattern_of(tag.mark)].append(tag)
        return styles

    def _is_mark(self, tag: Tag) -> bool:
        revision = tag.outline == "triangle" and len(tag.mark) <= 2
        if tag.existing or revision or folded(tag.mark) in self._numbers:
            return False
        return bool(tag.outline or _LIKE_A_MARK.fullmatch(tag.mark))


def unused_rooms(sheet: Sheet, usage: Usage) -> Iterator[UncheckedPlace]:
    numbered = [(room.number.box, room.name.box) for room in sheet.rooms if room.number]
    if boxes := [union(room) for room in numbered if not any(map(usage.covers, room))]:
        yield unchecked(sheet, union(boxes), "Room tags", UNMATCHED, "tags", boxes)


def unused_amounts(sheet: Sheet, usage: Usage) -> Iterator[UncheckedPlace]:
    """A matched mark does not vouch for the `250 CFM` that is written with it."""
    labels = [label for tag in sheet.tags for label in tag.labels]
    labels += [label for room in sheet.rooms for label in room.labels]
    amounts = dict.fromkeys(label.box for label in labels if _AMOUNT.search(label.text))
    if boxes := [box for box in amounts if not usage.covers(box)]:
        yield unchecked(sheet, union(boxes), "Amounts written with tags and rooms", UNMATCHED, "tags", boxes)


def _lines_through(tag: Tag) -> tuple[tuple[int, int], ...]:
    return (0, round(tag.quote.box.cx / 2)), (1, round(tag.quote.box.cy / 2))
