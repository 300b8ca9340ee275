"""Pairs of places on two sheets, drawn by lot from a set's raw text, without the product's index."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.raw import RawSet
from benchmarks.plant.schedules import PLAIN_MARK, loose, schedules
from benchmarks.plant.trial import plant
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


def planted_pairs(
    raw: RawSet, planters: Sequence[Planter], count: int, seed: int, folder: Path
) -> tuple[list[Path], list[Conflict]]:
    """The set's files with rewritten copies among them, and the pairs. Those of notes are left as drawn.

    The planters take turns, so that one with thousands of places counts no more than the others.
    """
    chance, each = Random(seed), round(NOTES_SHARE * count)
    notes = [*islice(_note_against_note(raw, chance), each), *islice(_note_against_row(raw, chance), each)]
    kinds = [_shuffled(_across_sheets(planter, raw, chance), chance) for planter in planters]
    dealt = (defect for turn in zip_longest(*_shuffled(kinds, chance)) for defect in turn if defect)
    picked: list[Defect] = []
    while True:
        apart = (defect for defect in dealt if not any(map(defect.interferes_with, picked)))
        for defect in islice(apart, max(0, count - len(notes) - len(picked))):
            picked.append(defect)
        files, spoiled = plant(list(raw.files.values()), picked, folder)
        if not spoiled:
            return files, [*map(_sides, picked), *notes]
        picked = [defect for defect in picked if defect not in spoiled]


def _across_sheets(planter: Planter, raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Those that write words which another sheet proves wrong. An erasure or a sketch writes none."""
    for defect in planter(raw, chance):
        edit = defect.edits[0]
        proofs = tuple(words for words in defect.against if words.page != edit.old.page)
        if proofs and edit.new.strip() and all(each.writable for each in defect.edits):
            yield replace(defect, against=proofs, kind=planter.__name__)


def _sides(defect: Defect) -> Conflict:
    edit, proof = defect.edits[0], defect.against[0]
    sides = Place(edit.old.page, edit.old.box, edit.new), Place(proof.page, proof.box, proof.text)
    return Conflict(f"{defect.check} {defect.kind}", sides)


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
