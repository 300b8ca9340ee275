"""Noting who has been shown a first answer, on whatever page or route.

Any address that names a job or an item counts unless it is listed here, so a new page errs towards silver.
"""

from collections.abc import Callable, Iterable, Sequence

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch

from pipeline.model.phrases import counted
from review.accounts.access import Right, can
from review.accounts.models import User
from review.items.models import ReviewItem
from review.precedents.matching import PrecedentMatch, matches
from review.precedents.models import Precedent, Tier
from review.precedents.opinions import note_shown

SHOW_NO_ANSWER = {
    *("job", "job-progress", "job-crop", "job-evidence", "moderation-leave"),
    *("job-tile", "job-overlay-tile", "job-sheets-so-far", "job-sheet-so-far"),
    *("api:job", "api:review-decisions", "api:finalize-review", "api:sheets"),
}
#: A refused form comes back on its page.
_RENDERED = (200, 400, 409)
_SHOWN = "answers_shown"


class NoteAnswerViews:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        route = request.resolver_match
        if route is None or route.view_name in SHOW_NO_ANSWER or response.status_code not in _RENDERED:
            return response
        is_page = response.get("Content-Type", "").startswith("text/html")
        if (said := vars(response).get(_SHOWN)) is not None:
            if any(match.precedent.tier == Tier.SILVER for match in said):
                _note_matches(request, said)
        elif (items := _named_by(route)) is not None:
            # Only pages offer an earlier answer on an item that has none of its own.
            _note(request, items if is_page else items.exclude(decisions=None))
        return response


def shows_only(response: HttpResponse, shown: Sequence[PrecedentMatch]) -> HttpResponse:
    """For a page that knows which answers it shows, where its address would count them all."""
    vars(response)[_SHOWN] = shown
    return response


def note_answers_listed(request: HttpRequest, item_ids: Iterable[int]) -> None:
    """For a list across jobs, whose address does not say what it shows."""
    _note(request, ReviewItem.objects.filter(pk__in=list(item_ids)).exclude(decisions=None))


def _note(request: HttpRequest, items: QuerySet[ReviewItem]) -> None:
    user = request.user
    if not isinstance(user, User):
        return
    unknown = Precedent.objects.filter(tier=Tier.SILVER, project__in=items.values("job__project"))
    if unknown.exclude(known_to=user).exists():
        _note_matches(request, matches(items.select_related("job", "finding__rerun")))


def _note_matches(request: HttpRequest, shown: Sequence[PrecedentMatch]) -> None:
    user = request.user
    if shown and isinstance(user, User):
        lost, withdrawn = note_shown(user, [match.precedent for match in shown])
        on_a_page = request.resolver_match and request.resolver_match.namespace != "api"
        if lost and on_a_page and can(user, Right.DECIDE):
            messages.info(request, _loss_in_words(lost, withdrawn))


def _loss_in_words(lost: int, withdrawn: int) -> str:
    said = f"A page showed you first answers, so you can no longer give {counted(lost, 'second opinion')}."
    if not withdrawn:
        return said
    verb = "was" if withdrawn == 1 else "were"
    return f"{said} {counted(withdrawn, 'second opinion')} {verb} withdrawn, as nobody else can."


def _named_by(route: ResolverMatch) -> QuerySet[ReviewItem] | None:
    named = route.kwargs
    if item := named.get("item_id") or named.get("queue_id"):
        return ReviewItem.objects.filter(pk=item)
    if job := named.get("job_id") or (route.namespace == "api" and named.get("id")):
        return ReviewItem.objects.filter(job=job)
    return None
