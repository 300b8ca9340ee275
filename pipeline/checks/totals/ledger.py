"""A table's lines from top to bottom, with the footers that its reader left out of its rows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pipeline.checks.totals.figures import FIGURE, Figure, figure, is_blank
from pipeline.checks.totals.sums import names_a_total
from pipeline.model.geometry import Box, union
from pipeline.model.page import Quote, Text
from pipeline.model.parts.tables import Row, Table
from pipeline.model.sheet import Sheet

#: In letter heights: the widest gap between a table and a footer, or between two footers.
FOOT_GAP = 4.0
MOST_FOOTERS = 6
#: A group's name and its count of rows: `Level 1: 21`.
GROUP_COUNT = re.compile(r".*[A-Za-z].*: ?(\d{1,4})")
_WORDS = re.compile(r"[^\W\d]{3}")


class Line(NamedTuple):
    cells: tuple[Quote | None, ...]
    #: What calls it a total. A footer of figures alone has none.
    label: Quote | None = None
    is_total: bool = False

    def figure(self, column: int) -> Figure | None:
        return figure(self.cells[column])


def ledger(sheet: Sheet, table: Table) -> list[Line]:
    rows = [row for row in table.rows if not _runs_into_a_total(row)]
    placed = [(row.box.cy, _of_row(table, row.cells)) for row in rows]
    for texts in _footers(sheet, table, rows):
        if line := _of_footer(table, texts):
            placed.append((texts[0].box.cy, line))
    return [line for _, line in sorted(placed, key=lambda pair: pair[0])]


def with_headings(table: Table) -> Table:
    """Headings such as `1 BED` and `2 BED` look like values, and are read as a first row."""
    first = table.rows[0].cells
    if (
        any(c.heading for c in table.columns)
        or len(first) < 3
        or not table.rows[1:]
        or any(map(figure, first))
    ):
        return table
    columns = (
        replace(c, heading=cell.text if cell else "") for c, cell in zip(table.columns, first, strict=True)
    )
    return replace(table, columns=tuple(columns), rows=table.rows[1:])


def _runs_into_a_total(row: Row) -> bool:
    """Without rules, a footer that has no mark is read as the second line of the row over it."""
    texts = [cell.text for cell in row.cells if cell]
    stacked = any(len(FIGURE.findall(text)) > 1 and not FIGURE.sub("", text).strip() for text in texts)
    return stacked and any(map(names_a_total, texts))


def _of_row(table: Table, cells: tuple[Quote | None, ...]) -> Line:
    filled = [cell for cell in cells if cell and not is_blank(cell)]
    # "DOOR BY TOTAL DOOR CO." is a remark: a caption has its figures after it.
    first = next((cell for cell in filled if not figure(cell)), None)
    if first and names_a_total(first.text) and len({c for c in filled if _is_plain_words(c)}) < 2:
        return Line(cells, first, True)
    unnamed = bool(filled) and not first and is_blank(cells[0]) and len(table.columns) > 1
    return Line(cells, is_total=unnamed)


def _is_plain_words(cell: Quote) -> bool:
    return bool(_WORDS.search(cell.text)) and not figure(cell) and not names_a_total(cell.text)


def _footers(sheet: Sheet, table: Table, rows: list[Row]) -> Iterator[list[Text]]:
    """The text between the rows and close under them, line by line."""
    top, box = table.rows[0].box.y0, table.box
    others = [other.box for other in sheet.tables if other is not table and other.box.y0 > top]
    spans = [(row.box.y0, row.box.y1) for row in rows]
    near = [
        text
        for text in sheet.texts
        if not text.angle and top < (y := text.box.cy) < box.y1 + MOST_FOOTERS * FOOT_GAP * text.size
        if box.x0 <= text.box.cx <= box.x1 and not any(y0 <= y <= y1 for y0, y1 in spans)
    ]
    bottom, under = box.y1, 0
    for texts in baselines(near):
        line = union(text.box for text in texts)
        if line.cy > box.y1:
            under += 1
            apart = line.y0 - bottom > FOOT_GAP * texts[0].size
            if apart or under > MOST_FOOTERS or any(other.holds(line) for other in others):
                return
            bottom = line.y1
        yield texts


def baselines(texts: list[Text]) -> list[list[Text]]:
    """Top first, and each from left to right."""
    lines: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.box.cy):
        if lines and text.box.cy < lines[-1][0].box.y1:
            lines[-1].append(text)
        else:
            lines.append([text])
    return [sorted(line, key=lambda text: text.box.x0) for line in lines]


def _of_footer(table: Table, texts: list[Text]) -> Line | None:
    cells: dict[int | None, list[Quote]] = defaultdict(list)
    words: list[Quote] = []
    for text in texts:
        if figure(text.quote):
            cells[_column_at(table, text.box)].append(text.quote)
            continue
        words.append(text.quote)
        found = list(FIGURE.finditer(text.text)) if names_a_total(text.text) else []
        if found and found[0].start() == 0:
            # A figure that runs on into the next cell's caption.
            first = text.part(*found[0].span())
            cells[_column_at(table, first.box)].append(first)
        elif found and found[-1].end() == len(text.text):
            cells[_column_named(table, text.text[: found[-1].start()])].append(text.part(*found[-1].span()))
    own = tuple(cells[at][0] if len(cells[at]) == 1 else None for at in range(len(table.columns)))
    label = next((w for w in words if names_a_total(w.text) or GROUP_COUNT.fullmatch(w.text)), None)
    inside = texts[0].box.cy < table.box.y1
    if not any(own):
        return None
    if label or not words:
        return Line(own, label, True)
    # A line of figures under a table may be an allowance that its total takes in.
    return Line(own, words[0], inside and len(words) == 1 and _names_a_group(table, words[0]))


def _names_a_group(table: Table, words: Quote) -> bool:
    return sum(any(cell and cell.text == words.text for cell in row.cells) for row in table.rows) > 1


def _column_at(table: Table, box: Box) -> int | None:
    return next((at for at, c in enumerate(table.columns) if c.box.x0 <= box.cx <= c.box.x1), None)


def _column_named(table: Table, caption: str) -> int | None:
    """For `TOTAL AIRFLOW: 900`, the one column that is headed with all the caption's words."""
    wanted = _stems(caption.rpartition(")")[2] or caption)
    named = [at for at, column in enumerate(table.columns) if wanted and wanted <= _stems(column.heading)]
    totals = [at for at in named if names_a_total(table.columns[at].heading)]
    return (totals or named)[0] if len(totals or named) == 1 else None


def _stems(words: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[A-Z]{3,}", words.upper())} - {"TOTAL", "GRAND", "SUBTO"}
