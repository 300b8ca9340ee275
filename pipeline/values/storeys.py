"""One name for each storey, however a title spells it."""

import re

_ORDINALS = "FIRST SECOND THIRD FOURTH FIFTH SIXTH SEVENTH EIGHTH NINTH TENTH".split()  # noqa: SIM905
_ORDINAL = rf"(?:\d{{1,3}}(?:ST|ND|RD|TH)|{'|'.join(_ORDINALS)})"
_STOREY = re.compile(
    rf"\b(?:(?P<ordinal>{_ORDINAL})(?=(?: ?(?:&|AND|,) ?{_ORDINAL}){{0,4}} (?:FLOORS?|FLR|LEVELS?|STOR[EY]))"
    r"|(?:LEVEL|FLOOR|LVL) ?0?(?P<number>\d{1,3})(?![\d'\"/.])"
    r"|(?P<name>BASEMENT|CELLAR|FOUNDATION|MEZZANINE|PENTHOUSE|ATTIC|ROOF)"
    r"|(?P<place>GROUND|MAIN|LOWER|UPPER) (?:FLOOR|LEVEL))\b"
)


def storeys_in(title: str) -> tuple[str, ...]:
    """`("1", "2")` for 1ST & 2ND FLOOR PLANS, and `("roof",)` for ROOF FRAMING."""
    return tuple(dict.fromkeys(map(_name, _STOREY.finditer(title.upper()))))


def storey_of(title: str) -> str | None:
    """The storey that a title names, if it names only one."""
    storeys = storeys_in(title)
    return storeys[0] if len(storeys) == 1 else None


def without_storeys(title: str) -> tuple[tuple[str, ...], str]:
    """The storeys that a title names, and its other words."""
    return storeys_in(title), _STOREY.sub(" ", title.upper())


def _name(match: re.Match[str]) -> str:
    if ordinal := match["ordinal"]:
        return str(_ORDINALS.index(ordinal) + 1) if ordinal in _ORDINALS else ordinal[:-2]
    return (match["number"] or match["name"] or match["place"]).lower()
