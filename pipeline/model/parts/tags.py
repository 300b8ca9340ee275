"""Tags and rooms."""

from __future__ import annotations

from dataclasses import dataclass

from pipeline.model.page import Outline, Quote


@dataclass(frozen=True, slots=True)
class Tag:
    """A short mark on a drawing. Which schedule it belongs to takes the whole set to tell."""

    quote: Quote
    #: What encloses it. None for bare lettering.
    outline: Outline | None
    #: Its place in the sheet's `views`.
    view: int | None = None
    #: Whether it is marked as existing, relocated or removed, so that no schedule need list it.
    existing: bool = False
    #: What is written with it, on its line or stacked against it: `250 CFM`.
    labels: tuple[Quote, ...] = ()
    #: The shorter side of its outline, or else the height of its lettering. 0 where that is not known.
    size: float = 0

    @property
    def mark(self) -> str:
        """`AHU-1`, also where the tag prints AHU over 1."""
        text = self.quote.text
        return text if text.isalnum() else "-".join(text.replace("-", " ").split())


@dataclass(frozen=True, slots=True)
class Room:
    number: Quote | None
    name: Quote
    view: int | None = None
    #: The amounts that are stacked with its name: `120 SF`.
    labels: tuple[Quote, ...] = ()
