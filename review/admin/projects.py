"""A project's members, stated facts and checks."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from pipeline.checks.catalogue import CHECKS
from pipeline.report.wording import CHECK_NAMES, worded
from review.admin.parts import ReadOnlyAdmin
from review.projects.facts import FactsForm, as_typed, stated_in
from review.projects.models import Project, ProjectDeletion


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
    # One at a time, each by its typed name.
    actions = None
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    fieldsets = (
        (None, {"fields": ("name", "created_by", "members", "forbid_models")}),
        ("Facts that override the drawings", {"fields": tuple(FactsForm.base_fields)}),
        ("For its next jobs", {"fields": ("skipped_checks",)}),
    )

    @admin.display(description="Models", ordering="forbid_models")
    def use_of_models(self, project: Project) -> str:
        return "Forbidden" if project.forbid_models else "Allowed"

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        # Django's own page would list every row, and refuse because of the audit trail.
        if project := self.get_object(request, object_id):
            return redirect("project-delete", project.pk)
        raise Http404


@admin.register(ProjectDeletion)
class ProjectDeletionAdmin(ReadOnlyAdmin):
    list_display = ("number", "deleted_by", "deleted_at")
