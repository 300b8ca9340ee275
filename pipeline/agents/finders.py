"""The waves in which a model looks for conflicts."""

from pipeline.agents.claims import Judged
from pipeline.agents.wave import AgentWave

FINDERS: tuple[AgentWave[Judged], ...] = ()
