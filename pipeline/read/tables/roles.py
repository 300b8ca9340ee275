"""What each column of a table holds, from its heading and from its cells."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pipeline.model.parts.tables import TableKind
from pipeline.read.tables.vocabulary import ID, MARK, NUMBER, THING, kind_of, role_of, words_of

#: The share of a column's cells that must be spelled one way. The rest may be the very slips to find.
MOST = 0.7

VOLTS = r"(?:11[05]|120|208|2[234]0|277|347|380|400|415|4[468]0|575|600)"
_LENGTH = r"""\d+'(?: ?-? ?\d[\d /]*")?|\d[\d /]*"|\d{3,4}"""
#: Values that say what they are, whatever stands over them.
_SPELLINGS = {
    "volts_phase": re.compile(rf"{VOLTS} ?V?(?: ?[/,-] ?[56]0)? ?[/,-] ?[13] ?(?:PH?|Ø)?(?: ?[/-] ?[56]0)?"),
    "volts": re.compile(rf"(?:{VOLTS}Y? ?[/-] ?)?{VOLTS} ?V(?:AC|OLTS?)?"),
    "rating": re.compile(
        r"(?:20|45|60|90|120|180)[ -]?MIN\w*\.?|(?:[1-4]|3/4|1[ -]1/2|1\.5)[ -]?(?:HRS?|HOURS?)\.?"
    ),
    "detail": re.compile(r"[A-Z]?\d{1,2}[A-Z]? ?/ ?[A-Z]{1,2}[-.]?\d[\d.]{2,5}[A-Z]?"),
    "airflow": re.compile(r"[\d,]+ ?(?:CFM|L/S)"),
    "size": re.compile(rf"(?:{_LENGTH}) ?W? ?[X×] ?(?:{_LENGTH}) ?H?"),
}
_BARE_VOLTS = re.compile(VOLTS)
#: CCT is a circuit, and also a lamp's colour.
_KELVINS = re.compile(r"[2-6]\d00 ?K?")
_ONE_WORD = re.compile(r"\S{1,12}")
_HOLDS_MARK = re.compile(r".{1,14}|\S{0,6}\d.*")
BLANK = re.compile(r"[-–—.]+|N/?A|NONE")
_LETTERED = re.compile(r"(?:\([A-Z]\) ?)?[A-Z]{1,5}[ .-]?[A-Z]?\d[\w.-]{0,6}(?: ?(?:[,&(]|THRU).*)?")
_NAMES_KEY = re.compile(rf"(?<![\w#]){ID}$")


def roles_of(headings: Sequence[str], title: str, cells: Sequence[Sequence[str]]) -> list[str]:
    """Each column's role, settled against its neighbours: a table has one mark."""
    values = [[text.upper() for text in column if not BLANK.fullmatch(text)] for column in cells]
    roles = _by_values(headings, values)
    words, kind = [words_of(heading) for heading in headings], kind_of(title, roles)
    if "breaker" in roles and "circuit" not in roles and "PANEL" in title.upper():
        return [role if role != "mark" else "circuit" for role in roles]
    key = _headed_key(words, roles, kind, values)
    if key is None and "room" not in roles[:2] and "circuit" not in roles[:2]:
        key = _evident_key(words, roles, kind, values)
    for at, role in enumerate(roles):
        if role == "mark":
            roles[at] = {"TYPE": "type", "LABE": "rating"}.get(words[at][:4], "")
        elif role == "height" and "ceiling" in roles:
            roles[at] = "ceiling_height"
    if key is not None and not _is_one_word(values[key]):
        by_room = "name" in roles and ("area" in roles or kind in ("finish", "occupancy", "other"))
        numbered = "room" not in roles and re.fullmatch(NUMBER, words[key])
        roles[key] = "room" if by_room and numbered else "mark"
    if roles[:2] == ["mark", ""] and (re.fullmatch(THING, words[1]) or words == ["", ""]):
        roles[1] = "description"
    return roles


def _by_values(headings: Sequence[str], values: Sequence[Sequence[str]]) -> list[str]:
    """The headings' roles, mended or filled in where the cells leave no doubt."""
    roles = [role_of(heading) for heading in headings]
    for at, column in enumerate(values):
        beside_phase = "phase" in roles[at + 1 : at + 2] or headings[at].upper().endswith(" V")
        if not roles[at] and beside_phase and _mostly(_BARE_VOLTS, column):
            roles[at] = "volts"
        elif roles[at] == "circuit" and _mostly(_KELVINS, column):
            roles[at] = ""
        elif roles[at] in ("", "power", "volts", "phase") or (at and roles[at] == "mark"):
            spelled = (role for role, pattern in _SPELLINGS.items() if _mostly(pattern, column))
            roles[at] = next((role for role in spelled if role not in roles), roles[at])
    return roles


def _is_one_word(values: Sequence[str]) -> bool:
    """`VFD` on every row says what the things are, and not which."""
    return len(values) > len(set(values)) == 1 and values[0].isalpha() and len(values[0]) > 2


def _counts_rows(values: Sequence[str]) -> bool:
    return list(values) == [str(number) for number in range(1, len(values) + 1)]


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(value)) for value in values) > MOST * len(values)


def _distinct(values: Sequence[str]) -> bool:
    return len(set(values)) > MOST * len(values)


def _headed_key(
    words: Sequence[str], roles: Sequence[str], kind: TableKind, values: Sequence[Sequence[str]]
) -> int | None:
    """A symbol is a picture, and a type or a code is shared, where another column gives the mark."""
    marks = [at for at, role in enumerate(roles) if role == "mark"]
    if any(
        _mostly(_LETTERED, values[at]) and _distinct(values[at]) for at in marks if "TYPE" not in words[at]
    ):
        marks = [at for at in marks if not (values[at] and _counts_rows(values[at]))]
    fullest = max((len(set(values[at])) for at in marks), default=0)
    key = min(
        marks,
        key=lambda at: (len(set(values[at])) < fullest / 2, "SYM" in words[at], "TYPE" in words[at]),
        default=None,
    )
    pictured = key is not None and "SYM" in words[key] and kind == "luminaire"
    if (key is None or pictured) and "type" in roles[:2] and roles[0] in ("type", "mark", "count"):
        typed = roles.index("type")
        return typed if len(words[typed].split()) < 3 or _mostly(_HOLDS_MARK, values[typed]) else None
    return 0 if key is None and re.fullmatch(THING, words[0]) and _mostly(MARK, values[0]) else key


def _evident_key(
    words: Sequence[str], roles: Sequence[str], kind: TableKind, values: Sequence[Sequence[str]]
) -> int | None:
    """The first column that has anything in it, if that names each row once, as marks are spelled."""
    at = next((at for at, column in enumerate(values) if column and roles[at] not in ("level", "count")), 0)
    named = bool(_NAMES_KEY.search(words[at]))
    if roles[at] == "model" or (roles[at] in ("size", "detail", "room", "reinforcing") and not named):
        return None
    if kind == "keynote" or (named and _mostly(_ONE_WORD, values[at])):
        return at
    if _distinct(values[at]) and _mostly(_LETTERED, values[at]):
        return at
    # Bare numbers and letters are amounts and abbreviations too, except in a schedule of tagged things.
    tagged = kind in ("door", "window", "luminaire", "equipment", "wall") and not roles[at]
    lettered = kind in ("structural", "legend") and not any(map(str.isdecimal, values[at]))
    return at if (tagged or lettered) and _mostly(MARK, values[at]) and _distinct(values[at]) else None
