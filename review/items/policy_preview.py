"""What a policy would have done with recent findings."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from pipeline.model.finding import Finding
from pipeline.policy.gate import REFUTED_REASON, reasons_by_grade
from pipeline.policy.triage import triage
from review.gate.policy import Load, Policy
from review.items.models import ItemKind, ReviewItem, StoredFinding
from review.jobs.models import Job

DAYS = 30
_GRADES = ("source_stage", "category", "severity", "confidence_score")


class Alike(NamedTuple):
    """Findings that no policy can tell apart."""

    #: It has only the fields that the gate and triage read.
    finding: Finding
    lesser: bool
    gated: bool
    findings: int


@dataclass(frozen=True)
class PolicyOutcome:
    blocked: int
    #: By reason.
    triaged: Counter[str]

    @property
    def queued(self) -> int:
        return self.blocked + self.triaged.total()


def recent_findings() -> list[Alike]:
    """One query, which opens no document. What the verifier refuted is never queued, and is left out."""
    jobs = Job.objects.filter(created_at__gte=timezone.now() - timedelta(days=DAYS))
    gated = jobs.filter(Q(flagged=True) | Q(config_json__mode="agent", config_json__require_review=True))
    refuted = ReviewItem.objects.filter(job__in=jobs, reasons__0=REFUTED_REASON)
    findings = StoredFinding.objects.filter(job__in=jobs).exclude(item__in=refuted)
    findings = findings.exclude(item__kind=ItemKind.SECOND_OPINION)
    groups = findings.values(*_GRADES, "lesser").annotate(
        all=Count("pk"), gated=Count("pk", filter=Q(job__in=gated))
    )
    return [
        Alike(
            Finding.model_construct(**{grade: group[grade] for grade in _GRADES}),
            group["lesser"],
            is_gated,
            count,
        )
        for group in groups.order_by()
        for is_gated, count in ((True, group["gated"]), (False, group["all"] - group["gated"]))
        if count
    ]


def outcome(findings: list[Alike], policy: Policy, load: str = Load.NORMAL) -> PolicyOutcome:
    gate, rules = policy.rules, policy.triage_under(load)
    blocked, triaged = 0, Counter[str]()
    for finding, lesser, gated, count in findings:
        if gated and reasons_by_grade(finding, gate, lesser=lesser):
            blocked += count
        elif queued := triage(finding, rules):
            triaged[queued.reason] += count
    return PolicyOutcome(blocked, triaged)
