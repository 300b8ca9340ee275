"""The question box of a job, and the answers so far."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from pipeline.model.answer import LONGEST_QUESTION
from pipeline.model.finding import Evidence, Look
from pipeline.model.page import PageRef
from review.accounts.access import Right, can, require
from review.errors import Refused, TooMany
from review.jobs.access import get_job
from review.jobs.ledger import charged_to_questions
from review.jobs.models import Job
from review.pages.report import no_report
from review.questions.asking import ask_question, obstacle, question_of, questions_of
from review.questions.models import JobQuestion
from review.sheets.pages import JobSheet, job_sheets

QUESTIONS_A_PAGE = 20
#: Each outcome's badge: its style and its words.
BADGES = {
    "answered": ("done", "Answered"),
    "in_part": ("partial", "Answered in part"),
    "not_told": ("", "Not found in the set"),
    "unverified": ("unsure", "Not verified"),
    "failed": ("error", "No answer"),
}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    if not job.analysis:
        return no_report(request, job)
    typed, refusal = request.POST.get("question", ""), None
    if request.method == "POST":
        try:
            ask_question(job=job, user=require(request.user, Right.SUBMIT), text=typed)
        except Refused as error:
            refusal = error
        else:
            return redirect("job-ask", job.pk)
    questions, sheets = questions_of(job), job_sheets(job)
    page = Paginator(questions, QUESTIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        **_shared(request, job),
        "obstacle": obstacle(job),
        "refusal": refusal,
        "typed": typed,
        "longest": LONGEST_QUESTION,
        "charged": charged_to_questions(job.pk),
        "page": page,
        "cards": [_card(question, sheets) for question in page],
    }
    response = render(request, "questions/ask.html", context, status=refusal.status if refusal else 200)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after
    return response


@login_required
@require_safe
@never_cache
def question_card(request: HttpRequest, job_id: int, question_id: int) -> HttpResponse:
    """What the page asks for until the answer is there."""
    job = get_job(request.user, job_id)
    question = question_of(job, question_id)
    if question.answer is None:
        # htmx swaps nothing, so a screen reader is not told "waiting" every second.
        return HttpResponse(status=204)
    context = {**_shared(request, job), "card": _card(question, job_sheets(job))}
    return render(request, "questions/answer.html", context)


def _shared(request: HttpRequest, job: Job) -> dict[str, Any]:
    return {"job": job, "may_add": job.decidable and can(request.user, Right.DECIDE)}


def _card(question: JobQuestion, sheets: dict[PageRef, JobSheet]) -> dict[str, Any]:
    def link(place: Evidence | Look) -> str:
        sheet = sheets.get(PageRef(place.file or "", place.page or 0))
        return sheet.url_at(place.box) if sheet else ""

    if (answer := question.answer) is None:
        return {"question": question}
    return {
        "question": question,
        "answer": answer,
        "badge": BADGES[answer.outcome],
        "statements": [(each.text, [(q, link(q)) for q in each.evidence]) for each in answer.statements],
        "looks": [(look.what, link(look)) for look in answer.looked_at],
    }
