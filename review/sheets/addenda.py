"""The addenda's items that belong to one page, or are written on it."""

from typing import NamedTuple

from pipeline.model.addenda import AddendumItem
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from review.sheets.marks import ViewerMark
from review.sheets.pages import JobSheet


class ItemOnPage(NamedTuple):
    item: AddendumItem
    #: Its place in its letter. Empty on the letter itself.
    url: str
    #: Its views or rows here, or its own lines.
    boxes: list[Box]
    #: The other places that it belongs to, each with an address if the set has it.
    others: list[tuple[str, str]]

    @property
    def marks(self) -> list[ViewerMark]:
        return [ViewerMark("addendum", box, self.item.name) for box in self.boxes]


def items_on(
    ref: PageRef, items: tuple[AddendumItem, ...], sheets: dict[PageRef, JobSheet]
) -> list[ItemOnPage]:
    found = []
    for item in items:
        written = [place.box for place in item.places if place.ref == ref]
        here = [link for link in item.links if ref in link.refs]
        if written or here:
            url = "" if written else sheets[item.places[0].ref].url_at(item.places[0].box)
            others = [
                (link.words, sheets[link.refs[0]].url_at(link.box) if link.refs else "")
                for link in item.links
                if link not in here
            ]
            found.append(ItemOnPage(item, url, written or [link.box for link in here if link.box], others))
    return found
