"""The page for a reviewer's own finding. The draft lives in its form and its tab until it is added."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from pipeline.model.finding import SEVERITIES
from pipeline.model.geometry import Box, union
from pipeline.report.wording import CATEGORY_NAMES
from review.accounts.access import Right, require
from review.amend.answers import DraftFinding, draft_from
from review.amend.findings import (
    MOST_BOXES,
    TOO_MANY_BOXES,
    PageBox,
    add_finding,
    quotes_at,
)
from review.decisions.corrections import CORRECTABLE_CATEGORIES, LINE_LENGTH, PASSAGE_LENGTH
from review.errors import Invalid, WrongState
from review.jobs.access import get_job
from review.jobs.models import Job, JobStatus
from review.pages.report import no_report
from review.questions.asking import question_of
from review.sheets.pages import JobSheet, job_sheets
from review.sheets.text_index import matches_in, texts_on

MOST_HITS = 12


class FindingForm(forms.Form):
    title = forms.CharField(max_length=LINE_LENGTH)
    description = forms.CharField(max_length=PASSAGE_LENGTH, widget=forms.Textarea({"rows": 3}))
    severity = forms.ChoiceField(choices=[(name, name.capitalize()) for name in SEVERITIES], initial="medium")
    category = forms.ChoiceField(
        choices=[(name, CATEGORY_NAMES[name]) for name in CORRECTABLE_CATEGORIES], initial="detail_gap"
    )
    question = forms.CharField(
        label="Question for the RFI (optional)",
        max_length=PASSAGE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    location = forms.CharField(label="Location (optional)", max_length=LINE_LENGTH, required=False)


class QuotableLine(NamedTuple):
    sheet: JobSheet
    text: str
    spot: str


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def finding_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    user = require(request.user, Right.DECIDE)
    if not job.analysis:
        return no_report(request, job)
    answer = request.GET.get("answer", "")
    start = _from_answer(job, answer) if answer else None
    sent = (request.POST if request.method == "POST" else request.GET).copy()
    initial: dict[str, Any] = request.POST.dict()
    if start and request.method != "POST":
        initial = start.wording
        sent.setlist("box", [_word(spot) for spot in start.spots])
        sent.setdefault("sheet", _word(start.spots[0]).rpartition(":")[0])
    spots, refusal = _draft(job, sent)
    form = FindingForm(sent) if "save" in request.POST else FindingForm(initial=initial)
    if form.is_valid() and not refusal:
        try:
            item = add_finding(job=job, user=user, spots=spots, **form.cleaned_data)
        except (Invalid, WrongState) as error:
            refusal = error
        else:
            version = " The report has a new version." if job.status == JobStatus.DONE else ""
            messages.success(request, f"Your finding is added, and confirmed.{version}")
            return redirect("job-item", job.pk, item.pk)
    status = refusal.status if refusal else 400 if form.errors else 200
    # The browser keeps its draft under this count, so adding the finding starts an empty one.
    added = job.events.filter(kind="finding_added", actor=user).count()
    context = {"job": job, "form": form, "refusal": refusal, "added": added, "answer": answer}
    context |= _desk(job, sent, spots)
    return render(request, "moderation/add_finding.html", context, status=status)


def _from_answer(job: Job, question_id: str) -> DraftFinding:
    try:
        return draft_from(question_of(job, int(question_id)))
    except (ValueError, WrongState):
        raise BadRequest("`answer` is the id of a question whose answer has a verified quote.") from None


def _draft(job: Job, sent: QueryDict) -> tuple[list[PageBox], Invalid | WrongState | None]:
    """Its boxes, after the one that was just added or removed. A box that is refused costs no other."""
    words = (word for word in (*sent.getlist("box"), *sent.getlist("add")) if word != sent.get("remove"))
    asked = list(dict.fromkeys(map(_spot, words)))
    spots, refusal = [], Invalid(TOO_MANY_BOXES) if len(asked) > MOST_BOXES else None
    for spot in asked[:MOST_BOXES]:
        try:
            quotes_at(job, [spot])
        except Invalid as error:
            refusal = error
        else:
            spots.append(spot)
    return spots, refusal


def _desk(job: Job, sent: QueryDict, spots: list[PageBox]) -> dict[str, Any]:
    sheets = {_key(sheet): sheet for sheet in job_sheets(job).values() if not sheet.entry.superseded}
    asked = sent.get("add", "").rpartition(":")[0] or sent.get("sheet", "")
    shown = sheets.get(asked) or next(iter(sheets.values()), None)
    wanted = sent.get("find", "")
    hits = list(islice(_hits(job, wanted, list(sheets.values()), shown), MOST_HITS + 1))
    return {
        "sheets": sheets,
        "shown": shown,
        "boxes": [spot.box for spot in spots if shown and spot[:2] == (shown.place, shown.entry.page)],
        "drafted": list(zip(map(_word, spots), quotes_at(job, spots), strict=True)),
        "find": wanted,
        "hits": hits[:MOST_HITS],
        "more": len(hits) > MOST_HITS,
        "focus": next((name for name in ("look", "add", "remove", "show") if name in sent), ""),
    }


def _hits(job: Job, phrase: str, sheets: list[JobSheet], shown: JobSheet | None) -> Iterator[QuotableLine]:
    """Whole lines, those of the sheet that is shown first."""
    found = matches_in(job, phrase)
    for sheet in sorted((sheet for sheet in sheets if sheet.ref in found), key=lambda sheet: sheet != shown):
        texts = texts_on(job, sheet.ref)
        for match in found[sheet.ref]:
            lines = [texts[piece.line] for piece in match]
            spot = PageBox(sheet.place, sheet.entry.page, union(line.box for line in lines).rounded())
            yield QuotableLine(sheet, " ".join(line.text for line in lines), _word(spot))


def _key(sheet: JobSheet) -> str:
    return f"{sheet.place}:{sheet.entry.page}"


def _word(spot: PageBox) -> str:
    return f"{spot.place}:{spot.page}:{','.join(map(str, spot.box))}"


def _spot(word: str) -> PageBox:
    try:
        place, page, edges = word.split(":")
        return PageBox(int(place), int(page), Box(*map(float, edges.split(","))))
    except (TypeError, ValueError):
        raise BadRequest("A box is written place:page:x0,y0,x1,y1.") from None
