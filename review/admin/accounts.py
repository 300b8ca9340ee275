"""Users and their API tokens."""

from typing import Any

import axes.admin  # noqa: F401 (registers what is unregistered below)
from axes.models import AccessFailureLog, AccessLog
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from review.accounts.models import ApiToken, User
from review.accounts.roles import Role
from review.accounts.tokens import MADE_ALREADY, TokenForm, revoke_tokens, save_with_secret
from review.accounts.users import LAST_ADMIN, are_last_admins, match_admin_flags

ROLES_HINT = (
    "A submitter uploads, and reads their own projects. A moderator also decides, on any job, and a senior "
    "one also overrides. An engineer reads stats, and no drawings. An admin does everything."
)
FROM_PROVIDER = ("groups", "email", "sso_issuer", "sso_subject")

# The groups are the roles, whose names the access checks depend on.
admin.site.unregister(Group)
# Neither log is kept, so these lists would always be empty.
admin.site.unregister([AccessFailureLog, AccessLog])


class RolesForm(UserChangeForm[User]):
    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        demoted = "groups" in given and not given["groups"].filter(name=Role.ADMIN)
        if (demoted or not given.get("is_active")) and are_last_admins([self.instance]):
            self.add_error(None, LAST_ADMIN)
        return super().clean() or given


class NewUserForm(AdminUserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Someone with no role can sign in, and do nothing.
        self.fields["groups"].required = True
        self.fields["groups"].initial = Group.objects.filter(name=Role.SUBMITTER)


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("usable_password") == "false" and are_last_admins([self.user]):
            raise ValidationError({"usable_password": LAST_ADMIN})
        return super().clean()


@admin.register(User)
class RoleUserAdmin(UserAdmin[User]):
    form = RolesForm
    add_form = NewUserForm
    change_password_form = PasswordForm
    add_fieldsets = (
        (None, {"fields": ("username", "email", "groups", "usable_password", "password1", "password2")}),
    )
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "last_name", "email")}),
        ("Roles", {"fields": ("is_active", "groups")}),
    )
    list_display = ("username", "email", "roles", "is_active")
    list_filter = ("groups", "is_active")
    filter_horizontal = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    @admin.display(description="Roles")
    def roles(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return db_field.formfield(label="Roles", help_text=ROLES_HINT, widget=CheckboxSelectMultiple)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and obj.sso_subject:
            return [
                (None, {"fields": ("username", "first_name", "last_name", "is_active")}),
                ("Set by the single sign-on provider", {"fields": FROM_PROVIDER}),
            ]
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return FROM_PROVIDER if obj and obj.sso_subject else ()

    @transaction.atomic
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django gives a bulk deletion no transaction in which to hold the admins' lock."""
        return super().changelist_view(request, extra_context)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, lacking, [LAST_ADMIN] if are_last_admins(objs) else protected

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "groups" in form.changed_data:
            match_admin_flags(form.instance)


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    list_display = ("prefix", "user", "name", "created_at", "revoked_at")
    list_filter = (("revoked_at", admin.EmptyFieldListFilter),)
    search_fields = ("prefix", "name", "user__username")
    form = TokenForm
    fields = ("user", "name", "once")
    actions = ("revoke",)

    def get_readonly_fields(self, request: HttpRequest, obj: ApiToken | None = None) -> tuple[str, ...]:
        return ("user",) if obj else ()

    def save_model(self, request: HttpRequest, obj: ApiToken, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=["name"])
        else:
            obj.form_id = form.cleaned_data["once"]
            save_with_secret(obj)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        try:
            return super().add_view(request, form_url, extra_context)
        except IntegrityError:
            self.message_user(request, MADE_ALREADY)
            return redirect("admin:review_apitoken_changelist")

    def response_add(
        self, request: HttpRequest, obj: ApiToken, post_url_continue: Any = None
    ) -> HttpResponse:
        # Not as a message, which would put the token in a cookie.
        context = {"title": f"A new API token for {obj.user}", "token": obj.secret}
        return render(request, "admin/token_made.html", self.admin_site.each_context(request) | context)

    @admin.action(description="Revoke selected tokens")
    def revoke(self, request: HttpRequest, tokens: QuerySet[ApiToken]) -> None:
        self.message_user(request, f"Tokens revoked: {revoke_tokens(tokens)}.")
