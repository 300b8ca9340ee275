"""Which of a finding's quotes a page shows as pictures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse

from pipeline.finding import Evidence
from pipeline.report.crops import spots_of
from review.jobs.models import Job

#: Two rows of pictures show what a finding is. The rest are listed, each with a link to its picture.
PICTURES = 4


@dataclass(frozen=True)
class Place:
    quote: Evidence
    crop_url: str

    @property
    def line(self) -> tuple[str, int, str, str]:
        """Neighbours in a list that agree in this are one line."""
        return self.quote.file, self.quote.page, self.quote.role, self.quote.source_text


@dataclass(frozen=True)
class Exhibit:
    pictured: list[Place]
    listed: list[Place]


def exhibit(job: Job, item_id: int, evidence: Sequence[Evidence], pictures: int = PICTURES) -> Exhibit:
    """Each side of a disagreement, and then each page, gets a picture before any gets a second."""
    seen: Counter[object] = Counter()
    repeats = {}
    # A quote's crop shows its neighbours too, so they get no picture of their own.
    for quote, *_ in spots_of(evidence):
        page = (quote.file, quote.page)
        repeats[evidence.index(quote)] = (seen[quote.role] > 0, seen[page])
        seen.update([quote.role, page])
    chosen = sorted(repeats, key=repeats.__getitem__)[:pictures]
    places = [
        Place(quote, reverse("job-crop", args=[job.pk, item_id, at])) for at, quote in enumerate(evidence)
    ]
    return Exhibit(
        pictured=[place for at, place in enumerate(places) if at in chosen],
        listed=[place for at, place in enumerate(places) if at not in chosen],
    )
