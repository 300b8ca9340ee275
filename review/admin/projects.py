"""A project's members, stated facts and checks."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from pipeline.checks.catalogue import CHECKS
from pipeline.report.wording import CHECK_NAMES, worded
from review.projects.facts import FactsForm, as_typed, stated_in
from review.projects.models import Project


class ProjectForm(FactsForm, forms.ModelForm[Project]):
    skipped_checks = forms.MultipleChoiceField(
        label="Checks switched off",
        choices=[(check.id, worded(CHECK_NAMES, check.id)) for check in CHECKS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**self.initial, **as_typed(self.instance.stated)}

    def save(self, commit: bool = True) -> Project:
        self.instance.stated_json = stated_in(self.cleaned_data).model_dump(exclude_defaults=True)
        return super().save(commit)


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin[Project]):
    form = ProjectForm
    list_display = ("name", "created_by", "created_at", "use_of_models")
    search_fields = ("name",)
    filter_horizontal = ("members",)
    fieldsets = (
        (None, {"fields": ("name", "created_by", "members", "forbid_models")}),
        ("Facts that override the drawings", {"fields": tuple(FactsForm.base_fields)}),
        ("For its next jobs", {"fields": ("skipped_checks",)}),
    )

    @admin.display(description="Models", ordering="forbid_models")
    def use_of_models(self, project: Project) -> str:
        return "Forbidden" if project.forbid_models else "Allowed"

    def has_delete_permission(self, request: HttpRequest, obj: Project | None = None) -> bool:
        # Deleting rows here would leave the project's drawings in storage.
        return False
