"""A report as a pure function of what the machine found and what people decided."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pipeline.checks.cleanup import reading_order
from pipeline.model.analysis import Analysis
from pipeline.model.config import RunConfig
from pipeline.model.corrections import corrected
from pipeline.model.finding import (
    ANSWERED,
    SEVERITIES,
    SHEET_CORRECTED,
    Finding,
    ReviewState,
    SuppressedFinding,
    Suppression,
)
from pipeline.model.report import Report, ReviewSummary
from pipeline.policy.gate import build_queue, finding_entries
from pipeline.report.rfis import draft_rfis
from pipeline.report.touches import touched


@dataclass(frozen=True)
class Verdict:
    """Where the decisions on one finding stand."""

    state: ReviewState
    reason_code: str = ""
    comment: str = ""
    #: New values, by the name of the finding's field.
    changes: Mapping[str, Any] = field(default_factory=dict)
    clarification: str | None = None
    open_question: bool = False


def publish(report: Report, verdicts: Mapping[str, Verdict], review: ReviewSummary) -> Report:
    """Apply verdicts, keyed by `issue_id`, to the machine's report. Only a final one gets RFIs."""
    kept, suppressed = [], []
    for found in report.all_findings:
        verdict = verdicts.get(found.issue_id)
        # A reviewer may have added it, or corrected its evidence.
        finding = touched(_decided(found, verdict) if verdict else found, report.addendum_items)
        if why := _suppression(found, verdict):
            suppressed.append(finding.suppress(why))
        else:
            kept.append(finding)
    final = review.state != "preliminary"
    published = report.model_copy(
        update={
            "validated_issues": worst_first(kept, report),
            "suppressed_issues": tuple(suppressed),
            "rfis": draft_rfis(kept, report.sheet_index) if final else (),
        }
    )
    summary = report.summary.model_copy(
        update={
            "agent_status": "done" if final else "needs_review",
            "review": review,
            "counts": counts(published),
        }
    )
    return published.model_copy(update={"summary": summary})


def worst_first(findings: Iterable[Finding], report: Report) -> tuple[Finding, ...]:
    """As that report is ranked. Gaps lead, and findings of equal weight keep their order."""
    if report.ranked_by == "exposure":
        return tuple(sorted(findings, key=reading_order))
    return tuple(sorted(findings, key=lambda f: (f.category != "analysis_gap", SEVERITIES.index(f.severity))))


def unattended(analysis: Analysis, config: RunConfig) -> Report:
    """The report of a run that nobody has reviewed: stopped at the gate, or taken past it."""
    if not config.gated:
        # As on the server: every finding is an item, though none is sampled and none blocks.
        total = len(finding_entries(analysis.report, config.policy))
        return publish(analysis.report, {}, ReviewSummary(state="unreviewed", total=total))
    # The seed picks which items are sampled, never how many.
    queue = build_queue(analysis, config.policy, seed="")
    required = sum(entry.blocking for entry in queue)
    review = ReviewSummary(required=required, remaining=required, total=len(queue))
    return publish(analysis.report, {}, review)


def counts(report: Report) -> dict[str, int]:
    """A gap is a fault of the reading and not of the drawings, so it counts only under `gaps`."""
    findings = [finding for finding in report.validated_issues if finding.category != "analysis_gap"]
    pages = sum(entry.specification and not entry.superseded for entry in report.sheet_index)
    return {
        "sheets": sum(not sheet.superseded for sheet in report.sheets),
        **({"specification_pages": pages} if pages else {}),
        "findings": len(findings),
        **{severity: sum(finding.severity == severity for finding in findings) for severity in SEVERITIES},
        "gaps": len(report.validated_issues) - len(findings),
        "suppressed": len(report.suppressed_issues),
        "rfis": len({rfi.rfi_id for rfi in report.rfis if rfi.status != "withdrawn" and not rfi.carried}),
    }


def recounted(report: Report) -> Report:
    summary = report.summary.model_copy(update={"counts": counts(report)})
    return report.model_copy(update={"summary": summary})


def _suppression(found: Finding, verdict: Verdict | None) -> Suppression | None:
    earlier = found.suppressed if isinstance(found, SuppressedFinding) else None
    if verdict is None or (earlier and earlier.reason == SHEET_CORRECTED):
        return earlier
    if earlier and earlier.reason != ANSWERED:
        return None if verdict.state == "confirmed" else earlier
    if verdict.state == "rejected":
        return Suppression(by="reviewer", reason=verdict.reason_code, comment=verdict.comment)
    # An answer resolves a finding only for as long as it is the reviewer's last word.
    answered = verdict.state == "clarified"
    return earlier if earlier and answered and earlier.comment == verdict.clarification else None


def _decided(finding: Finding, verdict: Verdict) -> Finding:
    fields = dict(corrected(finding, verdict.changes))
    if finding.category == "analysis_gap":
        # Under another category it would become an RFI about a page that nobody read.
        fields["category"] = finding.category
    fields["open_question"] = verdict.open_question
    return Finding.model_validate(
        {**fields, "review_state": verdict.state, "clarification": verdict.clarification}
    )
