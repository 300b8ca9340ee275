"""A job's review: its list of items, and finalizing."""

from itertools import groupby

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from moderation.queue.order import bundle_of, in_order
from pipeline.model.finding import Finding
from pipeline.report.by_trade import trade_counts
from review.accounts.access import Right, require
from review.accounts.models import User
from review.decisions.undo import last_decision
from review.errors import UndecidedItems, WrongState
from review.items.listing import of_trade, review_items, review_progress, undecided_blocking
from review.jobs.access import get_job
from review.jobs.models import Job, JobStatus
from review.pages.rfi_forms import FirstSeriesForm
from review.pages.trades import trade_asked, trade_filter
from review.publishing.finalize import finalize_review
from review.publishing.outstanding import outstanding
from review.rfis.series import series_of


@login_required
@require_safe
def review_page(request: HttpRequest, job_id: int) -> HttpResponse:
    return _page(request, get_job(request.user, job_id))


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
    trade, whole = trade_asked(request), in_order(review_items(job))
    every = of_trade(whole, trade)
    found = (each for item in whole if isinstance(each := item.payload, Finding))
    items = [item for item in every if not item.closed_by_correction]
    undecided = refusal.review_item_ids if isinstance(refusal, UndecidedItems) else []
    waiting = [item for item in items if not (item.decided or item.refuted)]
    lesser = [item for item in items if not (item.blocking or item.sampled or item.refuted)]
    bundles = {name: list(members) for name, members in groupby(sorted(lesser, key=bundle_of), bundle_of)}
    context = {
        # A refusal is shown at the address that was posted to, which takes no filter.
        **({} if refusal else trade_filter(trade, trade_counts(found))),
        "job": job,
        "review": review_progress(job),
        "blocking": [item for item in items if item.blocking],
        "sampled": [item for item in items if item.sampled],
        "others": bundles.pop("", []),
        "bundles": bundles.items(),
        "undoable": last_decision(require(request.user, Right.READ), job),
        "refuted": [item for item in items if item.refuted],
        "closed": [item for item in every if item.closed_by_correction],
        "first_open": next((item for item in waiting if item.holder in (None, request.user)), None),
        "refusal": refusal,
        "undecided": [item for item in items if item.review_item_id in undecided],
    }
    return render(request, "moderation/review/list.html", context, status=409 if refusal else 200)
