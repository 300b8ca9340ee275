"""The challenger tries to disprove a finding before anyone sees it."""

from pipeline.agents.challenger.challenger import Challenger
from pipeline.agents.challenger.outcome import challenge_findings, challenged

__all__ = ["Challenger", "challenge_findings", "challenged"]
