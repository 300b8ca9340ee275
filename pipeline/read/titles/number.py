"""Finds the sheet's own number: large, in the corner, and often under a caption."""

from __future__ import annotations

import re
from math import hypot, log2
from statistics import median

from pipeline.page import PageContent, Text
from pipeline.read.dates import iso_date
from pipeline.read.titles.captions import Caption, caption_of
from pipeline.read.titles.ruling import parted
from pipeline.sheet_number import WIDE_PATTERN, looks_like_number

_WIDE = re.compile(WIDE_PATTERN)
_LETTERS = re.compile(r"[A-Z]{2,3}|COVER")
_COUNT = re.compile(r"(\S*[A-Z]\S*) OF \S+", re.IGNORECASE)

#: Notes are about this share of a sheet's short side: 3/32 inch on 24 inches, in points of type.
NOTE_SHARE = 0.0055
#: Without a caption, a number is this many times the size of notes. A bare `3` has to be larger still.
LARGE, VERY_LARGE = 1.4, 2.8
#: How far a number lies from a right-hand corner, in page sides: without a caption, and with one.
CORNER, CAPTIONED_CORNER = 0.22, 0.4
#: Scores count doublings of type size. These say what other evidence is worth.
CAPTION_WORTH, USUAL_FORM_WORTH, PAGE_SIDE_COST, TOP_CORNER_COST = 1.5, 1.0, 8.0, 1.5
#: A bubble is at most this many times as wide as the text in it is high.
BUBBLE_SIZE = 5.0


def find_number(values: list[Text], captions: list[Caption], content: PageContent) -> Text | None:
    if not values:
        return None
    # A cover has few notes, and a letter-size page has large ones.
    usual = median(text.size for text in content.texts)
    floor = NOTE_SHARE * min(content.width, content.height)
    notes = max(floor, min(usual, 3 * floor))
    scored = [
        (score, text)
        for text in map(_without_count, values)
        if (score := _score(text, notes, captions, content)) is not None
    ]
    if not scored:
        return None
    best = max(scored)[1]
    return best._replace(text=best.text.replace(" ", ""), stops=())


def _without_count(text: Text) -> Text:
    """`C-3 OF 12` is sheet C-3. `36 OF 442` is only a count."""
    if found := _COUNT.fullmatch(text.text):
        return text._replace(text=found[1], box=text.part(*found.span(1)).box, stops=())
    return text


def _score(text: Text, notes: float, captions: list[Caption], content: PageContent) -> float | None:
    across, down = 1 - text.box.x1 / content.width, 1 - text.box.y1 / content.height
    from_top = text.box.y0 / content.height
    distance = hypot(across, min(down, from_top))
    numbered = _WIDE.fullmatch(text.text)
    if distance > CAPTIONED_CORNER or not (numbered or _LETTERS.fullmatch(text.text)):
        return None
    usual_form = looks_like_number(text.text.replace(" ", ""))
    field = _field(text, captions, content)
    size = text.size / notes
    if field == "number":
        if not usual_form and size < (1 if numbered else VERY_LARGE):
            return None
    elif not numbered or distance > CORNER or size < (LARGE if _has_parts(text, usual_form) else VERY_LARGE):
        return None
    elif (field == "other" or from_top < down) and not (usual_form and size >= VERY_LARGE):
        return None
    if iso_date(text.text) or (field != "number" and _in_bubble(text, content, size)):
        return None
    evidence = CAPTION_WORTH * (field == "number") + USUAL_FORM_WORTH * usual_form
    return log2(size) + evidence - PAGE_SIDE_COST * distance - TOP_CORNER_COST * (from_top < down)


def _has_parts(text: Text, usual_form: bool) -> bool:
    """`A101` or `5.1.00`, which a dimension or a zone of the border never is."""
    return usual_form or len(re.findall(r"[A-Z]+|\d+", text.text)) > 2


def _field(text: Text, captions: list[Caption], content: PageContent) -> str | None:
    nearest = caption_of(text, captions)
    if nearest is None:
        return None
    rules = [
        rule for rule in content.rules if rule.gap(text.box) < text.box.gap(nearest.text.box) + text.size
    ]
    own = caption_of(text, [caption for caption in captions if not parted(caption.text.box, text.box, rules)])
    if own:
        return own.field
    # A caption can have a cell of its own, just above or before its value.
    return nearest.field if nearest.text.box.gap(text.box) < text.size else None


def _in_bubble(text: Text, content: PageContent, size: float) -> bool:
    """A grid line's or a view's label. Some firms ring the sheet number too, but far larger."""
    return size < VERY_LARGE and any(
        shape.outline == "circle" and shape.box.holds(text.box) and shape.box.width < BUBBLE_SIZE * text.size
        for shape in content.shapes
    )
