"""Notes, and the sections of a specification."""

from __future__ import annotations

from dataclasses import dataclass

from pipeline.model.geometry import Box, union
from pipeline.model.page import Quote

#: Letters. A longer text is a note, whose leader may point at anything that it mentions.
LONGEST_LABEL = 48


@dataclass(frozen=True, slots=True)
class Note:
    """One general note, leader note or paragraph of a specification."""

    lines: tuple[Quote, ...]
    #: The heading that it stands under.
    heading: str = ""
    #: Where its leaders end, as boxes with no size. Only a note with a figure has them followed.
    tips: tuple[Box, ...] = ()
    view: int | None = None

    @property
    def text(self) -> str:
        lines = self.lines
        return lines[0].text if len(lines) == 1 else " ".join([line.text for line in lines])

    @property
    def quote(self) -> Quote:
        return self.lines[0] if len(self.lines) == 1 else self.around(0, len(self.text))

    def around(self, start: int, end: int) -> Quote:
        """The whole lines that hold `text[start:end]`."""
        lines, at = [], 0
        for line in self.lines:
            if start < at + len(line.text) and end > at:
                lines.append(line)
            at += len(line.text) + 1
        read_by = min(lines, key=lambda line: line.read_by == "text").read_by
        return Quote(" ".join(line.text for line in lines), union(line.box for line in lines), read_by)


@dataclass(frozen=True, slots=True)
class SpecPage:
    """Marks a page as part of a specification, and no drawing."""

    #: The numbers of the sections that it belongs to, from its headings and then its footer.
    sections: tuple[Quote, ...] = ()
