"""The Brain: one finding for each cause, worst first, and an account of what the models left unchecked."""

from pipeline.agents.brain.gaps import model_gaps
from pipeline.agents.brain.merging import Merged, merge_findings

__all__ = ["Merged", "merge_findings", "model_gaps"]
