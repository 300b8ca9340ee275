"""Users and their API tokens."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from review.accounts.tokens import revoke_tokens
from review.accounts.users import match_admin_flags
from review.models import ApiToken, User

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
