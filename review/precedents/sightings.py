"""Noting who has been shown a first answer, on whatever page or route.

Any address that names a job or an item counts unless it is listed here, so a new page errs towards silver.
"""

from collections.abc import Callable, Iterable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.urls import ResolverMatch

from review.accounts.access import Caller
from review.accounts.models import User
from review.gate.models import ReviewItem
from review.precedents.matching import matches
from review.precedents.models import Precedent, Tier
from review.precedents.opinions import note_shown

SHOW_NO_ANSWER = {
    *("job", "job-progress", "job-crop", "job-evidence", "moderation-leave"),
    *("job-tile", "job-overlay-tile"),
    *("api:job", "api:review-decisions", "api:finalize-review"),
}
#: A refused form comes back on its page.
_RENDERED = (200, 400, 409)


class NoteSightings:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        route = request.resolver_match
        if route is None or route.view_name in SHOW_NO_ANSWER or response.status_code not in _RENDERED:
            return response
        is_page = response.get("Content-Type", "").startswith("text/html")
        if (items := _named_by(route)) is not None:
            # Only pages offer an earlier answer on an item that has none of its own.
            _note(request.user, items if is_page else items.exclude(decisions=None))
        return response


def note_answers_listed(user: Caller, item_ids: Iterable[int]) -> None:
    """For a list across jobs, whose address does not say what it shows."""
    _note(user, ReviewItem.objects.filter(pk__in=list(item_ids)).exclude(decisions=None))


def _note(user: Caller, items: QuerySet[ReviewItem]) -> None:
    if not isinstance(user, User):
        return
    unknown = Precedent.objects.filter(tier=Tier.SILVER, project__in=items.values("job__project"))
    if unknown.exclude(known_to=user).exists():
        shown = matches(items.select_related("job", "finding__rerun"))
        note_shown(user, [match.precedent for match in shown])


def _named_by(route: ResolverMatch) -> QuerySet[ReviewItem] | None:
    named = route.kwargs
    if item := named.get("item_id") or named.get("queue_id"):
        return ReviewItem.objects.filter(pk=item)
    if job := named.get("job_id") or (route.namespace == "api" and named.get("id")):
        return ReviewItem.objects.filter(job=job)
    return None
