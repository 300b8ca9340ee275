"""Lays out the words of AutoCAD's comments on the strokes that draw them.

A comment holds a whole paragraph in one padded box. Only the strokes say where its lines break, which way
they read and how large they are.
"""

from __future__ import annotations

import re
from itertools import accumulate, pairwise
from math import atan2, ceil, degrees
from statistics import median

import numpy as np

from pipeline.model.geometry import Box, union
from pipeline.model.page import Text
from pipeline.pdf.glyphs import Glyphs
from pipeline.pdf.lettering import ASCENT, DESCENT

#: A capital's height, as a share of the type size.
CAPITAL = 0.72
#: The strokes are the comment's when their glyphs and its letters differ in number by at most this factor.
MISCOUNT = 1.5
#: Points by which a comment's box, which is padded and rounded, can exceed its strokes on one side.
PADDING = 5.0
#: In capital heights: a wider gap is a tab between two cells.
TAB = 2.5
#: The time to break a comment into lines grows with the square of its words.
MOST_WORDS = 1000

#: What follows a tab or an indent is kept twice, up to the end of its line.
_TWICE = re.compile(r"(?<!\S)(\S.{3,200}?) ?\1")
#: The end of a paragraph, and the codes for underlining and for signs.
_CODES = {"\uf8fb": " ", "%%U": "", "%%O": "", "%%C": "Ø", "%%D": "°", "%%P": "±"}
_CODE = re.compile("|".join(_CODES), re.IGNORECASE)
#: Each of these is drawn as two glyphs.
_IN_TWO = frozenset('ij:;"=!?%')


def stroked_lines(comment: Text, glyphs: Glyphs) -> list[Text]:
    """The comment as it is, where its strokes cannot be told from others."""
    whole = " ".join(_CODE.sub(lambda code: _CODES[code[0].upper()], comment.text).split())
    if whole.count(" ") > MOST_WORDS:
        return [comment._replace(text=whole)]
    letters = _letters(comment.box, glyphs.boxes)
    text = min(whole, _TWICE.sub(r"\1 ", whole), key=lambda one: abs(_glyphs(one) - len(letters)))
    count = _glyphs(text)
    if not letters or not count / MISCOUNT - 1 <= len(letters) <= count * MISCOUNT + 1:
        return [comment._replace(text=whole)]
    angle = _angle(letters) if count > 2 and len(letters) > 2 else comment.angle
    upright = [letter.upright(angle) for letter in letters]
    capital = sorted(letter.height for letter in upright)[ceil(0.75 * (len(upright) - 1))]
    if angle % 90 or not any(map(str.isalnum, text)) or not capital:
        return [comment._replace(text=whole)]
    size, lines, found = round(capital / CAPITAL, 2), _lines(upright, capital), []
    for words, line in zip(_shared_out(text.split(), [len(line) for line in lines]), lines, strict=True):
        ink, baseline = union(line), median(letter.y1 for letter in line)
        box = Box(ink.x0, baseline - ASCENT * size, ink.x1, baseline + DESCENT * size)
        found.append(Text(" ".join(words), box.upright(-angle).rounded(), size, angle))
    return [line for line in found if line.text]


def _letters(box: Box, glyphs: np.ndarray) -> list[Box]:
    """The most glyphs that are drawn one after another in the box, if they fill it."""
    x0, y0, x1, y1 = glyphs.T
    inside = np.flatnonzero((x0 >= box.x0) & (x1 <= box.x1) & (y0 >= box.y0) & (y1 <= box.y1))
    breaks = [0, *((inside[1:] - inside[:-1] > 2).nonzero()[0] + 1).tolist(), len(inside)]
    runs = [inside[first:end] for first, end in pairwise(breaks)]
    for run in sorted(runs, key=len, reverse=True):
        letters = [Box(*letter) for letter in glyphs[run].tolist()]
        if letters and union(letters).grown(PADDING + 0.1 * min(box.width, box.height)).contains(box):
            return letters
    return []


def _angle(letters: list[Box]) -> int:
    """Level, plumb or, failing those, a diagonal."""
    across = median(second.cx - first.cx for first, second in pairwise(letters))
    down = median(second.cy - first.cy for first, second in pairwise(letters))
    return round(degrees(atan2(-down, across)) / 45) * 45 % 360


def _lines(letters: list[Box], capital: float) -> list[list[Box]]:
    lines = [letters[:1]]
    for letter in letters[1:]:
        last = lines[-1][-1]
        # The halves of a stacked fraction stand one under the other too, but are smaller.
        lower = letter.y0 > last.y1 and min(letter.height, last.height) > 0.9 * capital
        returns = letter.x0 < last.x0 - 1.5 * capital and letter.cy > last.y1
        if lower or returns or letter.x0 - last.x1 > TAB * capital:
            lines.append([])
        lines[-1].append(letter)
    return lines


def _glyphs(words: str) -> int:
    return sum(1 + (letter in _IN_TWO) for letter in words if letter != " ")


def _shared_out(words: list[str], glyphs: list[int]) -> list[list[str]]:
    """Breaks the words where each line's letters come nearest to its number of glyphs."""
    if len(glyphs) == 1:
        return [words]
    ends = np.array(list(accumulate(map(_glyphs, words), initial=0)))
    spans = ends[:, None] - ends
    costs, starts = np.where(ends, np.inf, 0), []
    for count in glyphs:
        ways = np.where(spans < 0, np.inf, costs + (spans - count) ** 2 / (count + 1))
        costs = ways.min(axis=1)
        starts.append(ways.argmin(axis=1))
    breaks = [len(words)]
    for start in reversed(starts):
        breaks.insert(0, int(start[breaks[0]]))
    return [words[first:end] for first, end in pairwise(breaks)]
