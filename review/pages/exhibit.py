"""Which of a finding's quotes a page shows as pictures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from pipeline.finding import Evidence, Finding, QuoteVerdict
from pipeline.report.crops import spots_of
from pipeline.report.schema import CleanScope, Rfi
from review.jobs.models import Job

#: Two rows of pictures show what a finding is. The rest are listed, each with a link to its picture.
PICTURES = 4


@dataclass(frozen=True)
class Place:
    quote: Evidence
    crop_url: str
    verdict: QuoteVerdict | None

    @property
    def line(self) -> tuple[str, int, str, str, QuoteVerdict | None]:
        """Neighbours in a list that agree in this are one line."""
        return self.quote.file, self.quote.page, self.quote.role, self.quote.source_text, self.verdict


@dataclass(frozen=True)
class Exhibit:
    pictured: list[Place]
    listed: list[Place]


def exhibit(job: Job, item_id: int, subject: Finding | CleanScope, pictures: int = PICTURES) -> Exhibit:
    verdicts = _verdicts(subject)
    places = [
        Place(quote, _crop_url(job, item_id, at), verdicts.get(at))
        for at, quote in enumerate(subject.evidence)
    ]
    return _arranged(places, pictures)


def published_exhibit(job: Job, item_id: int, subject: Finding | Rfi, version: int, pictures: int) -> Exhibit:
    """Its crops are of the quotes in that version of the report."""
    name = subject.rfi_id if isinstance(subject, Rfi) else subject.issue_id
    query = urlencode({"version": version, "of": name})
    verdicts = _verdicts(subject)
    places = [
        Place(quote, f"{_crop_url(job, item_id, at)}?{query}", verdicts.get(at))
        for at, quote in enumerate(subject.evidence)
    ]
    return _arranged(places, pictures)


def _arranged(places: Sequence[Place], pictures: int) -> Exhibit:
    """Each side of a disagreement, and then each page, gets a picture before any gets a second."""
    evidence = [place.quote for place in places]
    seen: Counter[object] = Counter()
    repeats = {}
    # A quote's crop shows its neighbours too, so they get no picture of their own.
    for quote, *_ in spots_of([quote for quote in evidence if quote.box.area]):
        page = (quote.file, quote.page)
        repeats[evidence.index(quote)] = (seen[quote.role] > 0, seen[page])
        seen.update([quote.role, page])
    chosen = sorted(repeats, key=repeats.__getitem__)[:pictures]
    return Exhibit(
        pictured=[place for at, place in enumerate(places) if at in chosen],
        listed=[place for at, place in enumerate(places) if at not in chosen],
    )


def _crop_url(job: Job, item_id: int, position: int) -> str:
    return reverse("job-crop", args=[job.pk, item_id, position])


def _verdicts(subject: Finding | CleanScope | Rfi) -> dict[int, QuoteVerdict]:
    """By the quote's position. A rule whose quotes were all found again says so once, not on each."""
    if not isinstance(subject, Finding) or (not subject.model and subject.verification.status == "confirmed"):
        return {}
    return dict(enumerate(subject.verification.verdicts))
