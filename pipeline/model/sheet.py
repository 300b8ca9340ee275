"""What the readers understood of one page."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote, Text
from pipeline.model.parts.datums import Ceiling, Dimension, Grid, Level, Spot
from pipeline.model.parts.members import MemberLabel
from pipeline.model.parts.notes import Note, SpecPage
from pipeline.model.parts.panels import Panel
from pipeline.model.parts.plans import PlanView, Scaling
from pipeline.model.parts.swings import Swing
from pipeline.model.parts.tables import Table
from pipeline.model.parts.tags import Room, Tag

TextSource = Literal["text", "ocr", "vision", "none"]


@dataclass(frozen=True, slots=True)
class Revision:
    """One row of a revision block, or one issue column of an index."""

    mark: str
    description: str
    #: ISO date, where the row has one that can be read.
    date: str | None
    quote: Quote


@dataclass(frozen=True, slots=True)
class TitleReading:
    """A paragraph of a title block that could be the sheet's title."""

    lines: tuple[Quote, ...]
    score: float
    #: Whether a caption such as SHEET TITLE says that it is.
    captioned: bool = False


@dataclass(frozen=True, slots=True)
class TitleBlock:
    box: Box | None = None
    number: Quote | None = None
    title: Quote | None = None
    revisions: tuple[Revision, ...] = ()
    #: Likeliest first. The rest of the set can overrule the first.
    readings: tuple[TitleReading, ...] = ()


@dataclass(frozen=True, slots=True)
class IndexRow:
    number: Quote
    title: Quote | None
    #: The issues that the index marks for this row.
    issues: tuple[Revision, ...] = ()
    #: The mark in the index's "current revision" column.
    revision: Quote | None = None


@dataclass(frozen=True, slots=True)
class SheetIndex:
    box: Box
    rows: tuple[IndexRow, ...]
    #: The columns of its issue matrix, oldest first. Empty where it has none.
    issues: tuple[Revision, ...] = ()


@dataclass(frozen=True, slots=True)
class View:
    """A plan, section or detail. `id` is None for a titled view without a bubble."""

    id: Quote | None
    title: Quote
    scale: str | None
    #: Its part of the page, with its title. Of a plan or a lone view, what its lettering covers.
    box: Box
    #: The part that its linework covers.
    extent: Box | None = None
    #: Inches of the building to a point of the page.
    inches: float | None = None
    #: What `inches` was settled from.
    scaling: Scaling | None = None


@dataclass(frozen=True, slots=True)
class Callout:
    """A pointer to a sheet, or to one view on it."""

    quote: Quote
    #: The sheet as spelled here. None is this sheet.
    sheet: str | None
    view: str | None
    form: Literal["bubble", "note"]
    #: The whole note that holds it.
    note: Quote | None = None
    #: A bubble with a blank or a dash where its target belongs.
    empty: bool = False
    #: The sheets of bubbles that are printed over this one, any of which the view may belong to.
    rivals: tuple[str, ...] = ()
    #: A mark with its ids around the sheet's number, which leads to elevations.
    elevation: bool = False

    def is_equipment_tag(self, own_sheet: str | None) -> bool:
        """EF over 4 is a fan. A, AA or B1 over 4 is a section, but only among sheets that are numbered so."""
        view = self.view or ""
        if self.form != "bubble" or not view[:1].isalpha() or not (self.sheet or "").isdecimal():
            return False
        return (view.isalpha() and len(set(view)) > 1) or not (own_sheet or "0").isdecimal()


@dataclass(frozen=True, slots=True)
class Unread:
    """Part of a page that proves nothing, because it could not be read."""

    reason: str
    box: Box | None = None
    #: The fault was the moment's and not the page's, so another try may read it.
    passing: bool = False
    #: `damage`, or the name of the reader that failed. Empty for words that are merely not text.
    fault: str = ""


PHOTOGRAPH = "A photograph or a rendering. Any words in it were not read."
NOT_MADE_OUT = "OCR could make out little of the lettering here."
DAMAGED = Unread("The page's data is damaged, so any part of it may be missing.", fault="damage")


@dataclass(slots=True)
class Sheet:
    ref: PageRef
    width: float = 0
    height: float = 0
    text_source: TextSource = "none"
    texts: list[Text] = field(default_factory=list)
    title_block: TitleBlock = field(default_factory=TitleBlock)
    indexes: list[SheetIndex] = field(default_factory=list)
    views: list[View] = field(default_factory=list)
    callouts: list[Callout] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    #: Numbered notes, columns of keys and rows of drawn types: no tables, but tags may point to them.
    key_lists: list[Table] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    levels: list[Level] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    ceilings: list[Ceiling] = field(default_factory=list)
    dimensions: list[Dimension] = field(default_factory=list)
    swings: list[Swing] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    rooms: list[Room] = field(default_factory=list)
    members: list[MemberLabel] = field(default_factory=list)
    plans: list[PlanView] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    spec: SpecPage | None = None
    unread: list[Unread] = field(default_factory=list)
    #: Why reading the page failed outright, if it did.
    failure: str | None = None
    #: Of what the page draws, whatever file holds it.
    content_hash: str | None = None
    #: The words that mark the whole sheet as void.
    void: Quote | None = None
    #: The rows, notes and views that are marked as not live, and were left out of all the above.
    set_aside: list[Quote] = field(default_factory=list)
    #: Pictures outside the title block that were taken for symbols or backdrops, and not read.
    illustrations: list[Box] = field(default_factory=list)
    #: Ruled grids and titles of schedules that gave no table: the title or the first words, and the place.
    unread_tables: list[Quote] = field(default_factory=list)

    @property
    def faults(self) -> list[Unread]:
        return [part for part in self.unread if part.fault]

    @property
    def damaged(self) -> bool:
        return DAMAGED in self.unread

    def not_drawn_in(self, plan: PlanView) -> list[Box]:
        """The lettering, tables and inset views that lie over a plan."""
        insets = (view.extent for view in self.views if view.extent and view.extent.area < plan.box.area)
        boxes = (*(text.box for text in self.texts), *(t.box for t in self.tables if t.title), *insets)
        return list(filter(plan.box.touches, boxes))

    def may_lack(self, *readers: str) -> bool:
        """Whether a failure or damage may have cost something of the page, or one of these readers failed."""
        return bool(self.failure) or self.damaged or any(part.fault in readers for part in self.unread)

    @property
    def wants_ocr(self) -> bool:
        """A sheet with no number may draw just that as lines. Pages of text are portrait, and have none."""
        not_text = any(not part.fault for part in self.unread)
        return not_text or not self.texts or (self.number is None and self.width > self.height)

    @property
    def number(self) -> str | None:
        return self.title_block.number.text if self.title_block.number else None

    @property
    def title(self) -> str | None:
        return self.title_block.title.text if self.title_block.title else None

    @property
    def name(self) -> str:
        """What a person calls this page: its number, or else its file and page."""
        return self.number or f"{self.ref.file} p. {self.ref.page}"

    @property
    def lasting_name(self) -> str:
        """For fingerprints: its name in whatever file it comes. Pages with no number or title share one."""
        return self.number or f"unnumbered {self.title or ''}"
