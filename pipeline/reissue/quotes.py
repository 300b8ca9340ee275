"""Whether a changed sheet still says what an earlier finding quoted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pipeline.finding import Evidence
from pipeline.geometry import Box
from pipeline.sheet import Sheet

#: A shorter quote that stands elsewhere on the sheet may well be about something else.
DISTINCTIVE_LETTERS = 12
#: Quotes that say whose value it is. Renaming a room mends none of its values.
NAMING_ROLES = frozenset({"tag", "schedule row", "room number"})
#: Points.
SAME_SPOT = 1.5


def look_again(quote: Evidence, sheet: Sheet) -> Box | Literal["gone", "unknown"]:
    """Where the quote stands now. Only text that was read exactly, and is nowhere, is gone."""
    words = _words(quote.source_text)
    if not words:
        return "unknown"
    there = [text for text in sheet.texts if text.box.gap(quote.box) == 0]
    if Counter(words) <= Counter(word for text in there for word in _words(text.text)):
        return quote.box
    wanted = "".join(words)
    elsewhere = [text for text in sheet.texts if wanted in "".join(_words(text.text))]
    if len(elsewhere) == 1 and len(wanted) >= DISTINCTIVE_LETTERS:
        return elsewhere[0].box.rounded()
    on_sheet = {word for text in sheet.texts for word in _words(text.text)}
    return "unknown" if elsewhere or on_sheet.issuperset(words) or quote.read_by != "text" else "gone"


def a_value_changed(quotes: Sequence[Evidence], sheet: Sheet) -> bool:
    """Whether one of a disagreement's values on this sheet is gone or overwritten, and not merely moved."""
    names = [quote for quote in quotes if quote.role in NAMING_ROLES]
    # Where a schedule's rows have shifted, another row's value lies on the spot.
    in_place = all(look_again(name, sheet) == name.box for name in names)
    for value in (quote for quote in quotes if quote not in names):
        now = look_again(value, sheet)
        overwritten = in_place and any(_in_place_of(text.box, value.box) for text in sheet.texts)
        if now == "gone" or (now == "unknown" and overwritten):
            return True
    return False


def _in_place_of(new: Box, old: Box) -> bool:
    """Text of another length keeps its start, its middle or its end."""
    x0, y0, x1, y1 = (now - then for now, then in zip(new, old, strict=True))
    return all(min(abs(a), abs(b), abs(a + b) / 2) < SAME_SPOT for a, b in ((x0, x1), (y0, y1)))


def _words(text: str) -> list[str]:
    return [word for part in text.upper().split() if (word := part.strip(".,;:"))]
