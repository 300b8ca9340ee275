"""A job's review: its list of items, one item with its decisions, and finalizing."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from review.accounts.access import Right, can, get_job, require
from review.errors import Refused, UndecidedItems, WrongState
from review.gate.decide import decide
from review.gate.finalize import finalize_review
from review.gate.items import review_items, review_progress
from review.gate.models import Decision, ReviewItem
from review.jobs.models import Job
from review.pages.decision_form import DecisionForm
from review.pages.exhibit import exhibit


@login_required
@require_safe
def queue(request: HttpRequest, job_id: int) -> HttpResponse:
    return _queue_page(request, get_job(request.user, job_id))


@login_required
@require_POST
def finalize(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    try:
        finalize_review(job=job, user=require(request.user, Right.DECIDE))
    except WrongState as refusal:
        return _queue_page(request, job, refusal)
    return redirect("job", job.pk)


@login_required
def item_page(request: HttpRequest, job_id: int, item_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    item = get_object_or_404(review_items(job), pk=item_id)
    if request.method != "POST":
        return _item_page(request, job, DecisionForm(item))
    user = require(request.user, Right.DECIDE)
    form, status = DecisionForm(item, request.POST), 400
    if form.is_valid():
        try:
            [decision] = decide(job=job, user=user, decisions=[form.as_input()])
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 409 if isinstance(refusal, WrongState) else 400
        else:
            messages.success(request, _receipt(item, decision))
            following = _next_open(_in_order(job), item)
            return redirect("job-item", job.pk, following.pk) if following else redirect("job-review", job.pk)
    return _item_page(request, job, form, status)


def _queue_page(request: HttpRequest, job: Job, refusal: WrongState | None = None) -> HttpResponse:
    items = list(review_items(job))
    undecided = refusal.review_item_ids if isinstance(refusal, UndecidedItems) else []
    context = {
        "job": job,
        "review": review_progress(job),
        "blocking": [item for item in items if item.blocking],
        "sampled": [item for item in items if item.sampled],
        "others": [item for item in items if not _asked_for(item) and not item.refuted],
        "refuted": [item for item in items if item.refuted],
        "first_open": next((item for item in items if _asked_for(item) and not item.decided), None),
        "refusal": refusal,
        "undecided": [item for item in items if item.review_item_id in undecided],
    }
    return render(request, "review/queue.html", context, status=409 if refusal else 200)


def _item_page(request: HttpRequest, job: Job, form: DecisionForm, status: int = 200) -> HttpResponse:
    item, items = form.item, _in_order(job)
    at = items.index(item)
    someone_elses = item.decided and item.assignee != request.user
    context = {
        "job": job,
        "item": item,
        "subject": item.payload,
        "exhibit": exhibit(job, item.pk, item.payload),
        "form": form,
        "may_decide": can(request.user, Right.OVERRIDE if someone_elses else Right.DECIDE),
        "review": review_progress(job),
        "position": at + 1,
        "previous": items[at - 1] if at else None,
        "following": items[at + 1] if at + 1 < len(items) else None,
    }
    return render(request, "review/item.html", context, status=status)


def _in_order(job: Job) -> list[ReviewItem]:
    return list(review_items(job).prefetch_related(None))


def _asked_for(item: ReviewItem) -> bool:
    return item.blocking or item.sampled


def _next_open(items: Sequence[ReviewItem], current: ReviewItem) -> ReviewItem | None:
    """The next one down the list, then any skipped. Only someone already among the rest is led on there."""
    at = items.index(current)
    ahead = [item for item in items[at + 1 :] if _asked_for(item) or not _asked_for(current)]
    # Confirming down a list must not run on into restoring what was refuted.
    ahead = [item for item in ahead if current.refuted or not item.refuted]
    skipped = [item for item in items[:at] if _asked_for(item)]
    return next((item for item in (*ahead, *skipped) if not item.decided), None)


def _receipt(item: ReviewItem, decision: Decision) -> str:
    outcome = {"unreviewed": "Left open with a question", "unsure": "Marked unsure"}
    return f"{outcome.get(decision.review_state, decision.review_state.capitalize())}: {item.payload.title}"
