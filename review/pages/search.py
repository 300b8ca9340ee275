"""Search for text across a job's sheets."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pipeline.model.geometry import Box, union
from pipeline.model.page import Text
from review.jobs.access import get_job
from review.jobs.models import Job
from review.sheets.matching import span_of
from review.sheets.pages import JobSheet, job_sheets
from review.sheets.text_index import matches_in, texts_on
from review.sheets.wrapped import Match

SHEETS_A_PAGE = 25
#: Listed for each sheet. Its own page marks them all.
HITS_A_SHEET = 6


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)

    @property
    def phrase(self) -> str:
        """Empty where nothing usable was asked."""
        return str(self.cleaned_data["q"]) if self.is_valid() else ""


@dataclass(frozen=True)
class SearchHit:
    """The lines that hold the phrase, in three parts."""

    before: str
    found: str
    after: str
    #: One for each line.
    boxes: list[Box]

    @property
    def box(self) -> Box:
        return union(self.boxes)


@login_required
@require_safe
def search_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    if not job.analysis:
        return render(request, "sheets/so_far/search.html", {"job": job}, status=409)
    form, sheets = SearchForm(request.GET), job_sheets(job)
    found = matches_in(job, form.phrase)
    matching = [sheet for ref, sheet in sheets.items() if ref in found]
    page = Paginator(matching, SHEETS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "job": job,
        "form": form,
        "total": sum(map(len, found.values())),
        "page": page,
        "results": [
            (sheet, len(found[sheet.ref]), hits_on(job, sheet, found[sheet.ref][:HITS_A_SHEET]))
            for sheet in page
        ],
        "unread": sum(bool(sheet.entry.unread) for sheet in sheets.values()),
    }
    return render(request, "sheets/search.html", context, status=400 if form.errors else 200)


def hits_on(job: Job, sheet: JobSheet, matches: Sequence[Match]) -> list[SearchHit]:
    texts = texts_on(job, sheet.ref) if matches else []
    return [_hit(match, texts) for match in matches]


def _hit(match: Match, texts: Sequence[Text]) -> SearchHit:
    lines = [texts[piece.line] for piece in match]
    spans = [span_of(piece.start, piece.end, line.text) for piece, line in zip(match, lines, strict=True)]
    parts = [line.part(*span) for line, span in zip(lines, spans, strict=True)]
    before, after = lines[0].text[: spans[0][0]], lines[-1].text[spans[-1][1] :]
    return SearchHit(before, " ".join(p.text for p in parts), after, [p.box.rounded() for p in parts])
