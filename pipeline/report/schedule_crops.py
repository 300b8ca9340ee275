"""Which parts of a schedule a crop shows: the quoted rows, whole, under their headings."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from pipeline.model.finding import Evidence
from pipeline.model.geometry import Box, union
from pipeline.model.schedule_entry import Ruling, Schedule
from pipeline.pdf.raster import Raster, Shot
from pipeline.report.figures import Figure, Piece

#: Quoted rows in one picture.
MOST_ROWS = 8
#: So many rows between two that are quoted are shown, rather than cut out.
BRIDGED = 2
#: Letter heights across a picture. A wider schedule is folded, at a column's edge, into at most MOST_BANDS.
BAND_LETTERS, MOST_BANDS = 72, 3
#: Points: the least and the most that a schedule's letters are taken to measure.
LETTER = (4, 13)
LETTER_PIXELS, MAX_PIXELS = 18, 8_000_000
#: Points: what is kept round a row for its rules, and the tallest head or row that is still one.
RULE, TALLEST = 1.5, 260
#: Pixels where rows or columns are cut out, and between two bands.
CUT, FOLD = 8, 22


class QuotedRows(NamedTuple):
    ruling: Ruling
    quotes: tuple[Evidence, ...]

    @property
    def rows(self) -> list[tuple[float, float]]:
        return sorted({row for quote in self.quotes for row in _rows_of(quote, self.ruling)})

    @property
    def letter(self) -> float:
        """In whole points, so that the crops of one schedule have one scale and can share its head."""
        return round(min(max(min(quote.box.height for quote in self.quotes), LETTER[0]), LETTER[1]))

    def shots(self) -> list[Shot]:
        """The head, and then each run of rows, all of one width and scale."""
        head, runs = self.ruling.head, [(self.ruling.head.y0, self.ruling.head.y1)]
        for top, bottom in self.rows:
            between = sum(runs[-1][1] <= (y0 + y1) / 2 <= top for y0, y1 in self.ruling.rows)
            if between <= BRIDGED and top - runs[-1][1] < TALLEST / 2:
                runs[-1] = runs[-1][0], max(bottom, runs[-1][1])
            else:
                runs.append((top, bottom))
        boxes = [Box(head.x0, top, head.x1, bottom).grown(2 * RULE, RULE) for top, bottom in runs]
        scale = min(LETTER_PIXELS / self.letter, (MAX_PIXELS / sum(box.area for box in boxes)) ** 0.5)
        return [Shot(box, scale, 2 * MAX_PIXELS) for box in boxes]

    def figure(self, strips: Sequence[Raster]) -> Figure:
        """From its shots, as they were taken."""
        tops = list(accumulate((strip.height + CUT for strip in strips), initial=0))
        height, pieces, backing = tops.pop() - CUT, [], list[Box]()
        for number, band in enumerate(self._bands(strips[0])):
            x, y = 0, number * (height + FOLD)
            for left, right in band:
                for shot, (strip, top) in enumerate(zip(strips, tops, strict=True)):
                    pieces.append(
                        Piece(shot, left, Box(x, y + top, x + right - left, y + top + strip.height))
                    )
                x += right - left + CUT
            backing.append(Box(0, y, x - CUT, y + height))
        all_bands = union(backing)
        return Figure(round(all_bands.width), round(all_bands.height), pieces, backing)

    def _bands(self, first: Raster) -> list[list[tuple[int, int]]]:
        """Each as spans of pixels. A later band repeats the first column, which names the row."""
        width = first.width
        edges = [round(x * first.scale - first.x) for x in self.ruling.columns]
        edges = sorted({x for x in edges if 0 < x < width})
        count = min(ceil(self.ruling.head.width / (BAND_LETTERS * self.letter)), MOST_BANDS)
        if count < 2 or len(edges) < 2:
            return [[(0, width)]]
        marks = edges[0] if edges[0] < width / (4 * count) else 0
        evenly = (marks + (width - marks) * at / count for at in range(1, count))
        folds = sorted({min(edges[1:], key=lambda edge: abs(edge - x)) for x in evenly})
        return [[(0, marks), span] if marks and span[0] else [span] for span in pairwise([0, *folds, width])]


def ruling_of(quote: Evidence, schedules: Iterable[Schedule]) -> Ruling | None:
    """That of the schedule in whose rows the quote stands."""
    on_page = (s.ruling for s in schedules if (s.file, s.page) == (quote.file, quote.page))
    return next((ruling for ruling in on_page if ruling and _rows_of(quote, ruling)), None)


def quoted_rows(quotes: Sequence[Evidence], schedules: Sequence[Schedule]) -> QuotedRows | None:
    """Null unless all of them stand in a few rows of one schedule."""
    ruling = ruling_of(quotes[0], schedules)
    if not ruling or not all(q.ref == quotes[0].ref and _rows_of(q, ruling) for q in quotes):
        return None
    rows = QuotedRows(ruling, tuple(quotes))
    return rows if len(rows.rows) <= MOST_ROWS else None


def schedules_quoted(evidence: Sequence[Evidence], schedules: Iterable[Schedule]) -> tuple[Schedule, ...]:
    """All that a crop needs of them, and so without their words."""
    quoted = (each for each in schedules if any(ruling_of(quote, [each]) for quote in evidence))
    return tuple(each.model_copy(update={"headings": (), "rows": ()}) for each in quoted)


def _rows_of(quote: Evidence, ruling: Ruling) -> list[tuple[float, float]]:
    box, head = quote.box, ruling.head
    if quote.measured or not box.area or head.height > TALLEST or not head.x0 <= box.cx <= head.x1:
        return []
    rows = [(y0, y1) for y0, y1 in ruling.rows if y0 <= box.cy <= y1 or box.y0 <= (y0 + y1) / 2 <= box.y1]
    return rows if all(y1 - y0 <= TALLEST for y0, y1 in rows) and box.y0 >= head.y1 - 2 * RULE else []
