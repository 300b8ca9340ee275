"""Whether the drawings were changed as an answer promised."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from review.rfis.items import RfiItem

PROMISE_WORDS = {
    "made": "Change made",
    "not_made": "Change not made",
    "not_checked": "Change not checked",
    "no_issue_yet": "Change promised, no issue yet",
}


@dataclass(frozen=True)
class Promise:
    outcome: str
    job_id: int | None = None
    #: Of its findings, how many are fixed.
    fixed: int = 0
    findings: int = 0

    def __str__(self) -> str:
        where = f" in job {self.job_id}" if self.job_id else ""
        part = f" ({self.fixed} of {self.findings} fixed)" if 0 < self.fixed < self.findings else ""
        return PROMISE_WORDS[self.outcome] + where + part


def promise_of(items: Sequence[RfiItem], since: datetime) -> Promise:
    """By the jobs that were submitted after `since`. For each finding, the last that looked at it counts."""
    reports = items[0].reports
    later = [job.pk for job in reports.jobs if job.created_at > since]
    if not later:
        return Promise("no_issue_yet")
    results = [item.reissue for item in items if item.reissue and item.reissue.job_id in later]
    fixed = [result.job_id for result in results if result.outcome == "fixed"]
    still_open = [result.job_id for result in results if result.outcome == "still_open"]
    if still_open:
        return Promise("not_made", max(still_open), len(fixed), len(items))
    if len(fixed) == len(items):
        return Promise("made", max(fixed), len(fixed), len(items))
    return Promise("not_checked", later[-1], len(fixed), len(items))
