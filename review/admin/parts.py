"""What several admin pages share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest


def any_of(values: Iterable[str]) -> forms.MultipleChoiceField:
    choices = [(value, value.replace("_", " ")) for value in values]
    return forms.MultipleChoiceField(choices=choices, required=False, widget=forms.CheckboxSelectMultiple)


class VersionAdmin(admin.ModelAdmin[Any]):
    """Adding a version starts from the one in force, and replaces it. Old ones can only be read."""

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.created_by_id = request.user.pk
        obj.save()

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
