"""A letter's body as one run of lines, without what repeats on its pages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipeline.model.geometry import Box, union
from pipeline.model.page import Text
from pipeline.model.sheet import Sheet
from pipeline.read.letters.pages import END, HEAD, names_a_letter
from pipeline.read.notes.section_marks import rows_of, words_of

#: The share of a page's height that a running header or footer may take.
MARGIN = 0.1
#: In letter heights, from one baseline to the next. More is a blank line.
BLANK = 1.6
#: In letter heights. A line that stops this far from the right margin was not wrapped.
SHORT = 8

_FOLIO = re.compile(
    r"\bPage\b\W*\d+(?: of \d+)?\W*$|^Page\W*\d+|^\W*\d{1,3}(?: of \d+)?[ -]*$", re.IGNORECASE
)
_SIGNED = re.compile(
    r"(?:sincerely|respectfully|(?:very )?truly yours|yours \w+|(?:best |kind )?regards)(?: \w+)?,?"
    r"|(?:issued|prepared|submitted) by(?: the \w+)?:?"
    r"|(?:please (?:call|contact)\b.*)?if you have any questions.*",
    re.IGNORECASE,
)


class Line(NamedTuple):
    page: Sheet
    pieces: Sequence[Text]
    #: A blank line, a short one or a page's end comes before it.
    opens: bool

    @property
    def text(self) -> str:
        return words_of(self.pieces)

    @property
    def box(self) -> Box:
        return union(piece.box for piece in self.pieces)

    @property
    def size(self) -> float:
        return self.pieces[0].size


def body_of(pages: Sequence[Sheet]) -> Iterator[Line | None]:
    """None stands where it is signed or says that it ends."""
    rows = {page.ref: rows_of(page.texts) for page in pages}
    repeats = Counter(key for p in pages for key in {_key(row) for row in rows[p.ref] if _in_margin(row, p)})
    for first in pages[:1]:
        # What stands over the heading is the letterhead.
        top = (row for row in rows[first.ref] if row[0].box.cy < HEAD * first.height)
        del rows[first.ref][: next((at + 1 for at, row in enumerate(top) if names_a_letter(row)), 0)]
    last: Line | None = None
    for page in pages:
        right = max((text.box.x1 for text in page.texts), default=0)
        for row in rows[page.ref]:
            words = words_of(row)
            foot = row[0].box.cy > (1 - MARGIN * 0.75) * page.height
            # The body can reach as low as a footer, but then no blank line comes before it.
            runs_on = foot and last and last.page is page and not _after_blank(last, row)
            repeated = _in_margin(row, page) and (repeats[_key(row)] > 1 or _FOLIO.search(words))
            if repeated or (foot and not runs_on):
                continue
            if END.fullmatch(words) or _SIGNED.fullmatch(words):
                yield None
                continue
            opens = last is None or last.box.x1 < right - SHORT * last.size
            if last and not opens:
                opens = _after_blank(last, row) if last.page is page else last.text.endswith((".", "?", ":"))
            yield (last := Line(page, row, opens))


def _after_blank(last: Line, row: Sequence[Text]) -> bool:
    return row[0].box.cy - last.box.cy > BLANK * max(last.size, row[0].size)


def _in_margin(row: Sequence[Text], page: Sheet) -> bool:
    return not MARGIN * page.height < row[0].box.cy < (1 - MARGIN) * page.height


def _key(row: Sequence[Text]) -> str:
    return re.sub(r"\d+\W*$", "", words_of(row))
