"""Finds a phrase that runs over several lines: those of a note, a room's tag or a cell.

It goes by where the lines stand, so it needs nothing but a page's lettering.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pipeline.model.page import Text
from review.sheets.matching import searchable

#: Letter heights between a line and the next. A room's number often stands in a box of its own.
LEADING = 1.5


class Phrase(NamedTuple):
    #: Already `searchable`.
    letters: str
    #: Where a line may end in it: at a space, or after a hyphen or a slash.
    breaks: tuple[int, ...]


class Piece(NamedTuple):
    """A line by its place on the page, and the `searchable` letters of it that were found."""

    line: int
    start: int
    end: int


Match = tuple[Piece, ...]


def phrase_of(asked: str) -> Phrase:
    words = [part for word in asked.split() for part in re.split(r"(?<=[-/])", searchable(word)) if part]
    return Phrase("".join(words), tuple(accumulate(map(len, words[:-1]))))


def matches(phrase: Phrase, words: str, texts: Callable[[], Sequence[Text]]) -> list[Match]:
    """One at most for each line that it starts on. `words` has a page's `searchable` lines, one a line.

    `texts` gives them as they are printed. That is dear, so it is asked only where the letters allow a wrap.
    """
    letters, lines = phrase.letters, words.split("\n")
    found: dict[int, Match] = {
        at: (Piece(at, start, start + len(letters)),)
        for at, line in enumerate(lines if letters in words else ())
        if (start := line.find(letters)) >= 0
    }
    # For each break, the lines that can follow it. From the last break back, so that each leads to the end.
    following: dict[int, list[int]] = {}
    for cut in reversed(phrase.breaks):
        rest, whole = letters[cut:], {letters[cut:later] for later in following}
        if own := [at for at, line in enumerate(lines) if line.startswith(rest) or line in whole]:
            following[cut] = own

    def onward(line: int, cut: int) -> Iterator[Match]:
        under = (at for at in following[cut] if _is_next(texts()[line], texts()[at]))
        if (at := min(under, key=lambda at: texts()[line].box.gap(texts()[at].box), default=None)) is None:
            return
        piece = Piece(at, 0, min(len(lines[at]), len(letters) - cut))
        if cut + piece.end == len(letters):
            yield (piece,)
        else:
            yield from ((piece, *rest) for rest in onward(at, cut + piece.end))

    for cut in following:
        for at, line in enumerate(lines):
            if at not in found and line.endswith(letters[:cut]) and (more := next(onward(at, cut), None)):
                found[at] = (Piece(at, len(line) - cut, len(line)), *more)
    return [found[at] for at in sorted(found)]


def _is_next(line: Text, other: Text) -> bool:
    if line.angle != other.angle or line.angle % 90:
        return False
    upper, lower = line.box.upright(line.angle), other.box.upright(line.angle)
    under = lower.cy > upper.y1 and lower.y0 - upper.y1 < LEADING * min(upper.height, lower.height)
    return under and upper.x_overlap(lower) > 0
