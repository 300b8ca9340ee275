"""What a model is shown at the start of one scope."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pipeline.agents.contents.parts import Entry
from pipeline.agents.pictures import Picture
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef


@dataclass(frozen=True, slots=True)
class Area:
    """Part of a sheet. The lines of text in it are always sent."""

    ref: PageRef
    box: Box
    #: In as many pictures as keep its lettering legible.
    pictured: bool = False


@dataclass(frozen=True)
class Brief:
    #: The wave's scope: at most 200 characters, and the same in every issue of a set.
    key: str
    #: The name of its prompt, and the `check` of its findings.
    agent: str
    #: What a person reads where it went unchecked: "the first floor's ducts against the framing".
    title: str
    areas: tuple[Area, ...] = ()
    #: Whatever else the agent is told, as JSON.
    context: Mapping[str, Any] = field(default_factory=dict)
    #: A reviewer's question and its answer, in a rerun.
    clarification: Mapping[str, str] | None = None
    #: The subject's own notes, rows and labels, and pictures of its views.
    entries: tuple[Entry, ...] = ()
    views: tuple[Picture, ...] = ()
    #: What other sheets say of the same things.
    related: tuple[Entry, ...] = ()
    #: More of that, for a model that cannot ask for it.
    unasked: tuple[Entry, ...] = ()

    @property
    def refs(self) -> list[PageRef]:
        """The pages that it is about."""
        own = (*(a.ref for a in self.areas), *(e.ref for e in self.entries), *(v.ref for v in self.views))
        return list(dict.fromkeys(own))

    def halves(self) -> list[Brief]:
        """Empty where it is too small to split."""
        if len(self.entries) > 1:
            middle = len(self.entries) // 2
            return [self._only(self.entries[:middle]), self._only(self.entries[middle:])]
        middle = len(self.areas) // 2
        return [replace(self, areas=half) for half in (self.areas[:middle], self.areas[middle:]) if middle]

    def _only(self, entries: tuple[Entry, ...]) -> Brief:
        pages = {entry.ref for entry in entries}
        return replace(self, entries=entries, views=tuple(v for v in self.views if v.ref in pages))
