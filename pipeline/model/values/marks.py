"""Marks, as tags and schedules spell them: `101A`, `W1`, `EF-2`."""

from __future__ import annotations

import re
from functools import lru_cache

MARK = (
    # With a storey, a wing or a building in it: `FCU-G-01`, `GF-D01`, `2B-101`, `1-VAV-4`.
    r"[A-Z]{2,5}-(?:[A-Z]{1,2}\d?|\d[A-Z])-\d{1,2}[A-Z]?(?!\d)|[A-Z]{1,4}-[A-Z]\d{2,3}[A-Z]?"
    r"|\d[A-WYZ]-?\d{2,3}[A-Z]?|\d{1,2}-[A-Z]{2,4}-?\d{1,3}[A-Z]?|"
    r"(?:[A-Z]{1,5}[-.]?)?\d{1,4}(?:[.-]\d{1,3}){0,2}(?:[.-]?[A-Za-z]{1,2}\d?)?"
    r"|[A-Z]{1,4}-[A-Z]\d?|[A-Z]{1,2}"
)
is_mark = re.compile(MARK).fullmatch

#: A keynote that is numbered by its section of the specification: `09 21 16.A1`.
SECTION_KEY = r"\d\d ?\d\d ?\d\d\.\w{1,4}"

_BUILDING = re.compile(r"^\d{1,2}-(?=[A-Z]{2,4}-?\d)")
_PART = re.compile(r"[A-Z]+|\d+")
#: Marks that are stacked in a cell have only a space between them.
_SEPARATOR = re.compile(r"[,/&+]| AND |(?:(?<=\d)|(?<=\d[A-Z])) (?=[A-Z]{1,5}-\d)")
_RANGE = re.compile(r"(\D{0,6})(\d{1,4}) (?:THRU|THROUGH|TO|-) \1?(\d{1,4})")
_ASIDE = re.compile(r"\([^()]{0,20}\)|\*")
#: A type's name that starts with its mark: `(P4) STUD WALL`.
_NAMED = re.compile(r"\(?([A-Z]{1,4}-?\d{1,3}[A-Z]?)[):]? (?:- )?(?!THRU|THROUGH)[A-Z]{4}")
#: A longer run of numbers is no range of marks.
LONGEST_RANGE = 200


@lru_cache(maxsize=16384)
def mark_key(text: str) -> str:
    """One key for `EF-1`, `EF 01` and `EF1`."""
    return "-".join(part.lstrip("0") or "0" for part in _PART.findall(text.upper()))


@lru_cache(maxsize=16384)
def series_of(text: str) -> str:
    """The letters that the marks of one series start with: `EF`. Empty for `101A`, and for a bare `B`."""
    first, _, rest = mark_key(_BUILDING.sub("", text)).partition("-")
    return first if rest and first.isalpha() else ""


@lru_cache(maxsize=16384)
def pattern_of(text: str) -> str:
    """How a mark is spelled: `A-99` for `RTU-12`, `999A` for `101B`."""
    return re.sub(r"\d", "9", re.sub(r"[A-Z]+", "A", text.upper().replace(" ", "-")))


def marks_in(cell: str) -> list[str]:
    """The marks that a schedule's cell lists: `EF-1, 2`, `VAV-1 THRU 4`, `RTU-1 (E)`."""
    if named := _NAMED.match(cell.upper()):
        return [named[1]]
    found: list[str] = []
    for piece in filter(None, map(str.strip, _SEPARATOR.split(_ASIDE.sub("", cell.upper())))):
        if (run := _RANGE.fullmatch(piece)) and 0 < int(run[3]) - int(run[2]) < LONGEST_RANGE:
            found += [f"{run[1]}{number}" for number in range(int(run[2]), int(run[3]) + 1)]
        elif piece.isdecimal() and found and (series := series_of(found[-1])):
            found.append(f"{series}-{piece}")
        else:
            found.append(piece)
    return found


_IN_PROSE = re.compile(
    r"(?<![\w/.-])([A-Z]{1,5}-\d{1,3}[A-Z]?)(?![\w/]|[.-]\d)"
    r"|\b(?i:door|window|room|type|mark|fixture|footing|beam|column|panel)s? (?i:no\.? |#)?"
    r"((?:[A-Z]{0,3}\d{1,4}(?:\.\d{1,2})?[A-Z]?\b(?![-'\"/])(?:, and |, | and | AND | & )?)+)"
)


def marks_named(sentence: str) -> list[str]:
    """Those that prose can vouch for: `RTU-1` anywhere, and `101A` after a word such as "door"."""
    named = (found[1] or found[2] for found in _IN_PROSE.finditer(sentence))
    return list(dict.fromkeys(mark for marks in named for mark in re.findall(r"[A-Z.-]*\d[\w.]*", marks)))
