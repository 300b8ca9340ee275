"""Which findings could go out as one RFI: those with one cause, or with one room, for one consultant."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pipeline.checks.phrases import listed
from pipeline.model.finding import BY_REVIEWER, Finding

Key = TypeVar("Key")

_NAMED_NUMBER = re.compile(r"\b([A-Z][A-Za-z]{2,}|room)\.? ([A-Z]?\d{3,4}(?:\.?[A-Z])?)(?![\w/-]|[.,]\d)")
#: "Bedrooms 103 and 104", "Corridor 106, 107".
_MORE_NUMBERS = re.compile(r"(?:,| and| to) [A-Z]?\d{3,4}\b(?!\.\d)")
#: What else is numbered like a room.
_NO_ROOM = re.compile(
    r"(door|gate|window|opening|sheet|detail|section|table|note|keynote|grid|level|elevation|type|model|grade"
    r"|schedule|equipment|tag|mark|panel|circuit|beam|column|footing|wall|the|ibc|irc|imc|ipc|ifc|nec|nfpa"
    r"|astm|ansi|asce|aci|aisc|ada|tas|ashrae)s?",
    re.IGNORECASE,
)
#: Marks, sizes and lists of them.
_VALUES = re.compile(r"\S*\d\S*(?:(?: and| -)? \S*\d\S*)*")


@dataclass(frozen=True)
class Candidate:
    """A finding that has an RFI to itself, and who is to answer it."""

    finding: Finding
    consultant: str


@dataclass(frozen=True)
class Group(Generic[Key]):
    members: tuple[Key, ...]
    #: A sentence.
    reason: str


def propose_groups(candidates: Mapping[Key, Candidate]) -> list[Group[Key]]:
    """No candidate is in two. A cause goes before a room, since one answer settles all of it."""
    groups = list(_by_cause(candidates))
    grouped = {key for group in groups for key in group.members}
    rooms, names = defaultdict(list), dict[str, str]()
    for key, each in candidates.items():
        if key not in grouped and each.consultant and (room := room_of(each.finding)):
            number = room.split()[-1]
            names.setdefault(number, room)
            rooms[each.consultant.casefold(), number].append(key)
    return groups + [
        Group(tuple(keys), f"One room and one consultant: {names[number]}.")
        for (_, number), keys in rooms.items()
        if len(keys) > 1
    ]


def room_of(finding: Finding) -> str:
    """The one room that it is about, as it names it. Empty where it names none, or several."""
    rooms = {}
    for words in (finding.location, finding.title):
        for named in _NAMED_NUMBER.finditer(words):
            if _NO_ROOM.fullmatch(named[1]) or named[2] in finding.sheets:
                continue
            more = _MORE_NUMBERS.match(words, named.end())
            if more and more[0].split()[-1] not in finding.sheets:
                return ""
            rooms[named[2]] = f"{named[1]} {named[2]}"
    return next(iter(rooms.values())) if len(rooms) == 1 else ""


def joined_subject(findings: Sequence[Finding], subjects: Sequence[str]) -> str:
    """The room that they share, or else the first one's subject. `subjects` are those of their RFIs."""
    rooms = [room_of(finding) for finding in findings]
    if len(subjects) == 1:
        return subjects[0]
    if all(rooms) and len({room.split()[-1] for room in rooms}) == 1:
        return f"{rooms[0]}: {len(subjects)} questions"
    more = len(subjects) - 1
    return f"{subjects[0].rstrip('.')}, and {more} related {'item' if more == 1 else 'items'}"


def _by_cause(candidates: Mapping[Key, Candidate]) -> Iterator[Group[Key]]:
    """One rule asks one consultant the same thing, about one sheet or in the very same words."""
    alike = defaultdict(list)
    for key, each in candidates.items():
        found = each.finding
        if found.question and found.model is None and found.check != BY_REVIEWER:
            asked = found.question.replace(found.location, "0") if found.location else found.question
            alike[found.check, found.category, each.consultant.casefold(), _VALUES.sub("", asked)].append(key)
    for keys in alike.values():
        # In the candidates' order, by each sheet and by the words.
        tied: dict[object, dict[Key, None]] = defaultdict(dict)
        for key in keys:
            for tie in (*candidates[key].finding.sheets, _words(key, candidates[key].finding)):
                tied[tie][key] = None
        taken: set[Key] = set()
        for first in (key for key in keys if key not in taken):
            found = candidates[first].finding
            tie = max((*found.sheets, _words(first, found)), key=lambda each: len(tied[each]))
            members = tuple(tied[tie])
            taken.update(members)
            for key in members:
                for other in (*candidates[key].finding.sheets, _words(key, candidates[key].finding)):
                    tied[other].pop(key, None)
            if len(members) > 1:
                where = f"on {tie}" if tie and isinstance(tie, str) else f"for {listed(found.disciplines)}"
                yield Group(members, f"One cause: the same question, {len(members)} times {where}.")


def _words(key: object, finding: Finding) -> tuple[object, ...]:
    """Alike only between the same disciplines, as when a consultant drew on an old background."""
    return (finding.question, finding.disciplines) if len(finding.disciplines) > 1 else (key,)
