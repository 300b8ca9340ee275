"""What a job's model calls came to."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.llm.ledger import Call
from pipeline.model.model_settings import MODEL_STAGES
from pipeline.run.estimate import rough_estimate
from review.jobs.ledger import calls_of
from review.jobs.models import Job


@dataclass(frozen=True)
class Sums:
    calls: int
    #: Of the calls, those answered from a kept answer, and those that gave no answer.
    reused: int
    failed: int
    pictures: int
    prompt_tokens: int
    #: Of those, the ones that the provider read from its cache.
    cached_tokens: int
    completion_tokens: int
    #: Dollars. None where the server did not give the cost of every call, as in a report.
    cost: float | None
    #: Dollars counted against the budget.
    charge: float
    #: Added up, though calls overlap.
    seconds: float


@dataclass(frozen=True)
class JobSpending:
    #: By the names in a report's `cost_by_stage`.
    stages: dict[str, Sums]
    total: Sums
    #: From the number of pages alone.
    estimate_usd: float
    budget_usd: float | None
    models: list[str]


def spending(job: Job) -> JobSpending | None:
    """None where no model runs."""
    if (models := job.config.models) is None:
        return None
    calls = calls_of(job.pk)
    by_stage = {stage: [call for call in calls if call.stage == stage] for stage in MODEL_STAGES}
    stages = {f"agent.{stage}": _sums(made) for stage, made in by_stage.items() if made}
    estimate = rough_estimate(sum(file.pages for file in job.input.files), models).dollars
    return JobSpending(
        stages, _sums(calls), estimate, models.budget_usd, sorted({call.model for call in calls})
    )


def _sums(calls: Sequence[Call]) -> Sums:
    unpriced = any(call.cost is None for call in calls)
    return Sums(
        calls=len(calls),
        reused=sum(call.reused for call in calls),
        failed=sum(call.failure is not None for call in calls),
        pictures=sum(call.pictures for call in calls),
        prompt_tokens=sum(call.prompt_tokens for call in calls),
        cached_tokens=sum(call.cached_tokens for call in calls),
        completion_tokens=sum(call.completion_tokens for call in calls),
        cost=None if unpriced else sum(call.cost or 0 for call in calls),
        charge=sum(call.charge for call in calls),
        seconds=sum(call.seconds for call in calls),
    )
