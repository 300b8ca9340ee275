"""Which parts of a schedule a crop shows: the quoted rows, whole, under their headings."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from pipeline.model.finding import Evidence
from pipeline.model.geometry import Box
from pipeline.model.schedule_entry import Ruling, Schedule
from pipeline.pdf.raster import Raster, Shot

if TYPE_CHECKING:
    from PIL.Image import Image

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
CUT_COLOUR = (222, 226, 231)


class QuotedRows(NamedTuple):
    ruling: Ruling
    quotes: tuple[Evidence, ...]

    @property
    def rows(self) -> list[tuple[float, float]]:
        return sorted({row for quote in self.quotes for row in _rows_of(quote, self.ruling)})

    @property
    def letter(self) -> float:
        return min(max(min(quote.box.height for quote in self.quotes), LETTER[0]), LETTER[1])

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

    def picture(self, strips: Sequence["Image"], first: Raster) -> "Image":
        """From the pictures of its shots. Each later band repeats the first column, which names the row."""
        whole = _joined(strips, CUT, CUT_COLOUR, across=False)
        edges = [round(x * first.scale - first.x) for x in self.ruling.columns]
        edges = sorted({x for x in edges if 0 < x < whole.width})
        count = min(ceil(self.ruling.head.width / (BAND_LETTERS * self.letter)), MOST_BANDS)
        if count < 2 or len(edges) < 2:
            return whole
        marks = edges[0] if edges[0] < whole.width / (4 * count) else 0
        evenly = (marks + (whole.width - marks) * at / count for at in range(1, count))
        folds = sorted({min(edges[1:], key=lambda edge: abs(edge - x)) for x in evenly})
        bands = [whole.crop((x0, 0, x1, whole.height)) for x0, x1 in pairwise([0, *folds, whole.width])]
        if marks:
            named = whole.crop((0, 0, marks, whole.height))
            bands[1:] = [_joined([named, band], CUT, CUT_COLOUR, across=True) for band in bands[1:]]
        return _joined(bands, FOLD, (255, 255, 255), across=False)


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


def _joined(parts: Sequence["Image"], gap: int, colour: tuple[int, int, int], across: bool) -> "Image":
    from PIL import Image

    along, other = (0, 1) if across else (1, 0)
    length = sum(part.size[along] + gap for part in parts) - gap
    breadth = max(part.size[other] for part in parts)
    whole, at = Image.new("RGB", (length, breadth) if across else (breadth, length), colour), 0
    for part in parts:
        whole.paste(part, (at, 0) if across else (0, at))
        at += part.size[along] + gap
    return whole
