"""All that a set says in words, each line once: as a note, as a row of a table, or as a label."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.geometry import union
from pipeline.model.page import Quote
from pipeline.model.parts.notes import Note
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet

#: Not after an abbreviation such as `N.I.C.`, `EQUIP.` or `NO.`, nor after a note's number.
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}[.;])(?<!\bALT\.)(?<!EQUIP\.)(?<!EXIST\.)(?<!\bTYP\.) (?=[A-Z])")


class Passage(NamedTuple):
    sheet: Sheet
    #: A row's cells are its lines, and its table's title is its heading.
    note: Note
    #: The note's text, joined once.
    text: str
    table: Table | None = None

    def quote(self, match: re.Match[str]) -> Quote:
        return self.note.around(*match.span())

    def sentence(self, at: int) -> tuple[int, int]:
        """Where the sentence around this letter starts and ends. A row is one sentence."""
        ends = [] if self.table else [end.start() for end in _SENTENCE_END.finditer(self.text)]
        start = max((end + 1 for end in ends if end < at), default=0)
        return start, min((end for end in ends if end >= at), default=len(self.text))


@once_a_set
def passages_of(drawings: DrawingSet) -> list[Passage]:
    """Without title blocks and indexes, which name sheets and describe no work."""
    return [passage for sheet in drawings.sheets for passage in passages_on(sheet)]


def passages_on(sheet: Sheet) -> Iterator[Passage]:
    noted = {line.box for note in sheet.notes for line in note.lines}
    yield from (Passage(sheet, note, note.text) for note in sheet.notes)
    for table in sheet.tables:
        for row in table.rows:
            cells = tuple(dict.fromkeys(cell for cell in row.cells if cell and cell.box not in noted))
            # A merged cell of a schedule speaks of each of its rows. In a legend it is a column of text.
            noted.update(cell.box for cell in cells if table.kind == "legend")
            if cells:
                note = Note(cells, table.title.text if table.title else "")
                yield Passage(sheet, note, note.text, table)
    apart = [
        *(union(row.box for row in table.rows) for table in sheet.tables if table.rows),
        *(index.box for index in sheet.indexes),
        *filter(None, [None if sheet.spec else sheet.title_block.box]),
    ]
    for text in sheet.texts:
        if len(text.text) > 2 and text.box not in noted and not any(box.holds(text.box) for box in apart):
            yield Passage(sheet, Note((text.quote,)), text.text)
