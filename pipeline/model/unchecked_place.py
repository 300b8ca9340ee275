"""What no check used, as `conflicts.json` holds it."""

from typing import Literal

from pipeline.model.finding import Record
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.phrases import sheet_name

PlaceKind = Literal["table", "part_of_table", "tags", "picture", "unread", "other"]


class UncheckedPlace(Record):
    """A part of a sheet in which a defect would not have been found."""

    file: str
    page: int
    sheet: str | None
    #: Null for the whole page.
    box: Box | None = None
    kind: PlaceKind = "other"
    #: "DOOR SCHEDULE", or "Tags like EF-1".
    what: str
    #: One sentence.
    why: str
    #: Where only parts of `box` are meant, such as scattered tags or some columns, each of them.
    parts: tuple[Box, ...] = ()

    @property
    def ref(self) -> PageRef:
        return PageRef(self.file, self.page)

    @property
    def boxes(self) -> tuple[Box, ...]:
        return self.parts or tuple(filter(None, [self.box]))

    @property
    def sheet_name(self) -> str:
        return sheet_name(self.sheet, self.file, self.page)
