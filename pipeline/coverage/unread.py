"""The parts of a sheet that no reader made sense of."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from pipeline.facts.use import unchecked
from pipeline.model.geometry import Box, union
from pipeline.model.sheet import Sheet
from pipeline.model.unchecked_place import UncheckedPlace
from pipeline.ocr.regions import whole_pictures

#: Points. A picture that is smaller either way is a symbol or a piece of hatching.
SMALLEST_PICTURE = 36
#: A picture of this share of the page, with text on it, is how the sheet was plotted.
BACKDROP = 0.5
#: The share of a sheet, along its right edge or its bottom, in which pictures are logos and seals.
TITLE_STRIP = 0.13


def not_understood(sheet: Sheet, logos: Collection[Box] = ()) -> Iterator[UncheckedPlace]:
    for part in sheet.unread:
        what = "Part of the sheet" if part.box else "The sheet"
        yield unchecked(sheet, part.box, what, part.reason, "unread")
    for table in sheet.unread_tables:
        why = "It looks like a table, and its rows and columns were not made out."
        yield unchecked(sheet, table.box, " ".join(table.text.split()) or "Untitled table", why, "unread")
    page = Box(0, 0, sheet.width, sheet.height)
    if pictures := [
        box
        for box in whole_pictures([tile for tile in sheet.illustrations if tile not in logos], page)
        if min(box.width, box.height) >= SMALLEST_PICTURE
        and box.area < BACKDROP * page.area
        and not (sheet.number and max(box.x0 / page.width, box.y0 / page.height) > 1 - TITLE_STRIP)
    ]:
        why = "Any words in a picture that is small, or lies under text, were not read."
        yield unchecked(sheet, union(pictures), "Pictures", why, "picture", pictures)
