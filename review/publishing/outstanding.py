"""What a review leaves unchecked. It blocks nothing, but whoever finalizes is told first."""

from dataclasses import dataclass

from pipeline.model.digest import digest
from pipeline.model.finding import Finding
from pipeline.model.phrases import counted
from pipeline.reissue.sheets import in_force
from review.items.listing import review_progress
from review.jobs.models import Job
from review.reports.current import apply_decisions, current_report


@dataclass(frozen=True)
class Outstanding:
    unread_sheets: list[str]
    partly_read_sheets: list[str]
    #: The report's own account of what failed or was skipped.
    gaps: list[Finding]
    #: Kept, and so drafted as RFIs, except those with an open question.
    undecided_findings: list[Finding]
    #: Kept, and not drafted: a reviewer is unsure, or asked and got no answer.
    open_questions: list[Finding]

    def __bool__(self) -> bool:
        return bool(self.warnings)

    @property
    def warnings(self) -> list[str]:
        said = (
            (self.unread_sheets, "sheet", "could not be read"),
            (self.partly_read_sheets, "sheet", "could be read only in part"),
            (self.gaps, "gap", "in the checks"),
            (self.undecided_findings, "finding", "that nobody decided"),
            (self.open_questions, "finding", "with an open question, and so with no RFI"),
        )
        return [f"{counted(len(these), noun)} {rest}." for these, noun, rest in said if these]

    @property
    def token(self) -> str:
        """Names what a page showed, so that nobody accepts more than they were told."""
        findings = (
            finding.issue_id for finding in (*self.gaps, *self.undecided_findings, *self.open_questions)
        )
        return digest(*self.unread_sheets, *self.partly_read_sheets, *findings)


def outstanding(job: Job) -> Outstanding:
    """Raises WrongState before the gate has run."""
    # A review that a corrected sheet reopened is ahead of the published version.
    report = apply_decisions(job, review_progress(job)) if job.in_review else current_report(job)
    sheets = in_force(report.sheet_index)
    gaps = [finding for finding in report.validated_issues if finding.category == "analysis_gap"]
    findings = (finding for finding in report.validated_issues if finding.category != "analysis_gap")
    return Outstanding(
        unread_sheets=[sheet.name for sheet in sheets if sheet.is_unread],
        partly_read_sheets=[sheet.name for sheet in sheets if sheet.text_source != "none" and sheet.unread],
        gaps=gaps,
        undecided_findings=[finding for finding in findings if finding.review_state == "unreviewed"],
        open_questions=report.held_back(),
    )
