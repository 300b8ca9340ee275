"""The review gate's rules: which findings wait for a person, and what else a person is asked to audit."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from pipeline.checks.cleanup import is_cleanup
from pipeline.model.analysis import Analysis, CleanScope
from pipeline.model.config import GatePolicy
from pipeline.model.finding import Finding, SuppressedFinding
from pipeline.model.report import Report

Kind = Literal["finding", "audit_finding", "clean_cluster", "clean_scope"]

AUDIT_KINDS: tuple[Kind, ...] = ("audit_finding", "clean_cluster", "clean_scope")
AUDIT_REASON = "audit_sample"
REFUTED_REASON = "refuted"


@dataclass(frozen=True)
class QueueEntry:
    review_item_id: str
    kind: Kind
    blocking: bool
    sampled: bool
    reasons: tuple[str, ...]
    payload: Finding | CleanScope


def is_lesser(finding: Finding) -> bool:
    """Whether it is too slight to need a person, or of medium severity and in no doubt."""
    if finding.severity != "medium":
        return finding.severity == "low"
    stands = finding.challenge is not None and finding.challenge.verdict == "stands"
    upheld = stands and finding.verification.status == "confirmed" and finding.confidence != "low"
    return upheld or is_cleanup(finding)


def blocking_reasons(finding: Finding, policy: GatePolicy) -> tuple[str, ...]:
    """Every reason why this finding must be decided before RFIs are drafted."""
    return reasons_by_grade(finding, policy, lesser=is_lesser(finding))


def reasons_by_grade(finding: Finding, policy: GatePolicy, *, lesser: bool) -> tuple[str, ...]:
    """It reads only the finding's stage, category, severity and confidence."""
    if finding.category == "analysis_gap":
        return ()
    held = not (lesser and policy.spare_lesser)
    sensitive = (
        finding.source_stage in policy.blocking_stages or finding.category in policy.sensitive_categories
    )
    applies = {
        "severity_high": finding.severity in policy.blocking_severities,
        "confidence_low": held and policy.block_low_confidence and finding.confidence == "low",
        "sensitive_category": held and sensitive,
    }
    return tuple(reason for reason, holds in applies.items() if holds)


def refuted(report: Report) -> list[SuppressedFinding]:
    """What the verifier suppressed. It can be wrong too, so a moderator may restore these."""
    return [finding for finding in report.suppressed_issues if finding.suppressed.by == "verifier"]


def finding_entries(report: Report, policy: GatePolicy) -> list[QueueEntry]:
    """One for each finding that a person can decide, in the report's order."""
    return [
        *(_entry(finding, blocking_reasons(finding, policy)) for finding in report.validated_issues),
        *(replace(_entry(finding, (REFUTED_REASON,)), blocking=False) for finding in refuted(report)),
    ]


def build_queue(analysis: Analysis, policy: GatePolicy, seed: str) -> list[QueueEntry]:
    """What blocks, then the audit sample, then every other finding. Findings keep their rank."""
    findings = finding_entries(analysis.report, policy)
    candidates = [
        *(replace(entry, kind="audit_finding") for entry in findings if _auditable(entry)),
        *(QueueEntry(f"clean:{scope.key}", scope.kind, False, False, (), scope) for scope in analysis.clean),
    ]
    sample = _sample(candidates, policy.audit_sample, seed)
    sampled = {entry.review_item_id for entry in sample}
    return [
        *(entry for entry in findings if entry.blocking),
        *sample,
        *(entry for entry in findings if not entry.blocking and entry.review_item_id not in sampled),
    ]


def _entry(finding: Finding, reasons: tuple[str, ...]) -> QueueEntry:
    return QueueEntry(f"finding:{finding.issue_id}", "finding", bool(reasons), False, reasons, finding)


def _auditable(entry: QueueEntry) -> bool:
    is_gap = isinstance(entry.payload, Finding) and entry.payload.category == "analysis_gap"
    return not entry.reasons and not is_gap


def _sample(candidates: list[QueueEntry], size: int, seed: str) -> list[QueueEntry]:
    """One of each kind in turn, so that hundreds of clean scopes cannot crowd out a few findings."""

    def lot(entry: QueueEntry) -> bytes:
        # A hash draws the same lots in every Python release, which `random` does not promise.
        return hashlib.sha256(f"{seed}\x1f{entry.review_item_id}".encode()).digest()

    shuffled = sorted(candidates, key=lot)
    piles = [[entry for entry in shuffled if entry.kind == kind] for kind in AUDIT_KINDS]
    dealt = [entry for turn in zip_longest(*piles) for entry in turn if entry]
    return [replace(entry, sampled=True, reasons=(AUDIT_REASON,)) for entry in dealt[: max(size, 0)]]
