"""The words of a comment in which AutoCAD keeps its stroked text.

Where a line changes its format, as after a list's number or at a stacked fraction, the comment gives the rest
of that line again. The first time, a fraction is a sign of AutoCAD's own. The second, it is its bare digits.
"""

import re

_PARAGRAPH = "\uf8fb"
#: From two words up to a long line, twice over.
_REPEAT = re.compile(r"(?<!\S)(?=\S+ \S)(\S.{10,200}?) \1(?!\S)")
_FRACTION = re.compile(r"(?<=(.))?\uf8f8(.{0,200}?) (\d{1,2}?)(2|4|8|16|32|64)\2(?!\w)")


def stroked_words(comment: str) -> str:
    words = " ".join(comment.replace(_PARAGRAPH, " ").split())
    while (mended := _FRACTION.sub(_fraction, _REPEAT.sub(r"\1", words))) != words:
        words = mended
    return words


def _fraction(found: re.Match[str]) -> str:
    before, rest, over, under = found.groups("")
    return f"{' ' * before.isdigit()}{over}/{under}{rest}"
