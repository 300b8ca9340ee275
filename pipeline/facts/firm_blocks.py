"""The blocks of a sheet that give a firm's name and how to reach it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipeline.facts.states import STATE_NAME, STATES
from pipeline.model.geometry import Box, union
from pipeline.model.page import Text
from pipeline.model.sheet import Sheet

EMAIL = re.compile(r"[\w.+-]+@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)*\.[A-Za-z]{2,}")
PHONE = re.compile(r"(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-. ]\d{4}(?!\d)|\+\d[\d ()-]{8,16}\d")
WEBSITE = re.compile(r"(?i)\b(?:www\.)?([a-z\d-]+)\.(?:com|net|org|biz|us|ca|co\.uk|com\.au)\b")
TOWN = re.compile(
    rf"[A-Za-z.],? (?:{'|'.join(STATES)}|(?i:{STATE_NAME}))[.,]? +\d{{5}}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b"
)
#: Letters in a line of an address. A longer one is a note.
LONGEST = 90
#: Lines in a block, at most.
MOST_LINES = 12
#: In letter heights: the gap between two lines of a block, and between two parts of a line.
LEADING, SPACING = 0.95, 2.6
#: A line this many times as large or small as its neighbour is a logo, or fine print.
OTHER_SIZE = 1.65

_ANY_NUMBER = re.compile(r"\d(?:\d{3}|[A-Z]\d)|@\w")


class Block(NamedTuple):
    lines: tuple[str, ...]
    box: Box


def blocks_on(sheet: Sheet) -> Iterator[Block]:
    taken: set[Text] = set()
    for anchor in filter(_reaches_someone, sheet.texts):
        if anchor in taken:
            continue
        reach = anchor.box.grown(2 * MOST_LINES * anchor.size)
        near = [t for t in sheet.texts if t.angle == anchor.angle and reach.touches(t.box) and t not in taken]
        members = _stacked(anchor, [text for text in near if len(text.text) <= LONGEST])
        taken.update(members)
        yield Block(_lines(members, [t for t in near if t not in taken]), union(t.box for t in members))


def _reaches_someone(text: Text) -> bool:
    if text.angle % 90 or len(text.text) > LONGEST or not _ANY_NUMBER.search(text.text):
        return False
    return any(pattern.search(text.text) for pattern in (EMAIL, PHONE, TOWN))


def _upright(text: Text) -> Box:
    return text.box.upright(text.angle)


def _stacked(anchor: Text, near: Sequence[Text]) -> list[Text]:
    """From the top down."""
    members = [anchor]
    for end, way in ((0, -1), (-1, 1)):
        while len(members) < MOST_LINES and (line := _next_line(members[end], near, way)):
            members.insert(len(members) if end else 0, line)
    return members


def _next_line(line: Text, near: Sequence[Text], way: int) -> Text | None:
    box = _upright(line)
    following = (
        text
        for text in near
        if way * (_upright(text).cy - box.cy) > line.size / 2
        and box.x_overlap(_upright(text)) > 0
        and box.gap(_upright(text)) < LEADING * max(line.size, text.size)
        and max(line.size, text.size) < OTHER_SIZE * min(line.size, text.size)
    )
    return min(following, key=lambda text: abs(_upright(text).cy - box.cy), default=None)


def _lines(members: Sequence[Text], others: Sequence[Text]) -> tuple[str, ...]:
    """A street's town may stand beside it, and a number's label before it."""

    def beside(line: Text) -> list[Text]:
        box = _upright(line)
        level = (t for t in others if abs(_upright(t).cy - box.cy) < line.size / 3 and len(t.text) < 8)
        return [text for text in level if box.gap(_upright(text)) < SPACING * line.size]

    return tuple(
        " ".join(text.text for text in sorted([line, *beside(line)], key=lambda text: _upright(text).x0))
        for line in members
    )
