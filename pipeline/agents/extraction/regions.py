"""The parts of a sheet in which a model may find what the readers did not."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.agents.pictures import legible_side, pictures_of
from pipeline.model.geometry import Box
from pipeline.model.sheet import PHOTOGRAPH, Sheet

#: A view from which fewer things than this were read says what it says in linework.
FEWEST_PARTS = 2
#: Fewer lines than this from OCR, in one picture of a text sheet, are a seal or a logo.
FEWEST_LINES = 3
#: A view with this many lines of text, its title among them, has its lettering in the text layer.
LETTERED = 6


class Region(NamedTuple):
    #: Lower is worth more.
    rank: int
    what: str
    #: Each fills one picture.
    tiles: list[Box]


def regions_of(sheet: Sheet) -> Iterator[Region]:
    page = Box(0, 0, sheet.width, sheet.height)
    if sheet.failure or not (sheet.texts or sheet.unread):
        return
    if sheet.text_source != "text" or any(part.box is None for part in sheet.unread):
        yield Region(1 if sheet.text_source == "ocr" else 0, "the lettering", _tiles(sheet, page))
        return
    # Logos and seals are in the title block.
    photographs = [part.box for part in sheet.unread if part.reason == PHOTOGRAPH]
    mute = [box for box in (sheet.title_block.box, *photographs) if box]
    unread = [part.box for part in sheet.unread if part.box and not any(m.contains(part.box) for m in mute)]
    yield Region(0, "the unread parts", [tile for box in unread for tile in _tiles(sheet, box)])
    guessed = [t.box for t in sheet.texts if t.read_by == "ocr" and not any(m.holds(t.box) for m in mute)]
    by_ocr = [tile for tile in _tiles(sheet, page) if sum(map(tile.holds, guessed)) >= FEWEST_LINES]
    yield Region(1, "the parts that OCR read", by_ocr)
    quiet = [
        tile
        for box in _quiet_views(sheet)
        if not any(t.contains(box) for t in by_ocr)
        for tile in _of_view(sheet, box)
    ]
    yield Region(2, "the views with few labels", quiet)


def _tiles(sheet: Sheet, box: Box) -> list[Box]:
    return [picture.box for picture in pictures_of(sheet, box)]


def _quiet_views(sheet: Sheet) -> list[Box]:
    """A scale tells a drawing from a titled block of notes."""
    scales = {view.scale for view in sheet.views}
    notes = [n for n in sheet.notes if n.tips or (n.text.count(" ") > 1 and n.text not in scales)]
    kinds = (sheet.members, notes, sheet.dimensions, sheet.levels, sheet.ceilings, sheet.tags, sheet.rooms)
    read = Counter(part.view for kind in kinds for part in kind)
    quiet = (view.box for place, view in enumerate(sheet.views) if view.scale and read[place] < FEWEST_PARTS)
    return [box for box in quiet if sum(box.holds(text.box) for text in sheet.texts) < LETTERED]


def _of_view(sheet: Sheet, box: Box) -> list[Box]:
    """A view's box covers only its lettering, and its drawing stands above its title."""
    least = legible_side(sheet) / 2
    return _tiles(sheet, Box(box.x0, min(box.y0, box.y1 - least), max(box.x1, box.x0 + least), box.y1))
