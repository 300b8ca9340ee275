"""Where an item's page leads."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import resolve

from moderation.queue.handing import Route, hand_next, likely_next
from moderation.queue.order import earlier_than, later_than, ordered_items, through_job
from review.accounts.models import User
from review.items.models import SIDE_KINDS, ReviewItem
from review.jobs.models import Job

_SCREENS = ("job-item", "moderation-item")


def stays_on_screen(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The screen's script follows a redirect to another item. It is told of any other, and goes there.

    Were it to fetch that page first, the page's messages would be used up unseen.
    """

    @wraps(view)
    def answer(request: HttpRequest, **named: int) -> HttpResponse:
        response = view(request, **named)
        scripted = isinstance(response, HttpResponseRedirect) and "Review-Screen" in request.headers
        if scripted and resolve(urlsplit(response["Location"]).path).url_name not in _SCREENS:
            return HttpResponse(status=204, headers={"Leave-For": response["Location"]})
        return response

    return answer


def neighbours(item: ReviewItem) -> dict[str, Any]:
    if item.kind in SIDE_KINDS:
        return {}
    keys = ordered_items(item.job).values_list("pk", flat=True)
    earlier = keys.filter(earlier_than(item))
    return {
        "position": earlier.count() + 1,
        "previous": earlier.last(),
        "following": keys.filter(later_than(item)).first(),
    }


def job_route(job: Job, user: User) -> Route:
    return partial(through_job, user, ordered_items(job))


def to_next_in_job(job: Job, user: User, after: ReviewItem) -> HttpResponse:
    """It is claimed at once, or those who decide at the same moment would all be led to it."""
    lead = hand_next if job.decidable else likely_next
    if item := lead(user, job_route(job, user), after):
        return redirect("job-item", job.pk, item.pk)
    return redirect("job-review" if job.in_review else "job-report", job.pk)
