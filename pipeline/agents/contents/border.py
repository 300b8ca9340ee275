"""The lettering of the sheets' borders, which says nothing of the building."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pipeline.model.geometry import Box
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet

#: A line's words and place.
Printing = tuple[str, int, int]
#: The border and the title block lie within this share of the page from an edge.
MARGIN = 0.16
#: Lettering there is theirs if this share of the sheets, and three or more, have it at one place.
ON_MANY, FEWEST_SHEETS = 0.1, 3


def border_lettering(sheets: Sequence[Sheet]) -> set[Printing]:
    """Firms, addresses and zone letters. The readers find only part of a title block."""
    uses = Counter(
        p for sheet in sheets for p in {printing_of(t.quote) for t in sheet.texts if _in_margin(sheet, t.box)}
    )
    return {
        printing for printing, count in uses.items() if count >= max(FEWEST_SHEETS, ON_MANY * len(sheets))
    }


def printing_of(line: Quote) -> Printing:
    return line.text, round(line.box.x0), round(line.box.y0)


def _in_margin(sheet: Sheet, box: Box) -> bool:
    """A title block runs down the right or along the foot. The other two edges have only zone marks."""
    x, y = box.cx / max(sheet.width, 1), box.cy / max(sheet.height, 1)
    return max(x, y) > 1 - MARGIN or min(x, y) < MARGIN / 5
