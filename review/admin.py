"""Django admin: users, tokens, projects and the review policy."""

from typing import Any, get_args

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from pipeline.finding import SEVERITIES, Stage
from review.accounts.tokens import revoke_tokens
from review.accounts.users import match_admin_flags
from review.gate.decide import CORRECTABLE_CATEGORIES
from review.gate.policy import current_policy
from review.models import ApiToken, Policy, Project, User

admin.site.site_header = admin.site.site_title = "Conflict Checker admin"
# The groups are the roles, whose names the access checks depend on.
admin.site.unregister(Group)


@admin.register(User)
class RoleUserAdmin(UserAdmin[User]):
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "last_name", "email")}),
        ("Roles", {"fields": ("is_active", "groups")}),
    )
    list_filter = ("groups", "is_active")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "groups" in form.changed_data:
            match_admin_flags(form.instance)


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    list_display = readonly_fields = ("prefix", "user", "created_at", "revoked_at")
    actions = ("revoke",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Revoke selected tokens")
    def revoke(self, request: HttpRequest, tokens: QuerySet[ApiToken]) -> None:
        self.message_user(request, f"Tokens revoked: {revoke_tokens(tokens)}.")


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin[Project]):
    list_display = ("name", "created_by", "created_at")
    search_fields = ("name",)
    filter_horizontal = ("members",)

    def has_delete_permission(self, request: HttpRequest, obj: Project | None = None) -> bool:
        # Deleting rows here would leave the project's drawings in storage.
        return False


def _any_of(values: tuple[str, ...]) -> forms.MultipleChoiceField:
    choices = [(value, value.replace("_", " ")) for value in values]
    return forms.MultipleChoiceField(choices=choices, required=False, widget=forms.CheckboxSelectMultiple)


class PolicyForm(forms.ModelForm[Policy]):
    blocking_severities = _any_of(SEVERITIES)
    blocking_stages = _any_of(get_args(Stage))
    sensitive_categories = _any_of(CORRECTABLE_CATEGORIES)


@admin.register(Policy)
class PolicyAdmin(admin.ModelAdmin[Policy]):
    """Adding a policy starts from the one in force, and replaces it. Old ones can only be read."""

    form = PolicyForm
    list_display = ("__str__", "blocking_severities", "audit_sample", "created_by", "created_at")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return current_policy().rules.model_dump(mode="json")

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        obj.created_by_id = request.user.pk
        obj.save()

    def has_change_permission(self, request: HttpRequest, obj: Policy | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Policy | None = None) -> bool:
        return False
