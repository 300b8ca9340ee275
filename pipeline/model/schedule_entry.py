"""A schedule as `conflicts.json` holds it."""

from pipeline.model.finding import Record
from pipeline.model.geometry import Box
from pipeline.model.phrases import sheet_name


class Ruling(Record):
    """Where a schedule's parts lie on its page."""

    #: Its title and headings.
    head: Box
    #: The top and the bottom of each row.
    rows: tuple[tuple[float, float], ...]
    #: Where each column after the first starts.
    columns: tuple[float, ...]


class Schedule(Record):
    """A schedule as it was read."""

    file: str
    page: int
    sheet: str | None
    box: Box
    title: str
    headings: tuple[str, ...]
    #: One cell for each heading, empty where blank.
    rows: tuple[tuple[str, ...], ...]
    by_ocr: bool = False
    #: Null unless its rows run across the page, under their headings.
    ruling: Ruling | None = None

    @property
    def sheet_name(self) -> str:
        return sheet_name(self.sheet, self.file, self.page)
