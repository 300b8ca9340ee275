"""The shared queue, and taking the next item from it."""

from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from moderation.pages.filters import FilterForm
from moderation.queue.answer_views import note_answers_listed
from moderation.queue.claims import claimable
from moderation.queue.handing import Route, hand_next, likely_next
from moderation.queue.listing import fitting, queue_items
from moderation.queue.order import keys_in
from review.accounts.access import Right, require
from review.accounts.models import User
from review.items.models import ItemKind, ItemStatus, ReviewItem, has_status
from review.pages.paging import ROWS_A_PAGE
from review.precedents.opinions import barred_opinions
from review.precedents.outcomes import withdrawn_lately

#: Each is a number in the address, which must stay short enough to send.
MOST_PASSED = 100
#: Of the second opinions that were withdrawn, the latest are named.
MOST_WITHDRAWN = 20


@login_required
@require_safe
@never_cache
def queue_page(request: HttpRequest) -> HttpResponse:
    user = require(request.user, Right.DECIDE)
    form = FilterForm(user, request.GET)
    status = 200 if form.is_valid() else 400
    page = Paginator(queue_items(user, form.filters()), ROWS_A_PAGE).get_page(request.GET.get("page"))
    note_answers_listed(request, (item.pk for item in page if item.history))
    template = "moderation/entries.html" if "HX-Request" in request.headers else "moderation/queue.html"
    opinions = {
        "barred": barred_opinions(user).count(),
        "withdrawn": Paginator(withdrawn_lately(), MOST_WITHDRAWN).page(1),
    }
    return render(request, template, {"form": form, "page": page, **opinions}, status=status)


@login_required
@require_POST
def take_next(request: HttpRequest, passing: int | None = None) -> HttpResponse:
    """An item that this user left open is passed over from then on, or it would come straight back."""
    user = require(request.user, Right.DECIDE)
    form, query = FilterForm(user, request.GET), request.GET.copy()
    if not form.is_valid():
        return to_queue(query)
    query.pop("similar", None)
    query.setlist("passed", passed := _passed(query, passing))
    wanted = _wanted(user, form, passed)
    # What was handed to them, or left held by a browser that died, is theirs to finish first.
    held = wanted.filter(has_status(ItemStatus.IN_REVIEW), assignee=user).only("kind")
    own = next((item for item in held if not _barred(user, item)), None)
    if item := own or hand_next(user, _route(user, wanted)):
        return redirect(reverse("moderation-item", args=[item.pk], query=query))
    messages.info(request, "Nothing more here is free for you.")
    return to_queue(query)


def next_in_queue(user: User, query: QueryDict, after: ReviewItem) -> ReviewItem | None:
    """What `take_next` would give, unless someone else is quicker. It claims nothing."""
    form = FilterForm(user, query)
    if not form.is_valid():
        return None
    return likely_next(user, _route(user, _wanted(user, form, _passed(query, after.pk))), after)


def _barred(user: User, item: ReviewItem) -> bool:
    return item.kind == ItemKind.SECOND_OPINION and barred_opinions(user).filter(pk=item.pk).exists()


def _route(user: User, wanted: QuerySet[ReviewItem]) -> Route:
    free = claimable(user, wanted)
    return lambda after: [free]


def _passed(query: QueryDict, passing: int | None) -> list[str]:
    return [*keys_in(query.getlist("passed")), *([str(passing)] if passing else [])][-MOST_PASSED:]


def _wanted(user: User, form: FilterForm, passed: list[str]) -> QuerySet[ReviewItem]:
    return fitting(replace(form.filters(), statuses=(), assignee_id=None)).exclude(pk__in=passed)


def to_queue(query: QueryDict) -> HttpResponse:
    kept = {name: value for name, value in query.items() if name not in ("passed", "similar")}
    return redirect(reverse("moderation-queue", query=kept))
