"""What a set of some size should cost, before any of it is read."""

from dataclasses import dataclass

from django.conf import settings

from pipeline.agents.estimate import rough_estimate


@dataclass(frozen=True)
class Expected:
    pages: int
    calls: int
    dollars: float
    budget_usd: float | None

    @property
    def over_budget(self) -> bool:
        return self.budget_usd is not None and self.dollars > self.budget_usd


def expected(pages: int) -> Expected | None:
    """None where no model is configured."""
    if (models := settings.MODEL_SETTINGS) is None:
        return None
    rough = rough_estimate(pages, models)
    return Expected(pages, rough.calls, rough.dollars, models.budget_usd)
