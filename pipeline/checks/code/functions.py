"""Which function in the table of occupant load factors a name stands for."""

from __future__ import annotations

import re
from collections.abc import Mapping

#: The first that is found wins, so OFFICE STORAGE is storage. Keys are those of `occupant_load_factors`.
_WORDS = {
    "warehouse": r"WAREHOUSE",
    "storage": r"STOR(?:AGE|\.)?|STOCK\w*|MECH\w*|ELEC\w*|CLOS(?:ET)?|JAN\w*|EQUIP\w*",
    "kitchen": r"KITCHENS?",
    "standing": r"STANDING",
    "tables": r"UNCONCENTRATED|TABLES|DINING|CONFERENCE|MEETING|BANQUET|CAFETERIA|RESTAURANT|ASSEMBLY",
    "chairs": r"CONCENTRATED|CHAIRS",
    "classroom": r"CLASS ?ROOMS?",
    "day care": r"DAY ?CARE",
    "exercise": r"EXERCISE|FITNESS",
    "business": r"BUSINESS|OFFICES?",
    "mercantile": r"MERCANTILE|RETAIL|SALES",
    "industrial": r"INDUSTRIAL|FACTORY",
    "residential": r"RESIDENTIAL|BED ?ROOMS?|GUEST ?ROOMS?|APARTMENTS?|DWELLING",
}
_PATTERNS = {function: re.compile(rf"\b(?:{words})\b") for function, words in _WORDS.items()}


def function_of(name: str, factors: Mapping[str, float]) -> str | None:
    """A function that an admin added is known by its own words."""
    upper = name.upper()
    added = (key for key in sorted(factors) if key not in _PATTERNS and key.upper() in upper)
    known = (key for key, pattern in _PATTERNS.items() if key in factors and pattern.search(upper))
    return next(added, None) or next(known, None)
