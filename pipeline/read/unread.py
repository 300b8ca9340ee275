"""Names the parts of a page that hold words which were not read."""

from __future__ import annotations

from pipeline.geometry import Box, union
from pipeline.read.layout import Layout
from pipeline.sheet import Unread

#: A drawing with fewer letters than this outside its title block, and this many lines, draws its lettering.
FEWEST_LETTERS, MANY_SEGMENTS = 60, 3000
#: A picture of this share of the page can be a table or a scanned detail; logos and seals are smaller.
LARGE_PICTURE = 0.02


def unread_parts(layout: Layout, title_block: Box | None) -> list[Unread]:
    content = layout.content
    body = [text for text in content.texts if not (title_block and title_block.holds(text.box))]
    drawn = content.segments is not None and len(content.segments) > MANY_SEGMENTS
    if sum(len(text.text) for text in body) < FEWEST_LETTERS and (drawn or content.pictures):
        return [Unread("The page has little or no text: its lettering is a picture or is drawn as lines.")]
    parts = [
        Unread("A picture, whose words were not read.", picture)
        for picture in content.pictures
        if picture.area > LARGE_PICTURE * content.box.area and not layout.texts(picture)
    ]
    if content.garbled:
        parts.append(Unread("Text in a font that does not name its letters.", union(content.garbled)))
    return parts
