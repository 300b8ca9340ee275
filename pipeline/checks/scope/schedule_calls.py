"""What calls for a schedule: words that point to one, and tags that nothing defines."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.checks.scope.schedule_kinds import KINDS, LIGHTING, ScheduleKind
from pipeline.checks.scope.words import any_of
from pipeline.checks.tags.definitions import Definitions
from pipeline.facts.passages import Passage, passages_of
from pipeline.link.partners import MOST
from pipeline.link.tagging.schedules import trade_of
from pipeline.link.tagging.styles import Placed, Tagging, by_key, shows_old_work
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet

#: So many marks of one series in one outline are a system of tags, whatever they stand for.
SYSTEM = 3
#: Letters before a pointer in which its subject is looked for.
REACH = 60

_WORD = r"(?!(?:FOR|TO|AND THE|ON|IN|OF|WITH|SHEET|SEE|REFER)\b)[A-Z&/'\"-]+"
_SCHEDULE = r"SCHED(?:ULES?)?\b(?!\.? ?(?:[148]0|160)\b)"
_POINTER = r"(?:SEE|REFER(?: TO)?|REF\.?|RE:|PER|(?:INDICATED|SHOWN|NOTED|LISTED|SPECIFIED) (?:IN|ON))"
_POINTS = re.compile(
    rf"\b(?:{_POINTER} (?:THE )?(?P<name>(?:{_WORD} ){{0,5}}?){_SCHEDULE}|AS SCHED(?:ULED)?\b)", re.IGNORECASE
)
#: It is somebody else's, or it is called for only if there is one.
_ELSEWHERE = re.compile(
    r"\b(?:SPEC\w*S|SPEC|MANUAL|MANUFACTURER\S*|VENDOR\S*|OWNER\S*|SHOP|CODE|IBC|IRC|EXISTING|IF|WHERE|UNLESS|OR)\b",
    re.IGNORECASE,
).search
_SENDS = re.compile(r"SEE|REF", re.IGNORECASE).match
#: Timetables, and names that say only where a schedule is or whose.
_OF_NO_THINGS = re.compile(
    r"\b(?:CONSTRUCTION|PROJECT|PROGRESS|PHAS\w+|WORK|TIME|OCCUP\w+|OPERAT\w+|RESET|BID|PAYMENT|SUBMITTAL"
    r"|MAINTENANCE|THIS|THAT|FOLLOWING|ABOVE|BELOW|ATTACHED|APPLICABLE|RESPECTIVE|PLANS?|DRAWINGS?|DWGS?|DETAILS?"
    r"|NOTES?|EQUIP\w*|FIXTURES?|UNIT|ARCH\w*|STRUCT\w*|MECH\w*|ELEC\w*|PLUMB\w*|HVAC)\b",
    re.IGNORECASE,
).search
_NAMED_TRADES = {
    "ARCH": "Architectural",
    "STRUC": "Structural",
    "MECH": "Mechanical",
    "ELEC": "Electrical",
    "INTERIOR": "Interiors",
}
#: Longer numbers are standards, sheets and sizes.
_SERIAL = re.compile(r"[A-Z]+[-.]?\d{1,2}[A-Z]?", re.IGNORECASE).fullmatch


class Pointer(NamedTuple):
    """Words such as `BASE AS SCHEDULED` or `SEE DOOR SCHEDULE`."""

    sheet: Sheet
    quote: Quote
    #: None where the words do not say which schedule.
    kind: ScheduleKind | None
    #: What they call the thing.
    thing: str
    #: The discipline that they send the reader to, if they name one.
    trade: str = ""
    #: Whether they name the schedule, and not only the thing.
    named: bool = False


def pointers(drawings: DrawingSet) -> Iterator[Pointer]:
    """A specification's are left out: it is written for any project, and speaks of all that one may have."""
    for passage in passages_of(drawings):
        if not passage.sheet.spec and "SCHED" in passage.text.upper():
            yield from (_pointer(passage, match) for match in _POINTS.finditer(passage.text))


def _pointer(passage: Passage, match: re.Match[str]) -> Pointer:
    start, end = passage.sentence(match.start())
    name = (match["name"] or "").strip(" '\"")
    start = match.start() if name else max(start, match.start() - REACH)
    words = name or passage.text[start : match.start()].rstrip(" ,(-–:")
    # The last noun is the thing: a `DOOR HARDWARE` schedule is of hardware, and `CEILING FAN` is a fan.
    ends = [
        (found, kind)
        for kind in KINDS
        for found in any_of(kind.words).finditer(words)
        if found.end() == len(words) and (name or trade_of(passage.sheet) in kind.trades)
    ]
    trade = next((trade for word, trade in _NAMED_TRADES.items() if name.upper().startswith(word)), "")
    around = passage.text[max(start, match.start() - REACH) : min(end, match.end() + REACH)]
    # A demolition plan calls for the new work's schedule only by its name.
    if _ELSEWHERE(around) or (shows_old_work(passage.sheet, passage.note.view) and not (name and ends)):
        return Pointer(passage.sheet, passage.quote(match), None, words)
    if not ends:
        other = _other_kind(name, trade or trade_of(passage.sheet)) if _SENDS(match[0]) else None
        return Pointer(passage.sheet, passage.quote(match), other, words, trade, named=True)
    found, kind = min(ends, key=lambda pair: pair[0].start())
    quote = passage.note.around(match.start() if name else start + found.start(), match.end())
    return Pointer(passage.sheet, quote, kind, found[0], trade, bool(name))


def _other_kind(name: str, trade: str) -> ScheduleKind | None:
    """One that the vocabulary lacks. Any of its words in any title will do for it."""
    words = [word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", name.lower()) if word != "and"]
    if not words or _OF_NO_THINGS(name):
        return None
    return ScheduleKind(" ".join(re.findall(r"[a-z&]+", name.lower())), (trade,), ", ".join(words))


def loose_series(tagging: Tagging, definitions: Definitions, taken: set[str]) -> Iterator[list[Placed]]:
    """The tags of each series in a discipline and outline, where nothing lists or explains them."""
    systems = defaultdict(list)
    for placed in tagging.tags:
        new = placed.series and placed.series not in tagging.of_series and placed.key not in taken
        if new and not placed.sheet.spec and not shows_old_work(placed.sheet, placed.tag.view):
            systems[trade_of(placed.sheet), placed.series, placed.tag.outline or ""].append(placed)
    for _, tags in sorted(systems.items()):
        marks = by_key(sorted(tags, key=lambda placed: placed.key))
        left = [group for group in marks.values() if not definitions.covers(group[0])]
        # A note about one or two of a known kind does not describe the rest.
        if len(left) == len(marks) or (kind_tagged(tags) and len(left) >= MOST * len(marks)):
            yield [placed for group in left for placed in group]


def is_system(tags: list[Placed]) -> bool:
    """Grids, risers and views are numbered in circles."""
    return tags[0].tag.outline not in (None, "circle") and len(by_key(tags)) >= SYSTEM


def kind_tagged(tags: list[Placed]) -> ScheduleKind | None:
    first = tags[0]
    if len(first.series) < 2 and first.tag.outline == "circle" and trade_of(first.sheet) not in LIGHTING:
        return None  # A grid line or a riser.
    titles = " ".join({f"{placed.title} {placed.sheet.title}" for placed in tags})
    fits = (
        kind
        for kind in KINDS
        if first.series in kind.series.split()
        and trade_of(first.sheet) in kind.trades
        and (not kind.views or any_of(kind.views).search(titles))
    )
    return next(fits, None) if all(_SERIAL(placed.tag.mark) for placed in tags) else None
