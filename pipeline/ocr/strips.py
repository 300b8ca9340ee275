"""One line of lettering, cut out level for the recogniser, and the text that comes of it."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

import numpy as np

from pipeline.model.geometry import Box
from pipeline.model.page import Text
from pipeline.ocr.models import STRIP_HEIGHT, Letter
from pipeline.pdf.lettering import TextRun, Word
from pipeline.pdf.strokes import box_around

#: A capital's height, in type sizes.
CAPITAL = 0.72
#: Pixels of paper around the letters in a strip.
MARGIN = 8
#: The recogniser's cost goes by width, and it reads narrowed letters as well.
NARROWED = 0.8
#: The least mean confidence for a line, and for one or two characters, which linework can resemble.
SURE, SURE_IF_SHORT = 0.7, 0.88

#: Alone, these are more often a circle, a line or a cross than a letter.
_LINEWORK = re.compile(r"[\W_]*(?:[O0oIlx]|[Oo]{2,}|[Il]{4,}|[Xx]{2,})?[\W_]*")
#: Foot and inch marks are small, and come out as other specks.
_FEET = re.compile(r"""^(\d{1,3})['."°*]-(\d{1,2})['"°*]{1,2}$""")
_SHEET_NUMBER = re.compile(
    r"((?:\w{1,2}/)?[A-Z]{1,2}?-?)((?:[\dOIl]{3}|[\dOIl]{1,2}(?:\.[\dOIl]{1,2})+)[A-H]?)"
)


def level(points: np.ndarray, angle: int) -> np.ndarray:
    """Points as along and down, in the frame where text at `angle` reads left to right."""
    return np.asarray(points @ _turn(angle))


@lru_cache(maxsize=720)
def _turn(angle: int) -> np.ndarray:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[cos, sin], [-sin, cos]]).round(12)


class OcrLine(NamedTuple):
    #: What the letters cover, in the frame of `level`.
    frame: Box
    angle: int

    @property
    def box(self) -> Box:
        x0, y0, x1, y1 = self.frame
        corners = level(np.array([(x0, y0), (x1, y0), (x0, y1), (x1, y1)]), -self.angle)
        return box_around(corners)

    @property
    def scales(self) -> tuple[float, float]:
        """The strip's pixels a point, along and down."""
        down = (STRIP_HEIGHT - 2 * MARGIN) / self.frame.height
        return down * (NARROWED if self.frame.width > 4 * self.frame.height else 1), down

    @property
    def strip_width(self) -> int:
        return round(self.frame.width * self.scales[0]) + 2 * MARGIN

    def in_strip(self, points: np.ndarray) -> np.ndarray:
        return np.asarray((level(points, self.angle) - self.frame[:2]) * self.scales + MARGIN)

    def turned(self, angle: int) -> OcrLine:
        return OcrLine(self.frame.upright(angle), (self.angle + angle) % 360)


class Reading(NamedTuple):
    line: OcrLine
    letters: list[Letter]
    #: The top and the baseline of its capitals, where they are known apart from the line's frame.
    body: tuple[float, float] | None = None

    @property
    def text(self) -> str:
        return "".join(letter.char for letter in self.letters).strip()

    @property
    def confidence(self) -> float:
        return fmean([letter.confidence for letter in self.letters if letter.char != " "] or [0])

    @property
    def sure(self) -> bool:
        enough = SURE if len(self.text) > 2 else SURE_IF_SHORT
        return self.confidence >= enough and not _LINEWORK.fullmatch(self.text)

    @property
    def is_word(self) -> bool:
        """Linework that passes for lettering is a letter or two, or one letter over and over."""
        return self.sure and len(self.text) > 3 and len(set(self.text) - {" "}) > 2

    def as_text(self) -> Text:
        frame, (along, _) = self.line.frame, self.line.scales
        half = frame.width / len(self.text) / 2
        words = []
        for space, group in groupby(self.letters, lambda letter: letter.char == " "):
            if not space:
                chars, places, _ = zip(*group, strict=True)
                start, end = (frame.x0 + (at - MARGIN) / along for at in (places[0], places[-1]))
                words.append(Word(mended("".join(chars)), start - half, end + half))
        words[0].start, words[-1].end = frame.x0, frame.x1
        top, baseline = self.body or (frame.y0, frame.y1)
        return TextRun(words, baseline, (baseline - top) / CAPITAL, self.line.angle).as_text("ocr")


def mended(word: str) -> str:
    """`SO.1` is S0.1 and `A1O1` is A101: among the digits of a number, those letters are digits."""
    word = _FEET.sub("\\1'-\\2\"", word.replace("×", "x"))
    found = _SHEET_NUMBER.fullmatch(word)
    if not found or word.startswith("NO") or not re.search(r"\d", found[2]):
        return word
    return found[1] + found[2].translate(str.maketrans("OIl", "011"))
