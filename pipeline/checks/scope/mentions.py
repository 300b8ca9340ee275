"""Where a set says the words of a checklist's row, and whether it means them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pipeline.facts.passages import Passage, passages_of
from pipeline.link.tagging.styles import shows_old_work
from pipeline.model.checklist import TOGETHER
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.old_work import is_gone
from pipeline.model.page import Quote

#: Up to this many letters, a word may be initials: it takes full stops, and no ending but S.
INITIALS = 4
#: A longer passage is a note, and no entry of a legend.
ENTRY_WORDS = 8
#: In letter heights: how far an answer stands from its caption, or a meaning from its abbreviation.
BESIDE = 30

_GAP = r"""[-–—\s"“”'‘’#]"""
#: Feet and inches, as keyboards and word processors give them.
_MARKS = ("'‘’′", '"“”″')
_NOT_A_WORD = re.compile(r"[^\w\n]+|_")
_DENIED_BEFORE = re.compile(
    r"\b(?:(?:NO(?! (?:\d|MORE|LESS))|WITHOUT|W/O|FREE OF|NEVER)"
    r"(?: (?!AND\b|AT\b|IN\b|ON\b|OF\b|TO\b)[A-Z-]+){0,2}"
    r"|NOT(?: (?:BE|USE|HAVE|CONTAIN|INSTALL|PROVIDE|REQUIRE|EQUIPPED|PROTECTED"
    r"|WITH|BY|FULLY|AN?|ANY|AUTOMATIC|FIRE))*"
    r"|NON)[- ]?$",
    re.IGNORECASE,
)
_DENIED_AFTER = re.compile(
    r"[- ]FREE\b(?![- ](?:AREA|STANDING))"
    r"|(?: SYSTEM| PROVIDED| REQUIRED)?[ :=?–-]+(?:NO|NONE|N/A)(?:\.?$|[,;(]| [(-])"
    r"|(?: (?!AND\b|AT\b|IN\b|ON\b|WHERE\b)[A-Z]+){0,3}?[ :,(–-]+(?:PROHIBITED|NOT (?:BE |TO BE )?"
    r"(?:REQUIRED|REQ'?D|PROVIDED|USED|PERMITTED|ALLOWED|ACCEPTABLE|APPLICABLE))\b",
    re.IGNORECASE,
)
_ANSWER_NO = re.compile(r"(?:NO|NONE|N/A|NOT (?:REQUIRED|PROVIDED|USED))", re.IGNORECASE)
_ABBREVIATIONS = re.compile(r"\bABBR(?:EV|\.)", re.IGNORECASE)
_LEGEND = re.compile(r"\b(?:LEGENDS?|SYMBOLS?)\b", re.IGNORECASE)
_KEYED = re.compile(r"KEY ?(?:ED )?NOTE|PLAN", re.IGNORECASE)
_ENTRY = re.compile(r"(?:\d+\. )?([A-Z][A-Z./&]{1,6})[ :=–-]+(.+)")


class Mention(NamedTuple):
    passage: Passage
    start: int
    end: int
    #: From the first to the last of the words that must stand together.
    reach: tuple[int, int]

    @property
    def quote(self) -> Quote:
        return self.passage.note.around(*self.reach)

    @property
    def sentence(self) -> str:
        return self.passage.text[slice(*self.passage.sentence(self.start))]

    @property
    def is_denied(self) -> bool:
        """NOT SPRINKLERED, ASBESTOS-FREE, PVC IS NOT PERMITTED, and a caption that is answered NO."""
        text = self.passage.text
        if _DENIED_BEFORE.search(text[: self.start][-80:]) or _DENIED_AFTER.match(text, self.end):
            return True
        return self._is_short and bool(_ANSWER_NO.fullmatch(self._beside(1)))

    @property
    def is_gone(self) -> bool:
        """DEMOLISH INTAKES, INTAKE (N.I.C.), and a label on a demolition plan that does not say it stays."""
        first, _ = self.passage.sentence(self.start)
        old = shows_old_work(self.passage.sheet, self.passage.note.view)
        return is_gone(self.sentence, self.start - first, self.end - first, old)

    @property
    def is_abbreviation(self) -> bool:
        """An office's list of abbreviations is the same on every job."""
        passage = self.passage
        if not self._is_short:
            return False
        if _ABBREVIATIONS.search(passage.note.heading):
            return True
        if not any(_ABBREVIATIONS.search(text.text) for text in passage.sheet.texts):
            return False
        entry = _ENTRY.fullmatch(passage.text)
        pairs = [(self._beside(-1), passage.text), (passage.text, self._beside(1))]
        return any(_abbreviates(*pair) for pair in (*pairs, *([(entry[1], entry[2])] if entry else [])))

    @property
    def is_in_legend(self) -> bool:
        """It may be the only word for a symbol on the plans, or a symbol that this job does not use."""
        names = (self.passage.note.heading, self.passage.sheet.title or "")
        return self._is_short and any(_LEGEND.search(name) and not _KEYED.search(name) for name in names)

    @property
    def _is_short(self) -> bool:
        return all(len(line.text.split()) <= ENTRY_WORDS for line in self.passage.note.lines) and (
            len(self.quote.text.split()) <= ENTRY_WORDS and "SHALL" not in self.sentence.upper()
        )

    def _beside(self, side: int) -> str:
        """The nearest words on its line: to the right for 1, to the left for -1."""
        box = self.quote.box
        level = (
            (text.box.gap(box), text.text)
            for text in self.passage.sheet.texts
            if abs(text.box.cy - box.cy) < box.height / 2 and side * (text.box.cx - box.cx) > box.width / 2
        )
        gap, words = min(level, default=(0, ""))
        return words if gap < BESIDE * box.height else ""


def mentions(drawings: DrawingSet, phrases: Iterable[str]) -> list[Mention]:
    """In the order of the phrases, and for each in the order of the sheets."""
    return [mention for phrase in phrases for mention in _mentions(drawings, phrase)]


def says(text: str, phrases: Iterable[str]) -> bool:
    return any(all(_pattern(part).search(text) for part in phrase.split(TOGETHER)) for phrase in phrases)


def _mentions(drawings: DrawingSet, phrase: str) -> Iterator[Mention]:
    first, *others = phrase.split(TOGETHER)
    letters, starts = _index(drawings)
    stem, passages = _letters(_singular(first)), passages_of(drawings)
    at = letters.find(stem)
    while stem and at >= 0:
        number = bisect_right(starts, at) - 1
        passage = passages[number]
        for match in _pattern(first).finditer(passage.text):
            rest = [
                _pattern(other).search(passage.text, *passage.sentence(match.start())) for other in others
            ]
            if all(rest):
                edges = [edge for found in (match, *rest) if found for edge in found.span()]
                yield Mention(passage, *match.span(), (min(edges), max(edges)))
        at = letters.find(stem, starts[number + 1])


@once_a_set
def _index(drawings: DrawingSet) -> tuple[str, list[int]]:
    """The letters and figures of every passage in one string, so that a phrase costs one plain search."""
    lines = [_letters(passage.text) for passage in passages_of(drawings)]
    return "\n".join(lines), list(accumulate((len(line) + 1 for line in lines), initial=0))


def _letters(text: str) -> str:
    # Spaces are most of what goes, and the pattern is slow over each.
    return _NOT_A_WORD.sub("", text.replace(" ", "")).upper()


def _singular(phrase: str) -> str:
    return re.sub(r"(?<=[a-z]{2}[a-hj-rtv-z])s$|(?<=ss|ch|sh)es$|\.$", "", phrase, flags=re.IGNORECASE)


@lru_cache(maxsize=4096)
def _pattern(phrase: str) -> re.Pattern[str]:
    """The phrase letter for letter, but for case, plurals, and the hyphens and spaces between its words."""
    phrase = _singular(phrase)
    words = list(filter(None, re.split(r"[-–—\s#]+", phrase)))
    body = ""
    for before, word in zip(["", *words], words, strict=False):
        # R-19 is R19, but 1-1/2 is not 11/2.
        gap = f"{_GAP}+" if before[-1:].isdigit() and word[0].isdigit() else f"(?:{_GAP}|\\.){{0,3}}"
        bare = word.replace(".", "")
        spelt = r"\.?".join(bare) if bare.isalpha() and len(bare) <= INITIALS else _literal(word)
        body += (gap if before else "") + spelt
    start = r"(?<![\w./])(?<!\d,)" if phrase[0].isdigit() else r"(?<![^\W\d_])"
    ending = "(?:E?S|E?D)?" if len(words[-1]) > INITIALS else "(?:S|(?<=[SHX])ES)?"
    end = (
        r"(?![.,/]?\d)" if phrase[-1].isdigit() else rf"{ending}(?![^\W\d_])" if phrase[-1].isalpha() else ""
    )
    return re.compile(start + body + end, re.IGNORECASE)


def _literal(word: str) -> str:
    return "".join(next((f"[{alike}]" for alike in _MARKS if c in alike), re.escape(c)) for c in word)


def _abbreviates(short: str, meaning: str) -> bool:
    initials, letters = _letters(short), _letters(meaning)
    if not (initials.isalpha() and 1 < len(initials) < min(len(letters), 8) and initials[0] == letters[0]):
        return False
    rest = iter(letters)
    return all(letter in rest for letter in initials)
