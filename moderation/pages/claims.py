"""What an open item page asks of the server: to hold the item, to let go, and to hand it to someone."""

from contextlib import suppress
from datetime import timedelta
from typing import Self, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from moderation.pages.obstacles import missed_decision, obstacle
from moderation.pages.queue import to_queue
from moderation.queue import claims, seniors
from moderation.queue.answer_views import shows_only
from moderation.queue.listing import get_item
from review.accounts.access import Right, require, users_who_can
from review.accounts.models import User
from review.errors import Refused, WrongState
from review.items.models import ReviewItem
from review.precedents.matching import matches

#: A claim this young is not renewed. The screen asks as soon as it shows the item that it was handed.
JUST_TAKEN = timedelta(seconds=10)


class ReassignForm(forms.Form):
    to = forms.ModelChoiceField(
        label="Reassign to",
        queryset=users_who_can(Right.DECIDE).order_by("username"),
        empty_label="Choose a moderator",
    )

    @classmethod
    def offered_for(cls, item: ReviewItem) -> Self:
        """It lists only those who may take the item."""
        form = cls()
        choice = cast("forms.ModelChoiceField[User]", form.fields["to"])
        choice.queryset = seniors.possible_holders(item).order_by("username")
        return form


@login_required
@require_POST
def hold(request: HttpRequest, item_id: int) -> HttpResponse:
    """Claims or renews, and answers with the page's notice. A 409 disables the page's form."""
    user = require(request.user, Right.DECIDE)
    item = get_item(user, item_id)
    if not (item.holder == user and (item.time_in_review or JUST_TAKEN) < JUST_TAKEN):
        # The item as it then stands says why not, with the name of whoever won.
        with suppress(WrongState, PermissionDenied):
            claims.claim(user=user, item=item)
        item = get_item(user, item_id)
    missed = missed_decision(item, user, request.POST)
    context = {"item": item, "obstacle": obstacle(item, user), "missed": missed}
    status = 409 if context["obstacle"] else 200
    notice = render(request, "moderation/review/obstacle.html", context, status=status)
    return shows_only(notice, matches([item]) if missed else [])


@login_required
@require_POST
def leave(request: HttpRequest, item_id: int) -> HttpResponse:
    user = require(request.user, Right.DECIDE)
    claims.walk_away(user=user, among=ReviewItem.objects.filter(pk=get_item(user, item_id).pk))
    return HttpResponse(status=204)


@login_required
@require_POST
def reassign(request: HttpRequest, item_id: int) -> HttpResponse:
    user = require(request.user, Right.REASSIGN)
    item, form = get_item(user, item_id), ReassignForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Not reassigned. Choose a moderator.")
        return to_queue(request.GET)
    try:
        seniors.reassign(user=user, item=item, to=form.cleaned_data["to"])
    except Refused as refusal:
        messages.error(request, f"Not reassigned. {refusal}")
    else:
        messages.success(request, f"Reassigned to {form.cleaned_data['to']}: {item.payload.title}")
    return to_queue(request.GET)
