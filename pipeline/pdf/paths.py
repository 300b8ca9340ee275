"""Takes what is needed from each of a page's paths as MuPDF meets it.

A list of them all would be most of a helper's memory, and costs a third more time to build, walk and free.
"""

from __future__ import annotations

import struct
from array import array

import pymupdf

from pipeline.model import limits
from pipeline.pdf.batching import batched_strokes
from pipeline.pdf.strokes import Drawn, add_boxes, add_edges, add_strokes, is_white

#: Points. A pen this wide can blot out a line of text.
BROAD = 4.0
#: Coordinates that are gathered in a list before they are packed, in a quarter of the room.
GATHERED = 4096


class Paths:
    """Coordinates are the stored page's, not yet turned. Segments are runs of x0, y0, x1, y1."""

    def __init__(self, page: pymupdf.Page) -> None:
        self._most = limits.PAGE_PATHS.most
        self.strokes = array("d")
        #: The edges of what is filled with ink.
        self.fills = array("d")
        self._strokes: list[float] = []
        self._fills: list[float] = []
        #: The box of each line, curve or rectangle that a broad pen draws, as two opposite corners.
        self.broad_strokes: list[float] = []
        #: The last path, if it was a fill: the next one may be its stroke.
        self._fill: Drawn | None = None
        self._error: Exception | None = None
        with batched_strokes(page) as self.count:
            page.get_cdrawings(callback=self._meet)
        if self._error:
            raise self._error
        if self._fill:
            self._add_filled(self._fill)
        self._pack()
        limits.PAGE_PATHS.check(self.count, "The page")

    def _meet(self, path: Drawn) -> None:
        if self.count > self._most:
            return
        try:
            if len(self._strokes) > GATHERED or len(self._fills) > GATHERED:
                self._pack()
            if path["type"] == "s":
                items = path["items"]
                if path["width"] >= BROAD:
                    add_boxes(items, path["width"] / 2, self.broad_strokes)
                # Nearly every path of a drawing is one line of a pen, which is worth saving two calls for.
                if len(items) == 1 and not self._fill and not path["closePath"] and items[0][0] == "l":
                    self.count += 1
                    self._strokes += items[0][1] + items[0][2]
                    return
            if fill := self._fill:
                self._fill = None
                if path["type"] == "s" and path["items"] == fill["items"]:
                    self._add_filled({**path, **fill, "type": "fs"})
                    return
                self._add_filled(fill)
            if path["type"] == "f":
                self._fill = path
            else:
                self.count += 1
                add_strokes(path, self._strokes)
        except Exception as error:
            # PyMuPDF would swallow it, and a page with lines missing would pass for read.
            self._error = error

    def _pack(self) -> None:
        for gathered, packed in ((self._strokes, self.strokes), (self._fills, self.fills)):
            packed.frombytes(struct.pack(f"{len(gathered)}d", *gathered))
            gathered.clear()

    def _add_filled(self, path: Drawn) -> None:
        self.count += 1
        add_strokes(path, self._strokes)
        if not is_white(path["fill"]):
            add_edges(path["items"], self._fills)
