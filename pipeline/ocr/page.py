"""Reads the unread parts of one page, title block first, for as long as it is given."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pipeline.model.geometry import Box, union
from pipeline.model.layout import Layout, Nearby
from pipeline.model.page import PageContent, Text
from pipeline.model.sheet import NOT_MADE_OUT, PHOTOGRAPH, TitleBlock, Unread
from pipeline.ocr.drawn import Drawn, GlyphChooser, lines_in
from pipeline.ocr.linework import missed_labels, traced
from pipeline.ocr.pictured import HEADINGS, NOTES, LineFinder, LineReader
from pipeline.ocr.regions import FEWEST_LETTERS, Regions, regions_without_text
from pipeline.ocr.scan import Scan
from pipeline.ocr.strips import OcrLine, Reading
from pipeline.ocr.tidy import SAME_PLACE, once, parted, rejoined
from pipeline.ocr.transcript import agree, reconciled
from pipeline.ocr.typeface import Typeface
from pipeline.pdf.glyphs import Glyphs
from pipeline.pdf.outlines import shapes_of
from pipeline.pdf.raster import Grey
from pipeline.pdf.strokes import rules_of

#: Pixels along the page's longer side, so that a half-size print reads the same, and the most a point.
SCAN_PIXELS, FINEST = 8000, 300 / 72
#: The share of that at which it shows whether drawn lettering is masked, or a picture is a photograph.
GLANCE = 0.3
#: The share of the time that finding lines in a scan may take. The rest is kept for reading them.
FINDING_SHARE = 0.7
#: Points that are rendered around garbled text, whose boxes come from a font that cannot be trusted.
AROUND = 20
#: The height of the largest view number, as a share of the longer side of a sheet of at least this size.
LARGEST_MARK, SMALL_SHEET = 0.011, 1728
#: How far the sheet's number lies from its corner, as `_from_title_block` measures.
CORNER = 0.08
#: Points by which a stored box may fall short of its marks.
ROUNDED = 0.1
#: A scan in which more than this share of the lines could not be made out was not read.
ILLEGIBLE = 0.5

OUT_OF_TIME = "OCR ran out of time before it read all of this part."


@dataclass
class PageOcr:
    content: PageContent
    glyphs: Sequence[Glyphs]
    render: Callable[[Box, float], Grey]
    #: By `time.monotonic`.
    deadline: float
    unread: list[Unread] = field(default_factory=list)
    _texts: list[Text] = field(default_factory=list)
    _letters: list[Drawn] = field(default_factory=list)
    _typeface: Typeface = field(default_factory=Typeface)
    _traced: list[np.ndarray] = field(default_factory=list)

    def __post_init__(self) -> None:
        # A scan's invisible text is set aside, so that the scan is read as if it had none.
        self._claimed = [text for text in self.content.texts if text.read_by == "ocr"]
        if self._claimed:
            self.content = replace(self.content, texts=[t for t in self.content.texts if t.read_by != "ocr"])

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.content)

    def read(self, title_block: TitleBlock) -> PageContent:
        """The content with what was read added to it, or itself if nothing was. The rest is in `unread`."""
        regions = regions_without_text(self._layout, title_block)
        if regions.drawn and any(len(glyphs.boxes) for glyphs in self.glyphs) and self._is_lettered(regions):
            self._read_drawn(regions)
        if regions.garbled:
            self._read_garbled(regions.garbled)
        for picture in sorted(regions.pictures, key=self._from_title_block):
            self._read_picture(picture)
        # Lettering can be drawn in an order, or cut into scraps, that only its pixels make sense of.
        scanned = sum(picture.area for picture in regions.pictures) > self.content.box.area / 2
        found = sum(len(text.text) for text in self._texts) >= FEWEST_LETTERS
        if regions.bare and not (found or scanned or title_block.number):
            self._read_picture(self.content.box)
        return self._with_texts() if self._texts or self._traced or self._claimed else self.content

    def _with_texts(self) -> PageContent:
        page, known = self.content.box, self.content.texts
        assert self.content.segments is not None
        segments = np.vstack([_without(self.content.segments, self._letters), *self._traced])
        lines = replace(self.content, segments=segments, rules=rules_of(segments, page))
        layout = Layout(lines)
        found = rejoined(once(self._texts, page), page)
        found = [part for text in found for part in parted(text, layout)]
        found, alone = reconciled(self._claimed, found, page)
        texts = known + found + list(self._borne_out(alone))
        return replace(lines, texts=texts, shapes=shapes_of(segments, texts, page))

    def _borne_out(self, claimed: list[Text]) -> Iterator[Text]:
        """Each is read where it lies. In a part that is named as unread, it is all that there is."""
        unread = [part.box for part in self.unread if part.box]
        kept = [text for text in claimed if any(box.holds(text.box) for box in unread)]
        yield from kept
        if rest := [text for text in claimed if text not in kept]:
            reader = LineReader(self._scan(union(text.box for text in rest).grown(AROUND)))
            for index in self._in_time([text.box for text in rest], self.deadline):
                text = rest[index]
                reading = reader.read(OcrLine(text.box, 0).turned(90 * (text.angle % 180 == 90)))
                if agree(text.text, reading.text):
                    yield text
                elif reading.sure:
                    yield reading.as_text()

    def _is_lettered(self, regions: Regions) -> bool:
        """Chairs and roof panels stand in rows as letters do. If no such row reads as a word, none is."""
        for box in regions.suspects:
            if time.monotonic() > self.deadline:
                return True
            lines = (drawn for glyphs in self.glyphs for drawn in lines_in(glyphs, box.grown(ROUNDED)))
            if any(self._typeface.read(drawn).is_word for drawn in lines):
                return True
        return not regions.suspects

    def _read_drawn(self, regions: Regions) -> None:
        glance = self._scan(self.content.box, GLANCE)
        layers = [GlyphChooser(glyphs, self.content.box) for glyphs in self.glyphs]

        def read(lines: Iterable[Drawn]) -> list[Drawn]:
            """Returns those that proved to be no lettering."""
            placed = [(drawn, drawn.line.box) for drawn in lines]
            wanted = [
                d for d, box in placed if regions.may_be_drawn(box) and self._is_new(box) and d.shows(glance)
            ]
            order = self._in_time([drawn.line.box for drawn in wanted], self.deadline)
            return [wanted[index] for index in order if not self._keep_drawn(wanted[index])]

        symbols = read(drawn for layer in layers for drawn in layer.lines())
        read(drawn for layer in layers for drawn in layer.inside(symbols))

    def _keep_drawn(self, drawn: Drawn) -> bool:
        kept = self._keep(self._typeface.read(drawn))
        if kept and not drawn.glyphs.filled:
            self._letters.append(drawn)
        return kept

    def _read_garbled(self, garbled: Sequence[Box]) -> None:
        lines = [OcrLine(box, 0).turned(90 * (box.height > box.width)) for box in garbled]
        self._read_lines(self._scan(union(garbled).grown(AROUND)), lines)

    def _read_picture(self, picture: Box) -> None:
        if time.monotonic() > self.deadline:
            self.unread.append(Unread(OUT_OF_TIME, picture, passing=True))
        elif not self._scan(picture, GLANCE / 3).on_paper:
            self.unread.append(Unread(PHOTOGRAPH, picture))
        else:
            scan = self._scan(picture)
            self._read_lines(scan, [line for line in self._find_lines(scan) if self._is_new(line.box)])
            self._trace(scan)

    def _trace(self, scan: Scan) -> None:
        page = replace(self.content, texts=self.content.texts + self._texts)
        self._traced.append(segments := traced(scan, page))
        labels = list(missed_labels(scan, replace(page, shapes=shapes_of(segments, [], page.box))))
        for index in self._in_time([line.box for line in labels], self.deadline):
            self._keep(scan.read(labels[index]))

    def _find_lines(self, scan: Scan) -> list[OcrLine]:
        now = time.monotonic()
        finders = [LineFinder(scan, sight) for sight in (NOTES, HEADINGS)]
        looks = [(finder, tile) for finder in finders for tile in finder.tiles()]
        for index in self._in_time([tile for _, tile in looks], now + FINDING_SHARE * (self.deadline - now)):
            finder, tile = looks[index]
            finder.look_at(tile)
        notes, headings = (list(finder.lines()) for finder in finders)
        boxes = [line.box for line in notes]
        near = Nearby(boxes, boxes, self.content.box)
        return notes + [line for line in headings if not _covered(line.box, near(line.box))]

    def _read_lines(self, scan: Scan, lines: list[OcrLine]) -> None:
        reader = LineReader(scan)
        order = self._in_time([line.box for line in lines], self.deadline)
        kept = [self._keep(reader.read(lines[index])) for index in order]
        if kept.count(False) > ILLEGIBLE * len(kept):
            self.unread.append(Unread(NOT_MADE_OUT, scan.box))

    def _in_time(self, boxes: list[Box], deadline: float) -> Iterator[int]:
        """Their indexes, from the title block outwards. Those that the deadline cuts off are noted."""
        order = sorted(range(len(boxes)), key=lambda index: self._from_title_block(boxes[index]))
        for done, index in enumerate(order):
            if time.monotonic() > deadline:
                left = union(boxes[late] for late in order[done:]).rounded()
                self.unread.append(Unread(OUT_OF_TIME, left, passing=True))
                return
            yield index

    def _from_title_block(self, box: Box) -> float:
        """Title blocks run along the right edge or the bottom, and end in that corner."""
        across, down = 1 - box.x1 / self.content.width, 1 - box.y1 / self.content.height
        return min(across, down) + (across + down) / 10

    def _scan(self, box: Box, share: float = 1) -> Scan:
        scale = min(FINEST, SCAN_PIXELS / max(self.content.width, self.content.height))
        return Scan.of(self.render(box, share * scale))

    def _is_new(self, box: Box) -> bool:
        return self.content.box.holds(box) and not _covered(box, [t.box for t in self._layout.texts(box)])

    def _keep(self, reading: Reading) -> bool:
        if kept := reading.sure and not self._is_symbol(reading):
            text = reading.as_text()
            # A picture that fills the page is a scan, with its own transcript beneath it.
            patches = (patch for patch in self.content.patches if patch.area < self.content.box.area / 2)
            self._texts.append(text._replace(markup=any(patch.holds(text.box) for patch in patches)))
        return kept

    def _is_symbol(self, reading: Reading) -> bool:
        """A column in plan reads as H. Only a sheet's number is ever so short and so large."""
        large = reading.line.frame.height > LARGEST_MARK * max(
            self.content.width, self.content.height, SMALL_SHEET
        )
        return large and len(reading.text) <= 2 and self._from_title_block(reading.line.box) > CORNER


def _covered(box: Box, others: list[Box]) -> bool:
    return sum(other.shared_area(box) for other in others) >= SAME_PLACE * box.area


def _without(segments: np.ndarray, letters: list[Drawn]) -> np.ndarray:
    """A stroked O is no bubble, and the bar of a T is no rule."""
    keep = np.ones(len(segments), bool)
    for glyphs, row, _ in letters:
        for start, end in glyphs.spans[row.first : row.last + 1]:
            keep[start:end] = False
    return segments[keep]
