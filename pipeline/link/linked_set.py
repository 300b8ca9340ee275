"""All that a check may look at."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property

from pipeline.link.clusters import Cluster, cluster
from pipeline.link.extracted import joined
from pipeline.link.place import Surroundings
from pipeline.link.sources import datums, facts, members, notes
from pipeline.model.assertion import Assertion
from pipeline.model.config import RunConfig
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.labels import LabelledSet
from pipeline.model.project_facts import ProjectFacts
from pipeline.plans.frames import Frames

SOURCES = (facts, datums, members, notes)


@dataclass(frozen=True)
class Links:
    assertions: list[Assertion] = field(default_factory=list)
    clusters: list[Cluster] = field(default_factory=list)


@dataclass
class LinkedSet(LabelledSet):
    links: Links
    facts: ProjectFacts
    config: RunConfig
    #: May wait for the plans to be fitted.
    fetch_frames: Callable[[], Frames] = field(default=Frames, kw_only=True)

    @property
    def frames(self) -> Frames:
        return self.fetch_frames()

    def members(self, ids: tuple[str, ...]) -> list[Assertion]:
        return [self._assertions[key] for key in ids]

    @cached_property
    def _assertions(self) -> dict[str, Assertion]:
        return {assertion.id: assertion for assertion in self.links.assertions}


def link(drawings: DrawingSet, config: RunConfig, extracted: Iterable[Assertion] = ()) -> Links:
    """`extracted` is what a model extracted."""
    placed = _placing(drawings)
    found = {a.id: placed(a) for source in SOURCES for a in source.assertions(drawings)}
    found |= {a.id: placed(a) for a in joined(extracted, found.values())}
    return Links(list(found.values()), cluster(found.values(), config.link_max_assertions))


def link_for_checks(drawings: DrawingSet) -> Links:
    """The only assertions that a check reads. All the others, and the clusters, are for models."""
    placed = _placing(drawings)
    return Links(list({a.id: placed(a) for a in members.assertions(drawings)}.values()))


def _placing(drawings: DrawingSet) -> Callable[[Assertion], Assertion]:
    around = cache(lambda ref: Surroundings(drawings.at(ref)))
    return lambda assertion: around(assertion.ref).placed(assertion)
