"""Totals at the foot of captioned figures that are no table: an area summary, a worksheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from pipeline.checks.totals.columns import FAR, UNPROVED, UNREAD
from pipeline.checks.totals.figures import FIGURE, UNIT, Figure, added, figure, is_rounded, rounding, unit_key
from pipeline.checks.totals.sums import Sum, is_adjusted, names_a_total
from pipeline.model.geometry import Box
from pipeline.model.page import Quote, Text
from pipeline.model.sheet import Sheet

#: In letter heights: from a caption to its figure, from one entry to the next, and the height of a list.
BESIDE, NEXT, TALLEST = 70.0, 3.0, 80.0
#: Among more figures than this, some choice of them gives almost any total.
MOST_CHOSEN = 6
_WORDS = re.compile(r"[^\W\d]{3}")


class Entry(NamedTuple):
    caption: Quote
    figure: Figure

    @property
    def is_total(self) -> bool:
        return names_a_total(self.caption.text)


def total_captions(sheet: Sheet) -> Iterator[Text]:
    return (text for text in sheet.texts if not text.angle and names_a_total(text.text))


def list_sums(sheet: Sheet, captions: list[Text], taken: set[Box]) -> Iterator[Sum]:
    """`taken` are the figures that a table or a panel accounts for."""
    apart = [*(table.box for table in sheet.tables), *(panel.box for panel in sheet.panels)]
    seen: Counter[str] = Counter()
    for caption in sorted(captions, key=lambda text: (text.box.x0, text.box.y0)):
        if any(box.holds(caption.box) for box in apart):
            continue
        box, size = caption.box, caption.size
        around = Box(
            box.x0 - BESIDE * size, box.y0 - TALLEST * size, box.x1 + BESIDE * size, box.y1 + 3 * size
        )
        texts = [t for t in sheet.texts if around.touches(t.box) and not t.angle]
        texts = [t for t in texts if not any(other.holds(t.box) for other in apart)]
        for total, over in _totals(caption, texts):
            if total.figure.quote.box not in taken and (own := _sum(sheet, total, over)):
                seen[own.owner] += 1
                yield own._replace(ordinal=seen[own.owner])


def _totals(caption: Text, texts: list[Text]) -> Iterator[tuple[Entry, list[Entry]]]:
    if total := inline(caption):
        yield total, list(_inline_over(caption, texts))
        return
    beside = list(figures_beside(caption, texts))
    for stated in beside:
        yield Entry(caption.quote, stated), list(_column_over(caption, stated, texts))
    if not beside and (under := _under(caption, texts)):
        yield Entry(caption.quote, under), list(_stacked_over(caption, texts))


def inline(line: Text) -> Entry | None:
    """`FIRST FLOOR: 1,200 SF`."""
    last = next(reversed(list(FIGURE.finditer(line.text))), None)
    if not last or last.end() < len(line.text) or not (words := line.text[: last.start()].rstrip(" :=-.")):
        return None
    marked = last[2] or re.search(r"[:=.] ?$", line.text[: last.start()])
    stated = figure(line.part(*last.span())) if marked and _WORDS.search(words) else None
    return Entry(line.part(0, len(words)), stated) if stated else None


def _level(box: Box, texts: list[Text]) -> list[Text]:
    return sorted((t for t in texts if abs(t.box.cy - box.cy) < 0.5 * box.height), key=lambda t: t.box.x0)


def figures_beside(caption: Text, texts: list[Text]) -> Iterator[Figure]:
    """Up to the next words."""
    for text in (t for t in _level(caption.box, texts) if t.box.x0 > caption.box.cx):
        if own := _with_unit(text, texts):
            yield own
        elif not UNIT.fullmatch(text.text) and any(map(str.isalnum, text.text)):
            return


def _with_unit(text: Text, texts: list[Text]) -> Figure | None:
    """A worksheet has its units in a column of their own."""
    own = figure(text.quote)
    if own and not own.unit:
        after = next((t for t in _level(text.box, texts) if t.box.x0 > text.box.cx), None)
        if after and after.box.x0 - text.box.x1 < 4 * text.size and len(after.text) < 12:
            return own._replace(unit=unit_key(after.text)) if UNIT.match(after.text) else own
    return own


def _upward(box: Box, size: float, texts: list[Text]) -> Iterator[Text]:
    """The lines over a box, while they follow closely."""
    over = (t for t in texts if t.box.cy < box.y0 and t.box.x_overlap(box) > 0)
    top = box.y0
    for text in sorted(over, key=lambda t: -t.box.cy):
        if top - text.box.y1 > NEXT * size:
            return
        top = text.box.y0
        if any(map(str.isalnum, text.text)):
            yield text


def _inline_over(caption: Text, texts: list[Text]) -> Iterator[Entry]:
    for text in _upward(caption.box, caption.size, texts):
        if not (entry := inline(text)):
            return
        yield entry


def _column_over(caption: Text, stated: Figure, texts: list[Text]) -> Iterator[Entry]:
    for text in _upward(stated.quote.box, caption.size, texts):
        before = [t for t in _level(text.box, texts) if t.box.x1 < text.box.cx and not figure(t.quote)]
        words = [t for t in before if _WORDS.search(t.text) and not UNIT.fullmatch(t.text)]
        if not words or not (own := _with_unit(text, texts)):
            return
        yield Entry(min(words, key=lambda t: -t.box.x_overlap(caption.box)).quote, own)


def _under(caption: Text, texts: list[Text]) -> Figure | None:
    reach = caption.box.grown(0, 1.2 * caption.size)
    below = (t for t in texts if t.box.cy > caption.box.y1 and reach.touches(t.box))
    return next(filter(None, (figure(t.quote) for t in below)), None)


def _stacked_over(caption: Text, texts: list[Text]) -> Iterator[Entry]:
    lines = _upward(caption.box, caption.size, texts)
    for value, words in zip(lines, lines, strict=False):
        if not (own := figure(value.quote)) or figure(words.quote):
            return
        yield Entry(words.quote, own)


def _sum(sheet: Sheet, total: Entry, upward: list[Entry]) -> Sum | None:
    stated = total.figure
    alike = [e for e in upward if e.figure.unit == stated.unit or "" in (e.figure.unit, stated.unit)]
    rows = [e.figure for e in alike if not e.is_total]
    totals = [e.figure for e in alike if e.is_total]
    start = next((at for at, e in enumerate(alike) if not e.is_total), 0)
    end = next((at for at, e in enumerate(alike) if e.is_total and at > start), len(alike))
    group = [e.figure for e in alike[start:end]]
    if len(group) < 2 or stated.unit == "%":
        return None
    carried = [*group, *totals[:1]]
    ways = [*(rows[:n] for n in range(2, len(rows) + 1)), *(totals[:n] for n in range(2, len(totals) + 1))]
    ways += [[*group, *totals[:n]] for n in range(1, len(totals) + 1)]
    parts = next((way for way in ways if _fits(stated, added(way), way)), None)
    if parts is None and (is_adjusted(total.caption.text) or _is_product(stated, group)):
        return None
    chosen = None if parts else _chosen(stated, carried if len(carried) <= MOST_CHOSEN else group)
    shown = (parts or chosen or group)[::-1]
    near = added(group) / FAR <= stated.amount <= added(group) * FAR
    rates = any(is_adjusted(e.caption.text) for e in alike[start:end])
    mixed = upward[:end] != alike[:end]
    doubt = UNREAD if mixed else UNPROVED if rates or not near else ""
    name = total.caption.text.rstrip(" :=")
    holds = bool(parts or chosen)
    return Sum(sheet, "lists", name, 0, name, stated, tuple(shown), added(shown), holds, doubt)


def _fits(stated: Figure, amount: float, parts: list[Figure]) -> bool:
    return abs(amount - stated.amount) <= rounding(stated, parts) or is_rounded(stated, amount)


def _is_product(stated: Figure, parts: list[Figure]) -> bool:
    a, b = (part.amount for part in parts[:2])
    return any(_fits(stated, amount, parts[:2]) for amount in (a * b, b / a if a else 0))


def _chosen(stated: Figure, parts: list[Figure]) -> list[Figure] | None:
    """A list does not say which entries count: a garage is left out, and what is demolished is taken off."""
    if len(parts) > MOST_CHOSEN:
        choices = [
            tuple(s if at == n else 1 for at in range(len(parts))) for n in range(len(parts)) for s in (0, -1)
        ]
    else:
        choices = list(product((1, 0, -1), repeat=len(parts)))
    for signs in choices:
        own = [f._replace(amount=sign * f.amount) for f, sign in zip(parts, signs, strict=True) if sign]
        if own and abs(added(own) - stated.amount) <= rounding(stated, own):
            return own
    return None
