"""Design criteria set in two columns: a name, and its value some way to the right."""

from __future__ import annotations

import re
from collections.abc import Mapping

from pipeline.geometry import Box
from pipeline.page import Text
from pipeline.read.layout import Layout

#: How far a value can stand from its name, in letter heights.
REACH = 45

_VALUE = re.compile(
    r"(?:[^\s=]{1,6} ?)?(?:= ?)?\d[\d,. /-]{0,8}"
    r"(?:(?P<stress>PS[IF]|KS[IF]|[MK]PA|MPH)\b.{0,20}|\"|IN\.?|MM)",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-Za-z]{4}")


def name_of(value: Text, layout: Layout, headings: Mapping[int, str]) -> Text | None:
    """The words to the left of a line that is only a value. A lone length is a dimension, but for cover."""
    found = _VALUE.fullmatch(value.text)
    if not found or value.angle or _NAME.match(value.text):
        return None
    box = value.box
    row = Box(box.x0 - REACH * value.size, box.cy, box.x0, box.cy)
    left = [text for text in layout.texts(row) if text.box.cx < box.x0 and len(text.text) > 2]
    name = max(left, key=lambda text: text.box.x1, default=None)
    if not name or not _NAME.search(name.text) or _VALUE.fullmatch(name.text):
        return None
    return name if found["stress"] or "COVER" in f"{headings.get(id(name), '')} {name.text}".upper() else None
