"""The stats, as the API gives them. A mean or a rate of nothing is null."""

from datetime import date

from pydantic import Field

from moderation.stats.precision import Precision
from pipeline.model.finding import Record


class Resolved(Record):
    count: int
    by_action: dict[str, int] = Field(description="Unsure and clarified items count, but have no action.")
    avg_time_ms: int | None = Field(description="From the claim to the decision.")
    avg_wait_ms: int | None = Field(description="From entering the queue to the claim.")
    by_precedent: int = Field(description="Decided by a gold precedent. They are in no other figure.")


class Day(Record):
    day: date
    count: int
    by_action: dict[str, int]


class CorrectionStats(Record):
    count: int = Field(description="Fields that stand corrected, in those jobs.")
    jobs: int = Field(description="Jobs submitted in the period on which a person has decided.")
    per_job: float | None


class Precedents(Record):
    silver: int
    gold: int


class Triage(Record):
    seen: int
    queued: int
    enqueue_rate: float | None
    aim: tuple[float, float] = (0.01, 0.05)


class Misses(Record):
    audited: int = Field(description="Clean clusters and scopes that were confirmed or rejected.")
    found_by_audit: int
    reported: int = Field(description="Flags of a missing finding for which a moderator recorded a miss.")
    added: int = Field(description="Findings that reviewers added, and that stand.")


class Stats(Record):
    period: str
    since: date
    pending_count: int
    resolved_today: Resolved
    resolved_period: Resolved
    resolved_by_day: list[Day]
    corrections: CorrectionStats
    precedents: Precedents
    triage: Triage
    rejections_by_reason: dict[str, int]
    misses: Misses
    precision_by_check: list[Precision]
    precision_by_model: list[Precision]
