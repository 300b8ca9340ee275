"""Accepting earlier answers, and reopening what one of them decided."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from moderation.pages.navigation import stays_on_screen, to_next_in_job
from moderation.pages.obstacles import expect_warned
from moderation.pages.queue import take_next
from moderation.queue.listing import get_item
from pipeline.model.phrases import counted
from review.accounts.access import Right, require
from review.decisions import offers
from review.errors import Refused
from review.items.models import ReviewItem
from review.jobs.access import get_job
from review.jobs.models import Job
from review.precedents import applying


@login_required
@require_POST
def accept_all(request: HttpRequest, job_id: int) -> HttpResponse:
    _accept(request, get_job(request.user, job_id))
    return redirect("job-review", job_id)


@login_required
@require_POST
@stays_on_screen
def accept_one(request: HttpRequest, item_id: int) -> HttpResponse:
    item = get_item(request.user, item_id)
    if not _accept(request, item.job, item):
        return redirect("job-item", item.job_id, item.pk)
    if "shared" in request.POST:
        return take_next(request)
    return to_next_in_job(item.job, require(request.user, Right.DECIDE), item)


@login_required
@require_POST
def reopen(request: HttpRequest, item_id: int) -> HttpResponse:
    item = get_item(request.user, item_id)
    try:
        applying.reopen(user=require(request.user, Right.DECIDE), item=item)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "Reopened. The earlier answer stands until someone decides.")
    return redirect("job-item", item.job_id, item.pk)


def _accept(request: HttpRequest, job: Job, shown: ReviewItem | None = None) -> bool:
    user = require(request.user, Right.DECIDE)
    try:
        if shown:
            expect_warned(shown, request.POST)
        saved = offers.accept(job=job, user=user, tokens=request.POST.getlist("offer"))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return False
    messages.success(request, f"Decided as before: {counted(len(saved), 'finding')}.")
    return True
