"""Notes, and the sections of a specification."""

from __future__ import annotations

from dataclasses import dataclass

from pipeline.geometry import Box
from pipeline.page import Quote


@dataclass(frozen=True, slots=True)
class Note:
    """One general note, leader note or paragraph of a specification."""

    lines: tuple[Quote, ...]
    #: The heading that it stands under.
    heading: str = ""
    #: Where its leaders end, as boxes with no size.
    tips: tuple[Box, ...] = ()
    view: int | None = None

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(frozen=True, slots=True)
class SpecPage:
    """Marks a page as part of a specification, and no drawing."""

    #: The section that it belongs to, as printed.
    section: Quote | None
    title: Quote | None = None
