"""Which of a finding's quotes a page shows as pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from pipeline.model.analysis import CleanScope
from pipeline.model.finding import Evidence, Finding, QuoteVerdict
from pipeline.model.report import Report
from pipeline.model.rfi import Rfi
from pipeline.report.crops import chosen_spots
from pipeline.report.overlay_crops import Overlaid, overlaid
from review.jobs.models import Job
from review.reports.models import StoredRfi

#: One row of pictures keeps a long page quick to scan.
ONE_ROW = 3


@dataclass(frozen=True)
class CroppedQuote:
    quote: Evidence
    crop_url: str
    verdict: QuoteVerdict | None

    @property
    def line(self) -> tuple[str, int, str, str, QuoteVerdict | None]:
        """Neighbours in a list that agree in this are one line."""
        return self.quote.file, self.quote.page, self.quote.role, self.quote.source_text, self.verdict


@dataclass(frozen=True)
class EvidenceView:
    pictured: list[CroppedQuote]
    listed: list[CroppedQuote]
    #: Where it is at one place of two plans.
    laid: Overlaid | None
    overlay_url: str


def evidence_view(job: Job, item_id: int, subject: Finding | CleanScope, report: Report) -> EvidenceView:
    return _arranged(cropped_quotes(job, item_id, subject), report)


def published_evidence(
    job: Job, item_id: int, subject: Finding, version: int, report: Report
) -> EvidenceView:
    """Its crops are of the quotes in that version of the report."""
    query = urlencode({"version": version, "of": subject.issue_id})
    return _arranged(cropped_quotes(job, item_id, subject, f"?{query}"), report)


def rfi_evidence(entry: StoredRfi, item_id: int, report: Report) -> EvidenceView:
    """Its crops are of the quotes that the log holds, which follow a draft that is reworded."""
    return _arranged(cropped_quotes(entry.job, item_id, entry.rfi, f"?entry={entry.pk}"), report)


def _arranged(places: Sequence[CroppedQuote], report: Report) -> EvidenceView:
    evidence = [place.quote for place in places]
    spots = chosen_spots((quote for quote in evidence if quote.box.area), ONE_ROW, report.schedules)
    # A quote's crop shows its neighbours too, so they get no picture of their own.
    chosen = [evidence.index(quote) for quote, *_ in spots]
    url = places[0].crop_url if places else ""
    return EvidenceView(
        laid=overlaid(report.plans, evidence),
        overlay_url=f"{url}{'&' if '?' in url else '?'}overlay=1",
        pictured=[place for at, place in enumerate(places) if at in chosen],
        listed=[place for at, place in enumerate(places) if at not in chosen],
    )


def cropped_quotes(
    job: Job, item_id: int, subject: Finding | CleanScope | Rfi, query: str = ""
) -> list[CroppedQuote]:
    verdicts = _verdicts(subject)
    return [
        CroppedQuote(quote, reverse("job-crop", args=[job.pk, item_id, at]) + query, verdicts.get(at))
        for at, quote in enumerate(subject.evidence)
    ]


def _verdicts(subject: Finding | CleanScope | Rfi) -> dict[int, QuoteVerdict]:
    """By the quote's position. A rule whose quotes were all found again says so once, not on each."""
    if not isinstance(subject, Finding) or (not subject.model and subject.verification.status == "confirmed"):
        return {}
    return dict(enumerate(subject.verification.verdicts))
