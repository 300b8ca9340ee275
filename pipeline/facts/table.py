"""The table of facts: all that was read in a set, by source and by thing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from pipeline.facts.fact import Fact, Source
from pipeline.facts.sources import facts_on
from pipeline.model.drawing_set import DrawingSet, once_a_set

#: Facts by a key: the thing that they are about, or the label that they spell.
Keyed = dict[str, list[Fact]]


class FactTable:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self._things: Keyed = defaultdict(list)
        self._columns: dict[Source, dict[str, Keyed]] = defaultdict(lambda: defaultdict(dict))
        for fact in facts:
            self._things[fact.thing].append(fact)
            self._columns[fact.source][fact.attribute].setdefault(fact.thing, []).append(fact)

    @property
    def sources(self) -> list[Source]:
        return list(self._columns)

    def about(self, thing: str) -> list[Fact]:
        return self._things.get(thing, [])

    def columns(self, source: Source) -> dict[str, Keyed]:
        """By attribute, and then by thing."""
        return dict(self._columns.get(source, {}))


@once_a_set
def facts_by_sheet(drawings: DrawingSet) -> list[list[Fact]]:
    """In the order of the sheets."""
    return [list(facts_on(sheet)) for sheet in drawings.sheets]


@once_a_set
def facts_of(drawings: DrawingSet) -> FactTable:
    return FactTable(fact for facts in facts_by_sheet(drawings) for fact in facts)
