"""The queue page's filters. They travel in the address, to each item and back."""

from functools import partial
from typing import Any

from django import forms

from moderation.queue.listing import QueueFilters
from pipeline.model.trades import DIVISIONS, trade_name
from review.accounts.access import Right, users_who_can
from review.accounts.models import User
from review.items.models import ItemStatus, QueueReason
from review.projects.namesakes import project_choices

AGES = {60: "Over an hour", 1440: "Over a day", 10_080: "Over a week"}
ANY = ("", "Any")


class FilterForm(forms.Form):
    status = forms.ChoiceField(
        required=False,
        choices=[("", "Open"), *((code, name.capitalize()) for code, name in ItemStatus.choices)],
    )
    priority = forms.TypedChoiceField(
        required=False, coerce=int, choices=[ANY, *((number, number) for number in range(1, 6))]
    )
    reason = forms.ChoiceField(required=False, choices=[ANY, *QueueReason.choices])
    trade = forms.ChoiceField(
        required=False, choices=[ANY, *((each, trade_name(each)) for each in DIVISIONS)]
    )
    age = forms.TypedChoiceField(required=False, coerce=int, empty_value=None, choices=[ANY, *AGES.items()])

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        # Listed only when needed, since every decision in the queue passes through this form.
        for name, choices in (("project", _projects), ("assignee", _people)):
            self.fields[name] = forms.TypedChoiceField(
                required=False, coerce=int, empty_value=None, choices=partial(choices, user)
            )

    def filters(self) -> QueueFilters:
        """Call once it is validated. A wrong value filters nothing."""
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return QueueFilters(
            statuses=[given["status"]] if "status" in given else (),
            priorities=[given["priority"]] if "priority" in given else (),
            reasons=[given["reason"]] if "reason" in given else (),
            trade=given.get("trade", ""),
            min_age_minutes=given.get("age"),
            project_id=given.get("project"),
            assignee_id=given.get("assignee"),
        )


def _projects(user: User) -> list[tuple[int | str, str]]:
    return [ANY, *project_choices(user)]


def _people(user: User) -> list[tuple[int | str, str]]:
    others = users_who_can(Right.DECIDE).exclude(pk=user.pk).order_by("username")
    return [ANY, (user.pk, "Me"), *others.values_list("pk", "username")]
