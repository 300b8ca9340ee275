"""Words for work that this contract does not build: what is there now, is taken out, or is left out."""

import re
from functools import lru_cache

_OLD_TITLE = re.compile(
    r"\b(?:DEMO(?:LITION)?|REMOVALS?|STRIP.?OUT|EXISTING (?:CONDITIONS|(?:FLOOR )?PLAN))\b"
    r"|^[\d\W]*EXISTING\b|[-(] ?EXISTING\)?$",
    re.IGNORECASE,
).search
_NEW_TITLE = re.compile(r"\b(?:NEW|PROPOSED)\b|(?<!EXISTING )(?:\bAND\b|&)(?! EXIST)", re.IGNORECASE).search

_REMOVE = r"DEMO(?:LISH)?|REMOVE|ABANDON|(?:DEMOLITION|REMOVAL) OF"
_REMOVED = r"DEMOLISHED|DEMO['’]?E?D|REMOVED|ABANDONED"
_LEFT_OUT = r"N\.?I\.?C|NOT (?:IN|INCLUDED IN|(?:A )?PART OF) (?:THE |THIS )?(?:CONTRACT|SCOPE)(?! DOC)"
#: The words of one clause. After these, a thing only says where or when other work is done.
_CLAUSE = (
    r"(?:(?!\b(?:AT|IN|ON|TO|FOR|FROM|AROUND|NEAR|ABOVE|BELOW|BEFORE|AFTER|UNTIL|WHEN|WHERE|EXCEPT)\b)[^;])*"
)
_REMOVED_BEFORE = re.compile(rf"(?:\b(?:{_REMOVE})\b{_CLAUSE}|\(D\) ?)$", re.IGNORECASE).search
_REMOVED_AFTER = re.compile(rf"{_CLAUSE}\b(?:TO BE )?(?:{_REMOVED})\b", re.IGNORECASE).match
_LEFT_OUT_AFTER = re.compile(rf"{_CLAUSE}\b(?:{_LEFT_OUT})\b", re.IGNORECASE).match
_GONE = re.compile(rf"\b(?:DEMOLITION|REMOVAL|{_REMOVE}|{_REMOVED}|{_LEFT_OUT})\b", re.IGNORECASE).search
_STAYS = re.compile(
    r"\b(?:NEW|PROVIDE|(?:RE-?)?INSTALL(?:ED)?|REPLACED?|RELOCATED?|RE-?USED?|REMAINS?|ETR|PROTECT|MAINTAIN"
    rf"|NOT (?:TO )?(?:BE )?(?:{_REMOVE}|{_REMOVED}))\b",
    re.IGNORECASE,
).search


@lru_cache(maxsize=16384)
def is_old_title(title: str) -> bool:
    """Of a sheet or a view that shows only what is there now, or what is taken out."""
    return bool(_OLD_TITLE(title)) and not _NEW_TITLE(title)


def is_gone(sentence: str, start: int, end: int, among_old_work: bool) -> bool:
    """Whether the thing that these letters name is taken out for good, or is not in the contract."""
    removed = among_old_work or _REMOVED_BEFORE(sentence[:start]) or _REMOVED_AFTER(sentence, end)
    return bool(_LEFT_OUT_AFTER(sentence, end) or (removed and not _STAYS(sentence)))


def speaks_of_gone_work(text: str) -> bool:
    return bool(_GONE(text))
