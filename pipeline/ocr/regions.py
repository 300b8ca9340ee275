"""Names the parts of a page that hold words which are not text. They are what OCR is given."""

from __future__ import annotations

from typing import NamedTuple

from pipeline.model.geometry import Box, union
from pipeline.model.layout import Layout
from pipeline.model.sheet import TitleBlock, Unread

#: A drawing with fewer letters than this outside its title block, and this many lines, draws its lettering.
FEWEST_LETTERS, MANY_SEGMENTS = 60, 3000
#: A picture of this share of the page can be a table or a scanned detail; logos and seals are smaller.
LARGE_PICTURE = 0.01
#: A picture under this many letters of text is the backdrop of a view, not a picture of words.
LABELLED = 40
#: One drawn word is a logo or a chance. Many are the sheet's usual lettering.
FEWEST_WORDS, MANY_WORDS = 2, 25
#: In letter heights: how far from a drawn word the rest of its note or table may lie.
NOTE_REACH = 20
#: Points between the tiles into which an exporter cuts one picture.
SEAM = 1.0


class Regions(NamedTuple):
    #: Whether the page has next to no text, so that any of it could hold lettering.
    bare: bool
    #: Where lettering may be drawn as strokes or outlines.
    drawn: list[Box]
    pictures: list[Box]
    garbled: list[Box]
    #: A title block that was read as text. Its logos and seals are not worth reading.
    settled: Box | None
    #: The rows of marks that are the only sign of drawn lettering. Empty if the page lacks text as well.
    suspects: list[Box]

    def may_be_drawn(self, box: Box) -> bool:
        return any(part.touches(box) for part in self.drawn) and not (
            self.settled and self.settled.holds(box)
        )


def unread_parts(layout: Layout, title_block: TitleBlock) -> list[Unread]:
    regions = regions_without_text(layout, title_block)
    if regions.bare:
        return [Unread("The page has little or no text: its lettering is a picture or is drawn as lines.")]
    parts = [Unread("A picture, whose words were not read.", picture) for picture in regions.pictures]
    if words := _drawn_words(layout, regions.settled):
        parts.append(Unread("Lettering that is drawn as lines.", union(words)))
    if regions.garbled:
        parts.append(Unread("Text in a font that does not name its letters.", union(regions.garbled)))
    return parts


def regions_without_text(layout: Layout, title_block: TitleBlock) -> Regions:
    content, block = layout.content, title_block.box
    settled = block if title_block.title else None
    words = _drawn_words(layout, settled)
    letters = sum(
        len(text.text) for text in content.texts if not (text.markup or (block and block.holds(text.box)))
    )
    busy = len(words) >= MANY_WORDS or (
        content.segments is not None and len(content.segments) > MANY_SEGMENTS
    )
    bare = letters < FEWEST_LETTERS and bool(busy or content.pictures)
    pictures = [
        picture
        for picture in whole_pictures(content.pictures, content.box)
        if picture.area > LARGE_PICTURE * content.box.area
        and not (settled and settled.grown(SEAM).contains(picture))
        and (bare or not block or _letters_on(picture, layout) < LABELLED)
    ]
    pictures += [patch for patch in content.patches if not any(whole.holds(patch) for whole in pictures)]
    everywhere = bare or not block or len(words) >= MANY_WORDS
    drawn = [content.box] if everywhere else [w.grown(NOTE_REACH * min(w.width, w.height)) for w in words]
    return Regions(bare, drawn, pictures, content.garbled, settled, [] if bare or not block else words)


def _drawn_words(layout: Layout, settled: Box | None) -> list[Box]:
    words = [word for word in layout.content.drawn_words if not (settled and settled.holds(word))]
    return words if len(words) >= FEWEST_WORDS else []


def _letters_on(picture: Box, layout: Layout) -> int:
    return sum(
        len(text.text) for text in layout.texts(picture) if picture.holds(text.box) and not text.markup
    )


def whole_pictures(tiles: list[Box], page: Box) -> list[Box]:
    """The tiles of one picture are drawn one after another. Each is cut to the page."""
    whole: list[Box] = []
    for tile in tiles:
        tile = Box(max(tile.x0, 0), max(tile.y0, 0), min(tile.x1, page.x1), min(tile.y1, page.y1))
        if tile.width > 0 and tile.height > 0:
            while whole and whole[-1].grown(SEAM).touches(tile):
                tile = union([whole.pop(), tile])
            whole.append(tile)
    return whole
