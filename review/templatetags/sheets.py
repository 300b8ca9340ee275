"""The zoomable view of a sheet, for any page to embed."""

import json
from collections.abc import Sequence
from typing import Any

from django import template
from django.urls import reverse

from pipeline.model.finding import Evidence
from pipeline.model.geometry import Box
from pipeline.model.phrases import sheet_name
from pipeline.model.report import SheetEntry
from review.jobs.models import Job
from review.reports.current import analysis_of
from review.sheets.marks import ViewerMark
from review.sheets.tiles import tile_source

register = template.Library()


@register.inclusion_tag("sheets/view.html")
def sheet_view(
    job: Job,
    quotes: Sequence[Evidence] = (),
    *,
    place: int = 0,
    page: int = 0,
    entry: SheetEntry | None = None,
    poster: str = "",
    boxes: Sequence[Box] = (),
    within: Box | None = None,
    marks: Sequence[ViewerMark] = (),
    marked: Sequence[Evidence] = (),
    drawing: bool = False,
    tiles: str = "",
    version: str = "",
) -> dict[str, Any]:
    """For quotes that share a page, or else for `place` and `page`. It opens on the quotes and `boxes`.

    What was measured is drawn for `marked` too, which are the quotes that `marks` box.
    `tiles` and `version` name other tiles of the same size, such as an overlay's.
    `entry` is the page's, where the caller has it, or the job has no report to look it up in.
    """
    files = job.input.files
    if quotes:
        place, page = [file.file for file in files].index(quotes[0].file) + 1, quotes[0].page
    file = files[place - 1]
    if entry is None:
        index = analysis_of(job).report.sheet_index
        entry = next((e for e in index if (e.file, e.page) == (file.file, page)), None)
    url = reverse("job-sheet", args=[job.pk, place, page])
    source = tile_source(tiles or url, version or file.blob, entry)
    return {
        "name": sheet_name(entry.number if entry else None, file.file, page),
        "place": place,
        "page": page,
        "source": json.dumps(source),
        "boxes": json.dumps([box for box in (*(quote.box for quote in quotes), *boxes) if box.area]),
        "measured": json.dumps(
            [{"box": q.box, "points": q.measured.points} for q in (*quotes, *marked) if q.measured]
        ),
        "marks": json.dumps([mark._asdict() for mark in marks]),
        "within": within,
        "poster": poster,
        "drawing": drawing,
    }
