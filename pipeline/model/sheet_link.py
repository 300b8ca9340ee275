"""Where a callout, or a row of a sheet index, leads."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef


class Link(NamedTuple):
    box: Box
    label: str
    target: PageRef
    #: The view that it names, where that was found on the target, and that view's title.
    view: Box | None = None
    title: Box | None = None


#: By the page that they are on.
SheetLinks = Mapping[PageRef, Sequence[Link]]
