"""How alike two findings are, by their quotes, marks, values and words. It needs no model."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import sqrt

from pipeline.model.finding import Evidence, Finding
from pipeline.model.sheet_number import folded

#: A score is from 0 to 2.5. From the first, code merges two findings. From the second, they share a call.
SURE, LIKELY = 1.3, 0.5
#: Under this, two findings that share no place and no mark have nothing to do with each other.
RELATED = 0.3
#: Two titles with fewer words in common say too little to be merged unseen.
FEWEST_WORDS = 3
#: A note of this many words is one note, wherever a sheet prints it again.
NOTE_WORDS = 4
#: Points between two quotes at one place: a few lines of a note.
NEAR = 36
STEM = 7

_TOKEN = re.compile(r"[a-z0-9]+(?:[./'\"-]+[a-z0-9]+)*['\"]?")
_MARK = re.compile(r"[a-z]{1,4}[-./]?\d[a-z0-9./-]*|\d{3,4}(?:[.-]?[a-z])?")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the and or but of in on at to for by with from as is are was be been it its this that these "
        "those has have no not while than so which where when both each one same other into also only all "
        "any there their they plan plans sheet detail details drawn draw draws show shows shown note noted "
        "notes give gives given call calls called",
    )
)
#: Titles that name different members of one family speak of different faults. `|` parts synonyms.
_FAMILIES = (
    "width|wide|narrow height|high|tall|headroom depth|deep length|long thickness|thick slope area spacing "
    "rating|rated material finish hardware swing|swings voltage|volts phase amps|amperage airflow|cfm "
    "weight count|quantity name",
    "north south east west",
    "basement first|1st second|2nd third|3rd fourth|4th roof",
    "supply return exhaust",
    "hot cold",
    "top|upper|head bottom|lower|sill",
    "left right",
    "interior exterior",
)
_MEMBERS = {
    word: (family, member)
    for family, members in enumerate(_FAMILIES)
    for member in members.split()
    for word in member.split("|")
}


class Gist:
    """What is compared of one finding."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding
        title, rest = _tokens(finding.title), _tokens(finding.description)
        self.title, self.words = _stems(title), _stems(title | rest)
        sheets = {folded(name) for name in finding.sheets}
        #: The things that its title names: `104.b`, `rag-09`.
        self.marks = {t for t in title if _MARK.fullmatch(t) and folded(t) not in sheets}
        self.values = {t for t in title | rest if t[0].isdigit() and t[-1] in "'\""}
        self.members = {_MEMBERS[t] for t in title if t in _MEMBERS}
        self.said = title | rest | _tokens(" ".join(quote.source_text for quote in finding.evidence))
        self.pages = {quote.ref for quote in finding.evidence}

    def covers(self, other: Gist) -> bool:
        """Whether it speaks of every thing that the other's title names."""
        return other.marks <= self.said


@dataclass(frozen=True)
class Pair:
    one: Gist
    other: Gist

    @cached_property
    def shared_quotes(self) -> float:
        """As a share of the quotes of the one that has fewer."""
        if self.one.pages.isdisjoint(self.other.pages):
            return 0
        mine, theirs = self.one.finding.evidence, self.other.finding.evidence
        return min(_among(mine, theirs), _among(theirs, mine)) / min(len(mine), len(theirs))

    @cached_property
    def score(self) -> float:
        words = _cosine(self.one.title, self.other.title) + _cosine(self.one.words, self.other.words)
        return words + self.shared_quotes / 2

    @property
    def shares_a_mark(self) -> bool:
        return bool(self.one.marks & self.other.marks)

    @property
    def names_two_things(self) -> bool:
        """Each title names a thing of which the other finding says nothing."""
        return not (self.one.covers(self.other) or self.other.covers(self.one))

    @property
    def differs(self) -> bool:
        """Whether anything shows two faults, however alike the words."""
        one, other = self.one, self.other
        in_both = {family for family, _ in one.members} & {family for family, _ in other.members}
        agreed = {family for family, _ in one.members & other.members}
        other_values = bool(one.values - other.said and other.values - one.said)
        return self.names_two_things or in_both != agreed or (other_values and not one.values & other.values)

    @property
    def is_sure(self) -> bool:
        telling = len(self.one.title & self.other.title) >= FEWEST_WORDS
        return telling and self.shared_quotes > 0 and self.score >= SURE and not self.differs


def likely_pairs(gists: Sequence[Gist]) -> list[Pair]:
    """The most alike first. Two rules' findings are never a pair."""
    pairs = (pair for pair in _pairs(gists) if pair.score >= LIKELY or pair.shares_a_mark)
    return sorted(pairs, key=lambda pair: -pair.score)


def share_a_place(one: Finding, other: Finding) -> bool:
    return any(a.ref == b.ref and a.box.gap(b.box) <= NEAR for a in one.evidence for b in other.evidence)


def could_be_one(one: Finding, other: Finding) -> bool:
    """Whether a model is believed when it calls them one. A cause may show in several places."""
    pair = Pair(Gist(one), Gist(other))
    related = pair.shares_a_mark or (pair.score >= RELATED and not pair.names_two_things)
    return related or share_a_place(one, other)


def _pairs(gists: Sequence[Gist]) -> Iterator[Pair]:
    return (Pair(a, b) for a, b in combinations(gists, 2) if a.finding.model or b.finding.model)


def _tokens(text: str) -> set[str]:
    return set(_TOKEN.findall(text.casefold())) - _FILLER


def _stems(tokens: Iterable[str]) -> set[str]:
    return {re.sub(r"(?:ing|ed|es|s|e)$", "", t)[:STEM] if t.isalpha() else t.rstrip("'\"") for t in tokens}


def _cosine(one: set[str], other: set[str]) -> float:
    return len(one & other) / sqrt(len(one) * len(other) or 1)


def _among(quotes: Sequence[Evidence], others: Sequence[Evidence]) -> int:
    return sum(any(_same_quote(quote, other) for other in others) for quote in quotes)


def _same_quote(one: Evidence, other: Evidence) -> bool:
    if (one.file, one.page) != (other.file, other.page):
        return False
    same_note = one.source_text == other.source_text and len(one.source_text.split()) >= NOTE_WORDS
    return same_note or one.box.shared_area(other.box) > 0
