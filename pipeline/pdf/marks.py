"""What to copy and annotate for a marked-up set. Safe to import outside a helper process."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from pipeline.model.geometry import Box, Point
from pipeline.model.sheet_link import Link
from pipeline.pdf.mark_names import MarkName, PageOrigin

AUTHOR = "Conflict Checker"

Colour = tuple[float, float, float]


class Mark(NamedTuple):
    box: Box
    #: Unique in the file. PDF editors show it as the annotation's id.
    name: MarkName
    subject: str
    comment: str
    colour: Colour
    #: Words to print beside the box, if any.
    label: str = ""
    #: A line that was measured, and what it measures.
    line: tuple[Point, ...] = ()
    measures: str = ""


class MarkedPage(NamedTuple):
    source: Path
    origin: PageOrigin
    marks: tuple[Mark, ...] = ()
    #: Set for a page that cannot be copied: the words on the page that stands in for it.
    stand_in: str | None = None
    #: What a PDF reader shows in place of the page's number.
    name: str = ""
    superseded: bool = False
    links: tuple[Link, ...] = ()
    #: The page's lines of text, which no label may hide.
    lettering: tuple[Box, ...] = ()


class Bookmark(NamedTuple):
    level: int
    title: str
    #: In the marked-up file, counted from 1.
    page: int
    #: The name of the mark to zoom to.
    mark: MarkName | None = None
