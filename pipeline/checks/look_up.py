"""The free look-up: does the sheet's own text say this, at this place?"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.model.finding import Evidence, QuoteVerdict, Verification
from pipeline.model.geometry import Box, union
from pipeline.model.page import ReadBy, Text

#: Points by which a word's centre may lie outside the quote's box, which is rounded.
SLACK = 1.0
#: What a quote may not cut: a word, or a number with its parts (`12x6`, `A1.01`, `5/8`, `3'-6`, `1,200`).
TOKEN = re.compile(r"\w+(?:(?:[./-]|['’]-)\d\w*|,\d{3}\b)*|\S")


@dataclass(frozen=True)
class _Piece:
    """As much of one line as lies in the box."""

    text: str
    tokens: tuple[str, ...]
    box: Box
    angle: int


class Quoted(NamedTuple):
    """All of a piece of evidence that a look-up reads."""

    source_text: str
    box: Box
    read_by: ReadBy


def look_up(evidence: Evidence | Quoted, texts: Iterable[Text]) -> QuoteVerdict:
    """A quote may be part of a line, or run over several lines or cells. Spacing and case mean nothing."""
    area = evidence.box.grown(SLACK)
    top, bottom = area.y0, area.y1
    # Most of a sheet's lines are ruled out by height alone, which costs no call.
    near = [text for text in texts if text.box.y0 <= bottom and text.box.y1 >= top and text.box.touches(area)]
    # Looking OCR's words up in OCR's words would prove nothing.
    pieces = [piece for text in near if text.read_by == "text" and (piece := _piece(text, area))]
    wanted = _squeezed(evidence.source_text)
    if wanted and _spelled_by(wanted, pieces):
        return QuoteVerdict(verdict="confirmed")
    if not wanted or evidence.read_by != "text" or any(text.read_by != "text" for text in near):
        return QuoteVerdict(verdict="unchecked")
    return QuoteVerdict(verdict="not_found", actual_text=" ".join(piece.text for piece in pieces) or None)


def verification_of(verdicts: Iterable[QuoteVerdict]) -> Verification:
    verdicts = tuple(verdicts)
    kinds = {quote.verdict for quote in verdicts}
    if not kinds or "unchecked" in kinds:
        return Verification(status="unverified", verdicts=verdicts)
    if kinds == {"confirmed"}:
        return Verification(status="confirmed", verdicts=verdicts)
    return Verification(status="mixed" if "confirmed" in kinds else "refuted", verdicts=verdicts)


def _squeezed(text: str) -> str:
    return re.sub(r"[\s\xad]+", "", text).casefold()


def _piece(text: Text, area: Box) -> _Piece | None:
    inside = [token for token in TOKEN.finditer(text.text) if area.holds(text.part(*token.span()).box)]
    if not inside:
        return None
    return _Piece(
        text=text.text[inside[0].start() : inside[-1].end()],
        tokens=tuple(_squeezed(token.group()) for token in inside),
        box=union(text.part(*token.span()).box for token in inside),
        angle=text.angle,
    )


def _spelled_by(wanted: str, pieces: Sequence[_Piece]) -> bool:
    """Whether some of the pieces, read in order, spell `wanted`. The others are text that overlaps it."""
    paths: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    tried = set()
    while paths:
        done, used = paths.pop()
        for index, piece in enumerate(pieces):
            if index in used or (used and not _follows(pieces[used[-1]], piece)):
                continue
            for reached in _advances(wanted, done, piece.tokens):
                if reached == len(wanted):
                    return True
                if (reached, index) not in tried:
                    tried.add((reached, index))
                    paths.append((reached, (*used, index)))
    return False


def _advances(wanted: str, done: int, tokens: tuple[str, ...]) -> Iterator[int]:
    """How far `tokens` take the quote. It may start or end inside a line, but never skips a word of one."""
    for first in range(1 if done else len(tokens)):
        reached = done
        for token in tokens[first:]:
            if not wanted.startswith(token, reached):
                break
            reached += len(token)
            if reached == len(wanted):
                yield reached
        else:
            yield reached


def _follows(before: _Piece, after: _Piece) -> bool:
    """Further along or further down, as the text reads. Slanted or mixed directions have no order."""
    if before.angle != after.angle or before.angle % 90:
        return True
    first, second = before.box.upright(before.angle), after.box.upright(after.angle)
    return second.x0 >= first.cx or second.cy > first.cy + first.height / 4
