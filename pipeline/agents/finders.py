"""The waves in which a model looks for conflicts."""

from pipeline.agents.claims import Judged
from pipeline.agents.critic import CRITIC
from pipeline.agents.specialists.wave import SPECIALISTS
from pipeline.agents.wave import AgentWave

FINDERS: tuple[AgentWave[Judged], ...] = (CRITIC, SPECIALISTS)
