"""The waves of a run, in order."""

from typing import Any

from pipeline.model.config import RunConfig
from pipeline.run.waves.agents import CRITIC, MEANING, SPECIALISTS
from pipeline.run.waves.brain import BRAIN
from pipeline.run.waves.challenge import CHALLENGE
from pipeline.run.waves.conflict import CONFLICT
from pipeline.run.waves.extract import EXTRACT
from pipeline.run.waves.fit import FIT
from pipeline.run.waves.index import INDEX, INDEX_GAPS
from pipeline.run.waves.label import LABEL
from pipeline.run.waves.link import LINK
from pipeline.run.waves.merge import MERGE
from pipeline.run.waves.read import READ
from pipeline.run.waves.verify import VERIFY
from pipeline.run.waves.wave import Wave

WAVES: tuple[Wave[Any, Any], ...] = (
    READ,
    EXTRACT,
    INDEX_GAPS,
    INDEX,
    FIT,
    LABEL,
    LINK,
    MEANING,
    CONFLICT,
    CRITIC,
    SPECIALISTS,
    VERIFY,
    MERGE,
    CHALLENGE,
    BRAIN,
)


def waves_for(config: RunConfig) -> tuple[Wave[Any, Any], ...]:
    """The last wave's output is an `Analysis`."""
    return tuple(wave for wave in WAVES if wave.applies(config))
