"""Every model, where Django looks for them. Each is defined beside its subject."""

from moderation.flags.models import Flag, FlagMessage
from moderation.queue.models import TuningRun, Upcoming

__all__ = ["Flag", "FlagMessage", "TuningRun", "Upcoming"]
