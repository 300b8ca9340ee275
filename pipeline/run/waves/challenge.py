"""The wave that tries to disprove each finding. It follows the merge, so a cause is challenged once."""

from dataclasses import replace

from pipeline.agents.challenger import Challenger
from pipeline.agents.context import AgentContext
from pipeline.run.waves.agent_wave import AgentWave
from pipeline.run.waves.agents import linked_context
from pipeline.run.waves.merge import MERGE
from pipeline.run.waves.wave import Run


def _merged_context(run: Run) -> AgentContext:
    return replace(linked_context(run), reported=lambda: run.output(MERGE).kept)


CHALLENGE = AgentWave("challenge", "Challenging findings", Challenger, _merged_context)
