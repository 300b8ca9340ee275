"""Finds the phrases of a vocabulary in what a sheet says."""

import re
from collections import defaultdict
from functools import cache


@cache
def any_of(phrases: str) -> re.Pattern[str]:
    """For phrases that are parted by commas: in any case, singular or plural, hyphenated or run together."""
    longest_first = sorted(filter(None, phrases.split(", ")), key=len, reverse=True)
    # By first letter, so that a place in a text is tried against a few phrases and not all.
    rests = defaultdict(list)
    for phrase in map(str.strip, longest_first):
        rests[phrase[:1].lower()].append("[-/ ]?".join(map(re.escape, re.split(r"\s+", phrase[1:]))))
    spellings = (f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in rests.items())
    return re.compile(rf"(?<![A-Z])(?:{'|'.join(spellings) or '(?!)'})(?:E?S)?(?![A-Z])", re.IGNORECASE)
