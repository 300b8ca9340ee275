"""Whether one conversation can come to hold every place of a conflict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Literal

from pydantic import BaseModel

from benchmarks.scopes.pairs import Conflict, Place
from benchmarks.scopes.policy import Follower, calls_from
from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.parts import Entry
from pipeline.agents.context import AgentContext
from pipeline.agents.investigation import investigate
from pipeline.agents.showing import ModelInput, show
from pipeline.model.page import PageRef
from pipeline.pdf.raster import Raster, Shot

Outcome = Literal["in one start", "by tools", "missed", "in no start"]


class _Undrawn(AgentContext):
    """Nobody looks at the pictures. Their tokens still count, since those come from their frames."""

    def render(self, ref: PageRef, shots: Sequence[Shot]) -> list[Raster]:
        return [Raster(0, 0, 1, 1, shot.scale, bytes(3)) for shot in shots]


class Reach:
    def __init__(self, context: AgentContext, briefs: Sequence[Brief], *, pictured: bool = False) -> None:
        """With `pictured`, a place also counts where it is only in a picture, as linework must."""
        self._context = _Undrawn(**{field.name: getattr(context, field.name) for field in fields(context)})
        self._starts = [(brief, show(self._context, brief)) for brief in briefs]
        self._pictured = pictured

    def of(self, conflict: Conflict) -> Outcome:
        """Each scope that starts with one of its places may spend all its steps on following that up."""
        if any(self._holds(start, conflict) for _, start in self._starts):
            return "in one start"
        leads = [
            (brief, place, entry)
            for place in conflict.places
            for brief, start in self._starts
            if (entry := listed(start, place))
        ]
        if any(self._holds(self._followed(*lead), conflict) for lead in leads):
            return "by tools"
        return "missed" if leads else "in no start"

    def _followed(self, brief: Brief, place: Place, entry: Entry) -> ModelInput:
        calls = calls_from(entry, place.text, self._context.drawings.at(entry.ref))
        context = replace(self._context, gateway=Follower(self._context.gateway, calls))
        return investigate(context, brief, "specialist", _Nothing)[1]

    def _holds(self, shown: ModelInput, conflict: Conflict) -> bool:
        return all(listed(shown, p) or (self._pictured and in_a_picture(shown, p)) for p in conflict.places)


class _Nothing(BaseModel):
    pass


def listed(shown: ModelInput, place: Place) -> Entry | None:
    """The entry that prints it, or the one that is listed for all of a part's that read alike."""
    own = contents_of(shown.context.drawings).entry_at(place.ref, place.box)
    for entry in (entry for entry in shown.lines.values() if entry.ref == place.ref):
        if own and (entry.part, entry.text) == (own.part, own.text):
            return own
        if any(place.box.holds(line.box) or line.box.holds(place.box) for line in entry.lines):
            return entry
    return None


def in_a_picture(shown: ModelInput, place: Place) -> bool:
    return any(frame.ref == place.ref and frame.box.contains(place.box) for frame in shown.frames)
