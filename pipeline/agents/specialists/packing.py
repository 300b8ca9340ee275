"""Deals a subject's parts into starts of bounded size."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import NamedTuple, TypeVar

from pipeline.agents.contents.parts import Entry, Part, counted_once, tokens_of
from pipeline.agents.pictures import Picture, whole_picture
from pipeline.agents.showing import MOST_PICTURES
from pipeline.model.drawing_set import DrawingSet

Item = TypeVar("Item")
#: Tokens of a start's own text and pictures. Each turn sends them again.
START = 16_000
#: Pixels of a letter and of a side. A view's words are listed, so its picture need show only what is drawn.
LETTER, LONGEST = 7, 800


class Piece(NamedTuple):
    entries: Sequence[Entry]
    picture: Picture | None = None

    @property
    def tokens(self) -> float:
        return tokens_of(self.entries) + (self.picture.tokens if self.picture else 0)


@dataclass
class Pack:
    entries: list[Entry] = field(default_factory=list)
    views: list[Picture] = field(default_factory=list)
    tokens: float = 0

    def takes(self, piece: Piece, most: float = START) -> bool:
        return self.tokens + piece.tokens <= most

    def add(self, piece: Piece) -> None:
        self.entries += piece.entries
        self.views += filter(None, [piece.picture])
        self.tokens += piece.tokens
        if len(self.views) > MOST_PICTURES:
            # One more scope would cost more than asking for the smallest view.
            self.views.remove(smallest := min(self.views, key=lambda view: view.tokens))
            self.tokens -= smallest.tokens


def piece_of(drawings: DrawingSet, part: Part) -> Piece:
    """A view comes with its picture, unless it is only a title over notes or a table."""
    drawn = part.kind == "view" and len(part.entries) > 2
    picture = whole_picture(drawings.at(part.ref), part.box, part.name, LETTER) if drawn else None
    return Piece(part.entries, picture and (picture if part.plan is not None else picture.at_most(LONGEST)))


def packs(pieces: Iterable[Piece], most: float = START) -> list[Pack]:
    """Neighbours stay together, and the packs are about equally full. Every entry is in one."""
    slices = [each for piece in pieces for each in _slices(piece, most)]
    if not (total := sum(piece.tokens for piece in slices)):
        return []
    even = total / -(-total // most)
    filled = [Pack()]
    for piece in slices:
        if filled[-1].tokens and (filled[-1].tokens >= even or not filled[-1].takes(piece, most)):
            filled.append(Pack())
        filled[-1].add(piece)
    return filled


def in_turn(*queues: Iterable[Item]) -> Iterator[Item]:
    return filter(None, chain.from_iterable(zip_longest(*queues)))


def _slices(piece: Piece, most: float) -> Iterator[Piece]:
    """Of a part that holds more than a start can."""
    if piece.tokens <= most or len(counted_once(piece.entries)) < 2:
        yield piece
        return
    middle = len(piece.entries) // 2
    for half in (piece.entries[:middle], piece.entries[middle:]):
        yield from _slices(piece._replace(entries=half), most)
