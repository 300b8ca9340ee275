"""What counts as the same text in a search."""

import re

#: Sheets print these marks in whichever form their font has. One character stands for one.
_PLAIN = str.maketrans(
    "\u2018\u2019\u2032\u201c\u201d\u2033\u2010\u2011\u2013\u2014\u2212\u00d7", "'''\"\"\"-----x"
)
_GAP = re.compile(r"[\s\0\ud800-\udfff]+")


def searchable(text: str) -> str:
    """Without case or spaces, so that `W12x26` finds `W12 X 26`."""
    return _GAP.sub("", text).translate(_PLAIN).casefold()


def span_of(start: int, end: int, text: str) -> tuple[int, int]:
    """Where `text` prints `searchable(text)[start:end]`."""
    origins = [at for at, letter in enumerate(text) for _ in searchable(letter)]
    return origins[start], origins[end - 1] + 1
