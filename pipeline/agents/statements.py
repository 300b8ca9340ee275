"""Which of the linked assertions say something of the building, and the entries that print them."""

from collections.abc import Callable
from functools import cache

from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.parts import Entry
from pipeline.model.assertion import Assertion
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef

#: The attributes whose values are free words.
WORDED = ("text", "remarks", "description")


@once_a_set
def of_the_building(drawings: DrawingSet) -> Callable[[Assertion], bool]:
    """False for the border's lettering, and for a note that is only the name of a view, a level or a room."""

    @cache
    def border(ref: PageRef) -> list[Box]:
        parts = (part for part in contents_of(drawings).parts(ref) if part.kind in ("title block", "index"))
        return [line.box for part in parts for entry in part.entries for line in entry.lines]

    @cache
    def names(ref: PageRef) -> list[Box]:
        sheet = drawings.at(ref)
        return [
            *(view.title.box for view in sheet.views),
            *(level.name.box for level in sheet.levels),
            *(room.name.box for room in sheet.rooms),
        ]

    def says_something(said: Assertion) -> bool:
        if said.subject:
            return True
        boxes = (*border(said.ref), *(names(said.ref) if said.attribute == "text" else ()))
        return not any(map(said.quote.box.holds, boxes))

    return says_something


def as_entry(said: Assertion) -> Entry:
    return Entry(said.ref, said.quote.box, said.quote.text, (said.quote,))


def entries_printing(drawings: DrawingSet, said: Assertion) -> list[Entry]:
    """Its whole row, or every piece of its note. A model's reading stands for itself."""
    box = said.quote.box
    entries = () if said.by_model else contents_of(drawings).entries(said.ref)
    near = (entry for entry in entries if entry.box.touches(box))
    return [e for e in near if any(box.holds(q.box) or q.box.holds(box) for q in e.lines)] or [as_entry(said)]
