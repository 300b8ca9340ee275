"""The one page on which an item is decided, whether it was reached from its job or from the shared queue."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods, require_safe

from moderation.flags.answers import answers_on
from moderation.pages.audit_trail import audit_trail
from moderation.pages.claims import ReassignForm
from moderation.pages.decision_form import DecisionForm
from moderation.pages.difference import difference
from moderation.pages.navigation import job_route, neighbours, stays_on_screen, to_next_in_job
from moderation.pages.obstacles import expect_warned, missed_decision, obstacle, publishes
from moderation.pages.queue import next_in_queue, take_next, to_queue
from moderation.pages.quoted_sheets import sheets_shown
from moderation.pages.similar import similar_findings
from moderation.queue.answer_views import shows_only
from moderation.queue.claims import release
from moderation.queue.handing import likely_next
from moderation.queue.listing import get_item
from moderation.queue.order import decide_together
from moderation.queue.seniors import escalate
from pipeline.model.phrases import counted
from pipeline.report.wording import MISS_STATES
from review.accounts.access import Right, can, require, users_who_can
from review.accounts.models import User
from review.decisions.undo import last_decision
from review.errors import Refused, WrongState
from review.items.listing import review_progress, undecided_blocking, with_history
from review.items.models import OPEN, ItemKind, ReviewItem
from review.jobs.access import get_job
from review.precedents.matching import matches
from review.precedents.outcomes import what_came_of
from review.sheets.pages import job_sheets

#: The buttons that leave an item undecided.
HANDOVERS = ("skip", "release", "escalate")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@stays_on_screen
def from_job(request: HttpRequest, job_id: int, item_id: int) -> HttpResponse:
    return _answer(request, _item_of_job(request, job_id, item_id), shared=False)


@login_required
@require_safe
def evidence(request: HttpRequest, job_id: int, item_id: int) -> HttpResponse:
    """The screen's left half, to load ahead. It shows no answer, and takes no message meant for a page."""
    item = _item_of_job(request, job_id, item_id)
    return render(request, "moderation/review/evidence.html", {"job": item.job, "shown": sheets_shown(item)})


def _item_of_job(request: HttpRequest, job_id: int, item_id: int) -> ReviewItem:
    items = get_job(request.user, job_id).items.all()
    if not can(request.user, Right.DECIDE):
        items = items.exclude(kind=ItemKind.SECOND_OPINION)
    return get_object_or_404(with_history(items), pk=item_id)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@stays_on_screen
def from_queue(request: HttpRequest, item_id: int) -> HttpResponse:
    return _answer(request, get_item(request.user, item_id), shared=True)


def _answer(request: HttpRequest, item: ReviewItem, *, shared: bool) -> HttpResponse:
    if request.method != "POST":
        return _page(request, DecisionForm(item), shared)
    user = require(request.user, Right.DECIDE)
    form = DecisionForm(item, request.POST)
    handover = request.POST.get("handover")
    form.fields["decision"].required = handover not in HANDOVERS
    try:
        if handover in HANDOVERS:
            _hand_over(request, item, user)
            item.refresh_from_db()
        elif form.is_valid():
            item = _decide(request, form, user, shared)
        else:
            return _page(request, form, shared, 400)
    except (Refused, PermissionDenied) as refusal:
        # The page comes back, with all that was typed and the item as it now stands.
        form.item = get_item(user, item.pk)
        if not obstacle(form.item, user):
            form.add_error(None, str(refusal))
        return _page(request, form, shared, refusal.status if isinstance(refusal, Refused) else 403)
    if handover == "release":
        return to_queue(request.GET) if shared else redirect("job-review", item.job_id)
    if not shared:
        return to_next_in_job(item.job, user, item)
    return take_next(request, passing=item.pk if item.status in OPEN else None)


def _hand_over(request: HttpRequest, item: ReviewItem, user: User) -> None:
    if request.POST["handover"] == "escalate":
        escalate(user=user, item=item, notes=request.POST.get("comment", ""))
        messages.success(request, f"Escalated: {item.payload.title}")
    else:
        # Not holding it is what was asked for.
        with suppress(WrongState):
            release(user=user, item=item)


def _decide(request: HttpRequest, form: DecisionForm, user: User, shared: bool) -> ReviewItem:
    """Returns the item as it then stands."""
    item, job = form.item, form.item.job
    if missed := missed_decision(item, user, request.POST):
        raise WrongState(f"Not saved: {missed.reviewer} answered first. Read that below, then decide again.")
    expect_warned(item, request.POST)
    also = request.POST.getlist("also")
    decision, *others = decide_together(user=user, item=item, given=form.as_input(), also=also)
    outcomes = {"unreviewed": "Left open with a question", "unsure": "Marked unsure"}
    if item.kind == ItemKind.MISSING_FINDING:
        outcomes |= MISS_STATES
    outcome = outcomes.get(decision.review_state, decision.review_state.capitalize())
    if others:
        outcome += f", with {counted(len(others), 'similar finding')}"
    messages.success(request, f"{outcome}: {decision.item.payload.title}")
    if item.kind == ItemKind.SECOND_OPINION:
        messages.info(request, what_came_of(decision))
    if shared and item.blocking and job.in_review and not undecided_blocking(job).exists():
        words = 'Nothing blocks {} now. <a href="{}">Go to finalizing</a>.'
        messages.info(request, format_html(words, job.name, reverse("job-review", args=[job.pk])))
    return decision.item


def _page(request: HttpRequest, form: DecisionForm, shared: bool, status: int = 200) -> HttpResponse:
    item, user = form.item, require(request.user, Right.READ)
    in_a_team = users_who_can(Right.DECIDE).exclude(pk=user.pk).exists()
    moderating, earlier = can(user, Right.DECIDE), matches([item])
    context = {
        "job": item.job,
        "item": item,
        "subject": item.payload,
        "shown": sheets_shown(item),
        # The template calls it, and only for a finding that was challenged.
        "sheet_urls": lambda: {ref: sheet.url for ref, sheet in job_sheets(item.job).items()},
        "earlier": next(iter(earlier), None),
        "difference": difference(item),
        "form": form,
        "shared": shared,
        "in_a_team": in_a_team,
        "obstacle": obstacle(item, user),
        "moderating": moderating,
        "publishes": moderating and publishes(item),
        "workable": moderating and item.status in OPEN,
        "review": review_progress(item.job),
        **({} if shared else neighbours(item)),
    }
    if moderating:
        entries = audit_trail(item, in_a_team=in_a_team)
        context |= {
            "audit_trail": entries,
            **similar_findings(request, item, user),
            "upcoming": next_in_queue(user, request.GET, item)
            if shared
            else likely_next(user, job_route(item.job, user), item),
            "undoable": last_decision(user, None if shared else item.job),
            "escalation": next((entry.event for entry in entries if entry.event.kind == "escalated"), None),
            "flags": answers_on(item),
            "reassign_form": ReassignForm.offered_for(item) if can(user, Right.REASSIGN) else None,
        }
    return shows_only(render(request, "moderation/review/item.html", context, status=status), earlier)
