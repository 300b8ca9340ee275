"""One finding of an RFI, followed through the jobs of its project."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from pipeline.model.finding import SHEET_CORRECTED, Finding, Severity, Touch
from pipeline.model.identity import fingerprints
from pipeline.model.report import Report
from pipeline.model.rfi import Amendment, Rfi
from pipeline.report.by_trade import trades_by_id
from pipeline.report.redaction import unclarified, uncommented_amendment
from review.jobs.models import Job
from review.reissue.earlier import issues_of
from review.reports.current import current_report
from review.reports.models import StoredRfi

REISSUE_WORDS = {"fixed": "Fixed", "still_open": "Still open", "rejected": "Rejected"}


@dataclass(frozen=True)
class ReissueResult:
    """What a later job made of a finding."""

    outcome: str
    job_id: int

    def __str__(self) -> str:
        return f"{REISSUE_WORDS[self.outcome]} in job {self.job_id}"


@dataclass(frozen=True)
class ProjectReports:
    """The reports since the oldest of these entries. They are costly, so each is read once, when needed."""

    entries: Sequence[StoredRfi]

    @cached_property
    def jobs(self) -> list[Job]:
        oldest = min(self.entries, key=lambda entry: entry.job_id).job
        return list(issues_of(oldest.project).filter(pk__gte=oldest.pk).exclude(analysis="").order_by("pk"))

    @cached_property
    def by_job(self) -> dict[int, Report]:
        return {job.pk: current_report(job) for job in self.jobs}

    @cached_property
    def outcomes(self) -> dict[int, dict[str, set[str]]]:
        return {job_id: _outcomes(report) for job_id, report in self.by_job.items()}

    @cached_property
    def trades(self) -> dict[int, dict[str, tuple[str, ...]]]:
        return {job_id: trades_by_id(report) for job_id, report in self.by_job.items()}

    @cached_property
    def kept(self) -> dict[tuple[int, str], Finding]:
        """By job and id."""
        reports = self.by_job.items()
        return {(job_id, f.issue_id): f for job_id, report in reports for f in report.validated_issues}

    def current(self, entry: StoredRfi) -> Rfi:
        return self._rfis[entry.job_id, entry.rfi.issue_id, entry.rfi.issued_in]

    @cached_property
    def _rfis(self) -> dict[tuple[int, str, int], Rfi]:
        reports = self.by_job.items()
        return {(job, r.issue_id, r.issued_in): r for job, report in reports for r in reversed(report.rfis)}


@dataclass(frozen=True)
class RfiItem:
    #: The entry that raised it, and then each other job's entry for the same finding.
    entries: list[StoredRfi]
    reports: ProjectReports

    @property
    def first(self) -> StoredRfi:
        return self.entries[0]

    @property
    def issued(self) -> Rfi:
        return self.first.rfi

    @property
    def latest(self) -> Rfi:
        """Its entry in the newest report that holds it, for the review state."""
        return self.reports.current(max(reversed(self.entries), key=lambda entry: entry.job_id))

    @property
    def priority(self) -> Severity:
        """From the job that raised it, so that a later job changes no RFI that was sent."""
        return self.reports.current(self.first).priority

    @property
    def trades(self) -> tuple[str, ...]:
        return self.reports.trades[self.first.job_id].get(self.issued.issue_id, ())

    @property
    def background(self) -> str:
        return unclarified(self._own("background"), self.issued.background)

    @property
    def subject(self) -> str:
        return self._own("subject")

    @property
    def question(self) -> str:
        return self._own("question")

    @property
    def proposed_answer(self) -> str:
        """Only in a joined RFI has it one of its own."""
        return self._own("proposed_answer") if self.first.apart else ""

    def _own(self, name: str) -> str:
        """In a joined RFI, as it was in its own, with a person's edits."""
        return str((self.first.apart or dict(self.issued))[name])

    @property
    def finding(self) -> Finding | None:
        """As the job that raised it has it now. Null once that job has dropped it."""
        return self.reports.kept.get((self.first.job_id, self.issued.issue_id))

    @property
    def notices(self) -> list[Amendment]:
        """The decisions that its words do not take in, without comments and clarifications."""
        return [
            uncommented_amendment(made)
            for entry in self.entries
            for made in self.reports.by_job[entry.job_id].notices(entry.rfi)
            if made.version > max(entry.reworded_in, entry.rfi.issued_in)
        ]

    @property
    def withdrawn(self) -> bool:
        """Only the newest job that holds the finding can withdraw it."""
        newest = max(entry.job_id for entry in self.entries)
        return all(entry.withdrawn_in_id for entry in self.entries if entry.job_id == newest)

    @property
    def withdrawn_at(self) -> datetime | None:
        if not self.withdrawn:
            return None
        return max(entry.withdrawn_in.created_at for entry in self.entries if entry.withdrawn_in)

    @property
    def mark(self) -> str:
        if self.withdrawn:
            return "withdrawn"
        revised = any(entry.revised for entry in self.entries)
        return "revised" if revised and any(made.rfi_status == "revised" for made in self.notices) else ""

    @cached_property
    def fingerprints(self) -> set[str]:
        return {fingerprint for entry in self.entries for fingerprint in entry.fingerprints}

    @cached_property
    def reissue(self) -> ReissueResult | None:
        """Null where no later job has looked at it."""
        for job_id, outcomes in reversed(self.reports.outcomes.items()):
            outcome = next((word for word, prints in outcomes.items() if prints & self.fingerprints), "")
            if job_id > self.first.job_id and outcome in REISSUE_WORDS:
                return ReissueResult(outcome, job_id)
        return None

    @cached_property
    def addenda(self) -> tuple[Touch, ...]:
        """From the newest job that has the finding, since an addendum may come after the RFI is drafted."""
        for report in reversed(self.reports.by_job.values()):
            if report.addendum_items:
                for finding in (*report.validated_issues, *report.unchecked_issues):
                    if fingerprints(finding) & self.fingerprints:
                        return finding.addenda
        return self.issued.addenda

    @property
    def fixed(self) -> bool:
        return self.reissue is not None and self.reissue.outcome == "fixed"


def items_of(entries: Iterable[StoredRfi]) -> list[RfiItem]:
    """`entries` are of one project, and those of each RFI come oldest first."""
    reports = ProjectReports(list(entries))
    items: dict[int, RfiItem] = {}
    for entry in reports.entries:
        items.setdefault(entry.repeats_id or entry.pk, RfiItem([], reports)).entries.append(entry)
    return list(items.values())


def _outcomes(report: Report) -> dict[str, set[str]]:
    """Fingerprints by outcome, worst first: while any part of a merged finding is there, it is not fixed."""
    by_reviewers = (finding for finding in report.suppressed_issues if finding.suppressed.by == "reviewer")
    rejected = fingerprints(*(f for f in by_reviewers if f.suppressed.reason != SHEET_CORRECTED))
    return {
        "still_open": fingerprints(*report.validated_issues),
        "unchecked": fingerprints(*report.unchecked_issues) - rejected,
        "rejected": rejected,
        "fixed": fingerprints(*report.fixed_issues),
    }
