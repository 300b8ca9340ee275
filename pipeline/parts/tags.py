"""Tags and rooms."""

from __future__ import annotations

from dataclasses import dataclass

from pipeline.page import Outline, Quote


@dataclass(frozen=True, slots=True)
class Tag:
    """A short mark on a drawing. Which schedule it belongs to takes the whole set to tell."""

    quote: Quote
    #: What encloses it. None for bare lettering.
    outline: Outline | None
    #: Its place in the sheet's `views`.
    view: int | None = None


@dataclass(frozen=True, slots=True)
class Room:
    number: Quote | None
    name: Quote
    view: int | None = None
