"""The waves of the agents that work on the linked set."""

from dataclasses import replace
from functools import cache
from typing import Any

from pipeline.agents.context import AgentContext
from pipeline.agents.critic import Critic
from pipeline.agents.meaning import NoteLinker
from pipeline.agents.specialists import Specialists
from pipeline.link.clusters import Cluster
from pipeline.run.waves.agent_wave import AgentWave, sheets_context
from pipeline.run.waves.conflict import CONFLICT
from pipeline.run.waves.extract import EXTRACT
from pipeline.run.waves.index import INDEX_GAPS
from pipeline.run.waves.label import LABEL, labelled_set
from pipeline.run.waves.link import linked_set
from pipeline.run.waves.wave import Run


def linked_context(run: Run) -> AgentContext:
    return replace(
        sheets_context(run),
        drawings=labelled_set(run),
        linked=lambda: linked_set(run),
        rule_findings=lambda: [finding for outcome in run.output(CONFLICT) for finding in outcome.findings],
        note_clusters=lambda: _note_clusters(run),
    )


def _note_clusters(run: Run) -> list[Cluster]:
    """Two topics can give the same one."""
    return list({cluster.key: cluster for found in MEANING.values(run) for cluster in found}.values())


def _after_the_critic(run: Run) -> AgentContext:
    context = linked_context(run)
    judged = (finding for scope in CRITIC.values(run) for finding in scope.findings)
    return replace(context, reported=cache(lambda: [*context.rule_findings(), *judged]))


MEANING = AgentWave("meaning", "Linking notes", NoteLinker, linked_context)
CRITIC = AgentWave("critic", "Comparing sheets", Critic, linked_context)
SPECIALISTS = AgentWave("specialists", "Asking the specialists", Specialists, _after_the_critic)

#: Those in which a model looks for conflicts.
FINDERS = (CRITIC, SPECIALISTS)
AGENT_WAVES: tuple[AgentWave[Any], ...] = (EXTRACT, INDEX_GAPS, LABEL, MEANING, *FINDERS)
