"""Pairs of places on two sheets, drawn by lot from a set's raw text, without the product's index."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from random import Random
from typing import NamedTuple, TypeVar

from benchmarks.plant.defect import Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.raw import RawSet
from benchmarks.plant.schedules import PLAIN_MARK, loose, schedules
from benchmarks.plant.sketches import Sketch
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef

Item = TypeVar("Item")
#: Of the pairs, this share is a note against a note, and as many are a note against a row.
NOTES_SHARE = 0.2
#: A line with fewer words is a label, and one that more sheets print is the border's or a standard note.
FEWEST_WORDS, MOST_SHEETS = 5, 3
#: Two notes that share more of their words are copies, which would be too easy.
MOST_ALIKE = 0.4
_NO_SUBJECT = re.compile(r"SHALL|WITH|FROM|THAT|THIS|WHERE|EACH|REFER|PROVIDE|UNLESS|.{1,3}|.*(?:ED|LY)")


class Place(NamedTuple):
    ref: PageRef
    box: Box
    text: str = ""


class Conflict(NamedTuple):
    #: A planter's name, or what a key says of it.
    kind: str
    places: tuple[Place, ...]


def planted_pairs(raw: RawSet, planters: Sequence[Planter], count: int, seed: int) -> list[Conflict]:
    """The kinds take turns, so that one with thousands of places counts no more than the others."""
    chance, each = Random(seed), round(NOTES_SHARE * count)
    notes = [
        *islice(_note_against_note(raw, chance), each),
        *islice(_note_against_row(raw, chance), each),
    ]
    kinds = [_shuffled(_places_of(planter, raw, chance), chance) for planter in planters]
    dealt = (pair for turn in zip_longest(*_shuffled(kinds, chance)) for pair in turn if pair)
    return [*islice(dealt, count - len(notes)), *notes]


def _places_of(planter: Planter, raw: RawSet, chance: Random) -> Iterator[Conflict]:
    """The words that it would rewrite, and the first that would prove them wrong."""
    for defect in planter(raw, chance):
        edit = defect.edits[0]
        proofs = (words for words in defect.against if words.page != edit.old.page)
        if not isinstance(edit, Sketch) and (proof := next(proofs, None)):
            yield _pair(f"{defect.check} {planter.__name__}", edit.old, proof)


def _note_against_note(raw: RawSet, chance: Random) -> Iterator[Conflict]:
    """Of two trades, with a subject of two words in common and little else."""
    subjects = defaultdict(list)
    for note in _notes(raw):
        for subject in dict.fromkeys(pairwise(_words(note))):
            if not any(map(_NO_SUBJECT.fullmatch, subject)):
                subjects[subject].append(note)
    for subject in _shuffled(subjects, chance):
        one, *others = _shuffled(subjects[subject], chance)
        apart = (o for o in others if raw.trade(o.page) != raw.trade(one.page) and not _alike(one, o))
        if other := next(apart, None):
            yield _pair("note against note", one, other)


def _note_against_row(raw: RawSet, chance: Random) -> Iterator[Conflict]:
    """A note that names a mark, and the last cell of that mark's row."""
    rows = {row.mark.text: row for schedule in schedules(raw) for row in schedule.single}
    naming = defaultdict(list)
    for note in _notes(raw):
        for word in re.findall(r"[\w/-]+(?:\.\w+)*", note.text):
            if PLAIN_MARK.fullmatch(word) and word in rows and rows[word].mark.page != note.page:
                naming[word].append(note)
    turns = zip_longest(*([(m, n) for n in _shuffled(naming[m], chance)] for m in _shuffled(naming, chance)))
    for mark, note in (each for turn in turns for each in turn if each):
        yield _pair("note against row", note, rows[mark].places[-1])


def _notes(raw: RawSet) -> list[Words]:
    sheets = Counter(text for text, _ in {(line.text, line.page) for line in raw.drawn})
    return [n for n in loose(raw) if len(_words(n)) >= FEWEST_WORDS and sheets[n.text] <= MOST_SHEETS]


def _words(line: Words) -> list[str]:
    return re.findall(r"[A-Z]+", line.text.upper())


def _alike(one: Words, other: Words) -> bool:
    mine, theirs = set(_words(one)), set(_words(other))
    return len(mine & theirs) > MOST_ALIKE * len(mine | theirs)


def _pair(kind: str, *sides: Words) -> Conflict:
    return Conflict(kind, tuple(Place(side.page, side.box, side.text) for side in sides))


def _shuffled(items: Iterable[Item], chance: Random) -> list[Item]:
    listed = list(items)
    chance.shuffle(listed)
    return listed
