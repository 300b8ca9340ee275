"""General notes, leader notes and the paragraphs of a specification, each with its heading."""

from __future__ import annotations

import re

from pipeline.geometry import Box
from pipeline.parts.notes import Note
from pipeline.read.leaders import leader_tips
from pipeline.read.paragraphs import Paragraph
from pipeline.read.reading import Reading

# In letter heights.
#: How far a note can stand below the last one under its heading, and how far in from the heading.
LIST_GAP, LIST_INDENT = 4.0, 10.0
MOST_HEADING_WORDS = 6
#: Anything longer is prose, and has no leader.
MOST_LEADER_LINES = 8

_WORD = re.compile(r"[^\W\d_]{3}")
_LISTED = re.compile(r"(?:\d{1,2}|[A-Za-z])[.)] ")
_HEADING = re.compile(r"(?:\bNOTES?|\bCRITERIA|\bREQUIREMENTS|\bLOADS|\bCODES|\bSUMMARY|:)$", re.IGNORECASE)


def read_notes(reading: Reading) -> None:
    """Adds them to `reading.sheet`. A note has a word and something more; a lone word is a label."""
    drawn = set(map(id, reading.drawn_texts))
    #: Each heading that is still open, with the last paragraph under it.
    lists: list[tuple[Paragraph, Box]] = []
    for paragraph in reading.paragraphs:
        if id(paragraph.lines[0]) not in drawn or not _WORD.search(paragraph.text):
            continue
        heading = _enter(paragraph, lists, reading.layout.body_size)
        if " " in paragraph.text:
            lines = tuple(line.quote for line in paragraph.lines)
            prose = heading or reading.sheet.spec or len(lines) > MOST_LEADER_LINES
            tips = () if prose else leader_tips(reading.layout, paragraph.box)
            reading.sheet.notes.append(Note(lines, heading, tips, reading.view_at(paragraph.box)))


def _enter(paragraph: Paragraph, lists: list[tuple[Paragraph, Box]], body_size: float) -> str:
    """Adds the paragraph to the list that it continues, and gives that list's heading."""
    first, box = paragraph.lines[0], paragraph.box
    if first.angle:
        return ""
    lists[:] = [(head, last) for head, last in lists if box.y0 - last.y1 < LIST_GAP * head.lines[0].size]
    over = [
        place
        for place, (head, _) in enumerate(lists)
        if abs(box.x0 - head.box.x0) < LIST_INDENT * first.size or box.x0 < head.box.cx < box.x1
    ]
    if _is_heading(paragraph, body_size):
        lists[:] = [*(entry for place, entry in enumerate(lists) if place not in over), (paragraph, box)]
    elif over:
        head = lists[over[-1]][0]
        lists[over[-1]] = head, box
        return head.lines[0].text
    return ""


def _is_heading(paragraph: Paragraph, body_size: float) -> bool:
    first = paragraph.lines[0]
    if first.text.count(" ") >= MOST_HEADING_WORDS or _LISTED.match(first.text):
        return False
    return bool(_HEADING.search(first.text)) or (len(paragraph.lines) == 1 and first.size > 1.15 * body_size)
