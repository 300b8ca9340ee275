"""A job's review: its list of items, and finalizing."""

from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from moderation.pages.item_list import Line, lines_of, sections_of
from moderation.queue.answer_views import shows_only
from moderation.queue.handing import Route, hand_next, likely_next
from moderation.queue.order import ordered_items, through_job
from review.accounts.access import Right, require
from review.accounts.models import User
from review.decisions.offers import earlier_answers, offered_to
from review.decisions.undo import last_decision
from review.errors import UndecidedItems, WrongState
from review.items.listing import review_progress, undecided_blocking, with_history
from review.jobs.access import get_job
from review.jobs.models import Job, JobStatus
from review.pages.paging import page_of
from review.pages.rfi_forms import FirstSeriesForm
from review.pages.trades import trade_asked, trade_filter
from review.precedents.applying import decided_by_precedents
from review.precedents.matching import matches
from review.publishing.finalize import finalize_review
from review.publishing.outstanding import outstanding
from review.rfis.series import series_of

#: Of the undecided items that keep a job from being finalized.
MOST_NAMED = 20


@login_required
@require_safe
def review_page(request: HttpRequest, job_id: int) -> HttpResponse:
    return _page(request, get_job(request.user, job_id))


@login_required
@require_POST
def start(request: HttpRequest, job_id: int) -> HttpResponse:
    """Claims the first free item, so that those who start together each get their own."""
    job, user = get_job(request.user, job_id), require(request.user, Right.DECIDE)
    trade = trade_asked(request)
    lines = [line for line in lines_of(job) if line.concerns(trade)] if trade else []
    if job.in_review and (item := hand_next(user, _route(job, user, trade, lines))):
        return redirect("job-item", job.pk, item.pk)
    messages.info(request, "Nothing more here is free for you.")
    return redirect(reverse("job-review", args=[job.pk], query=request.GET))


@login_required
@require_POST
def finalize(request: HttpRequest, job_id: int) -> HttpResponse:
    job, user = get_job(request.user, job_id), require(request.user, Right.DECIDE)
    if job.in_review and not undecided_blocking(job).exists():
        left, series = outstanding(job), _first_series(request, job, user)
        refused = series is not None and bool(series.errors)
        if refused or ((left or series is not None) and request.POST.get("told") != left.token):
            context = {"job": job, "left": left, "series": series}
            return render(request, "moderation/review/finalize.html", context, status=400 if refused else 200)
    try:
        finalize_review(job=job, user=user)
    except WrongState as refusal:
        return _page(request, job, refusal)
    return redirect("job", job.pk)


def _first_series(request: HttpRequest, job: Job, user: User) -> FirstSeriesForm | None:
    """What is asked before a project's first finalize. What was typed there is saved."""
    if job.project.jobs.filter(status=JobStatus.DONE).exists():
        return None
    if (form := FirstSeriesForm(request.POST)).edited and not form.saved(job.project, user):
        return form
    return FirstSeriesForm.of(series_of(job.project))


def _page(request: HttpRequest, job: Job, refusal: WrongState | None = None) -> HttpResponse:
    user, trade, whole = require(request.user, Right.READ), trade_asked(request), lines_of(job)
    lines = [line for line in whole if line.concerns(trade)]
    page = page_of(request, lines, anchors=lambda line: [str(line.key)])
    sections, earlier = sections_of(job, list(page), lines), earlier_answers(job)
    offered = page_of(request, offered_to(user, earlier) if job.in_review else [], name="offers")
    changed = page_of(request, [match for match in earlier if not match.same_evidence], name="changed")
    undecided = refusal.review_item_ids if isinstance(refusal, UndecidedItems) else []
    named = ordered_items(job).filter(review_item_id__in=undecided[:MOST_NAMED])
    context = {
        **trade_filter(trade, Counter(each for line in whole for each in line.trades or ())),
        "job": job,
        "review": review_progress(job),
        # A refusal is shown at the address that was posted to.
        "list_url": reverse("job-review", args=[job.pk]),
        "page": page,
        "sections": sections,
        "offers": offered,
        "changed": changed,
        "applied": decided_by_precedents(job).count(),
        "undoable": last_decision(user, job),
        "waiting": job.in_review and likely_next(user, _route(job, user, trade, lines), None),
        "refusal": refusal,
        "undecided": with_history(named),
        "more_undecided": len(undecided[MOST_NAMED:]),
    }
    response = render(request, "moderation/review/list.html", context, status=409 if refusal else 200)
    answered = (item for section in sections for item in section.items if item.history)
    return shows_only(response, [*matches(answered, loaded=True), *offered, *changed])


def _route(job: Job, user: User, trade: str, lines: list[Line]) -> Route:
    """It starts within the trade, and goes on through the whole job."""
    items = ordered_items(job)
    first = items.filter(pk__in=[line.key for line in lines]) if trade else items
    return lambda after: through_job(user, items if after else first, after)
