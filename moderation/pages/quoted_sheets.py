"""Which of an item's sheets the review screen shows in a viewer."""

import hashlib
from dataclasses import dataclass

from pipeline.model.finding import Evidence
from pipeline.model.report import SheetEntry
from pipeline.plans.overlays import shared_floor
from review.items.models import ReviewItem
from review.pages.evidence import CroppedQuote, cropped_quotes
from review.reports.current import fitted_report
from review.sheets.pages import overlay_url

#: Two rows of views show what a finding is. The rest are listed.
MOST_VIEWS = 4


@dataclass(frozen=True)
class QuotedSheet:
    #: Its file's position in the job, from 1. Null for a file that the job does not hold.
    place: int | None
    places: list[CroppedQuote]
    entry: SheetEntry | None

    @property
    def quotes(self) -> list[Evidence]:
        return [place.quote for place in self.places]

    @property
    def poster(self) -> str:
        """A quote that was not found on the sheet has no box, and no crop worth showing."""
        return next((place for place in self.places if place.quote.box.area), self.places[0]).crop_url


@dataclass(frozen=True)
class SheetsShown:
    #: Changes with the quotes, so that the screen can tell whether what it loaded ahead still holds.
    key: str
    viewed: list[QuotedSheet]
    listed: list[QuotedSheet]
    #: Empty unless the quotes lie on two plans of one floor.
    overlay_url: str


def sheets_shown(item: ReviewItem) -> SheetsShown:
    """Each side of a disagreement gets a view before any side gets a second."""
    subject = item.payload
    pages: dict[tuple[str, int], list[CroppedQuote]] = {}
    for place in cropped_quotes(item.job, item.pk, subject):
        pages.setdefault((place.quote.file, place.quote.page), []).append(place)
    files = {file.file: at for at, file in enumerate(item.job.input.files, 1)}
    report = fitted_report(item.job)
    index = {(entry.file, entry.page): entry for entry in report.sheet_index}
    sheets = [QuotedSheet(files.get(page[0]), places, index.get(page)) for page, places in pages.items()]
    roles = [sheet.places[0].quote.role for sheet in sheets]
    drawable = [at for at, sheet in enumerate(sheets) if sheet.place]
    chosen = sorted(drawable, key=lambda at: roles[:at].count(roles[at]))[:MOST_VIEWS]
    overlaid = shared_floor(report.plans, subject.evidence)
    return SheetsShown(
        key=f"{item.pk}-{hashlib.sha256(ascii(sheets).encode()).hexdigest()[:16]}",
        viewed=[sheet for at, sheet in enumerate(sheets) if at in chosen],
        listed=[sheet for at, sheet in enumerate(sheets) if at not in chosen],
        overlay_url=overlay_url(item.job, item=item.pk) if overlaid else "",
    )
