"""Addenda, bulletins and supplemental instructions, as they stand in `conflicts.json`."""

from typing import Literal

from pipeline.model.finding import Evidence, Record
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef


class ItemLink(Record):
    """A sheet, view or section that an item belongs to."""

    kind: Literal["sheet", "section"]
    #: `A2.3`, or `07 55 00`.
    number: str
    title: str | None = None
    #: The `5` of `5/A2.3`.
    view: str | None = None
    #: Where the item names no sheet, the mark whose schedule is on this one.
    mark: str | None = None
    #: Null where the set lacks it.
    file: str | None = None
    pages: tuple[int, ...] = ()
    #: The view, or the mark's row. Null where the sheet draws no such view.
    box: Box | None = None

    @property
    def refs(self) -> list[PageRef]:
        return [PageRef(self.file, page) for page in self.pages] if self.file else []

    @property
    def name(self) -> str:
        if self.kind == "section":
            return f"Section {self.number}"
        if self.mark:
            return f"{self.mark} on {self.number}"
        return f"{self.view}/{self.number}" if self.view else self.number

    @property
    def words(self) -> str:
        return self.name if self.file else f"{self.name} (not in the set)"


class AddendumItem(Record):
    #: "Addendum 2", "Bulletin 1" or "ASI 3".
    addendum: str
    #: As it is numbered, after the labels that it needs to be told apart: `B.2`. Empty where it has none.
    label: str
    #: It stands in a letter that is bound behind the addendum.
    attached: bool = False
    #: The headings that it stands under, outermost first.
    headings: tuple[str, ...] = ()
    text: str
    #: A MasterFormat division: "08".
    trade: str
    #: Its first line's words and its whole box, on each page of the letter that it runs over.
    places: tuple[Evidence, ...]
    links: tuple[ItemLink, ...] = ()

    @property
    def name(self) -> str:
        item = f"item {self.label}" if self.label else f"page {self.places[0].page}"
        return f"{self.addendum}, {'attachment, ' if self.attached else ''}{item}"
