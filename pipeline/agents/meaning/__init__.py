"""Has a model join the notes that are about one thing and share no mark."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel

from pipeline.agents.agent import Agent, Asked, whole_or_halves
from pipeline.agents.brief import Brief
from pipeline.agents.context import AgentContext
from pipeline.agents.meaning.buckets import buckets, listed
from pipeline.agents.showing import show
from pipeline.agents.statements import of_the_building
from pipeline.agents.untrusted import OR_NONE, usable
from pipeline.link.clusters import Cluster, clusters_of
from pipeline.link.requirements.words import vocabulary
from pipeline.llm.question import Question
from pipeline.model.assertion import Assertion
from pipeline.model.digest import digest

MOST_GROUPS = 40


class Group(BaseModel):
    ids: list[str]


class Groups(BaseModel):
    groups: list[Annotated[Group | None, OR_NONE]]


class NoteLinker(Agent[tuple[Cluster, ...]]):
    stage = "link"
    result_type = Asked[tuple[Cluster, ...]]

    def plan(self) -> list[Brief]:
        return [
            Brief(
                key,
                "meaning",
                f"the notes on {key.rpartition(' ')[0]}, and others",
                entries=tuple(map(listed, notes)),
            )
            for key, notes in self._buckets.items()
        ]

    def ask(self, brief: Brief) -> tuple[Cluster, ...]:
        return tuple(cluster for part in whole_or_halves(self._join, brief, Brief.halves) for cluster in part)

    def _join(self, brief: Brief) -> list[Cluster]:
        shown = show(self.context, brief)
        answer = self.context.gateway.ask(Question(self.stage, brief.key, brief.agent, shown.data, Groups))
        notes = {listed(note): note for note in self._buckets[brief.key]}
        chosen = (
            [notes[shown.lines[name]] for name in sorted(shown.lines.keys() & group.ids)]
            for group in usable(answer.groups[:MOST_GROUPS])
        )
        return [cluster for members in chosen for cluster in _clusters(self.context, members)]

    @cached_property
    def _buckets(self) -> dict[str, list[Assertion]]:
        drawings = self.context.linked()
        return dict(buckets(filter(of_the_building(drawings), drawings.links.assertions)))


def _clusters(context: AgentContext, members: Sequence[Assertion]) -> Iterator[Cluster]:
    """Named by its notes' sheets and words without their figures, so that a changed value keeps the name."""
    if len({member.ref for member in members}) > 1:
        drawings = context.linked()
        words = {word for m in members for word in vocabulary(m.quote.text.upper()) if word.isalpha()}
        name = digest(*sorted({drawings.at(m.ref).lasting_name for m in members}), *sorted(words))[:12]
        yield from clusters_of("meaning", name, members, context.config.link_max_assertions)
