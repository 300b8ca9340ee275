"""The review policy."""

from typing import Any, get_args

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from pipeline.finding import SEVERITIES, Stage
from review.admin.parts import VersionAdmin, any_of
from review.gate.decide import CORRECTABLE_CATEGORIES
from review.gate.policy import Policy, current_policy


class PolicyForm(forms.ModelForm[Policy]):
    blocking_severities = any_of(SEVERITIES)
    blocking_stages = any_of(get_args(Stage))
    sensitive_categories = any_of(CORRECTABLE_CATEGORIES)


@admin.register(Policy)
class PolicyAdmin(VersionAdmin):
    form = PolicyForm
    list_display = ("__str__", "blocking_severities", "audit_sample", "created_by", "created_at")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return current_policy().rules.model_dump(mode="json")
