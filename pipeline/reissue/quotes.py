"""Whether a changed sheet still says what an earlier finding quoted."""

from __future__ import annotations

from collections import Counter
from typing import Literal

from pipeline.finding import Evidence
from pipeline.geometry import Box
from pipeline.sheet import Sheet

#: A shorter quote that stands elsewhere on the sheet may well be about something else.
DISTINCTIVE_LETTERS = 12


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


def stands_as_it_was(quote: Evidence, sheet: Sheet) -> bool:
    return any(text.text == quote.source_text and text.box.gap(quote.box) == 0 for text in sheet.texts)


def _words(text: str) -> list[str]:
    return [word for part in text.upper().split() if (word := part.strip(".,;:"))]
