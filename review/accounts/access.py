"""Who may do what. Pages, routes and services all ask here."""

from enum import Enum

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from pipeline.model.report import Report
from pipeline.report.redaction import without_comments
from review.accounts.models import Role, User

Caller = User | AnonymousUser


class Right(Enum):
    """The value completes "Your role may not ..."."""

    READ = "read jobs"
    SUBMIT = "submit jobs"
    READ_ALL = "read other people's jobs"
    DECIDE = "decide or finalize"
    WRITE_RFIS = "edit, send or number RFIs"
    OVERRIDE = "change someone else's decision"
    TAKE_ESCALATED = "take an escalated item"
    REASSIGN = "reassign items"
    DELETE_PROJECTS = "delete projects"
    READ_STATS = "read stats"
    READ_LABELS = "read labels or metrics"


_SUBMITTER = {Right.READ, Right.SUBMIT}
_MODERATOR = _SUBMITTER | {Right.READ_ALL, Right.DECIDE, Right.WRITE_RFIS, Right.READ_STATS}
RIGHTS: dict[str, set[Right]] = {
    Role.SUBMITTER: _SUBMITTER,
    Role.MODERATOR: _MODERATOR,
    Role.SENIOR_MODERATOR: _MODERATOR | {Right.OVERRIDE, Right.TAKE_ESCALATED, Right.REASSIGN},
    Role.ENGINEER: {Right.READ_STATS, Right.READ_LABELS},
    Role.ADMIN: set(Right),
}


def can(user: Caller, right: Right) -> bool:
    if not (isinstance(user, User) and user.is_active):
        return False
    # A page asks many times. Each request loads its own user, so a changed role holds from the next one.
    return user.is_superuser or any(right in RIGHTS.get(role, ()) for role in user.known_roles)


def require(user: Caller, right: Right) -> User:
    if not (isinstance(user, User) and can(user, right)):
        raise PermissionDenied(f"Your role may not {right.value}.")
    return user


def reads_comments(user: Caller) -> bool:
    """Comments and clarifications are what reviewers write for each other."""
    return can(user, Right.DECIDE)


def report_for(user: Caller, report: Report) -> Report:
    return report if reads_comments(user) else without_comments(report)


def users_who_can(right: Right) -> QuerySet[User]:
    roles = [role for role, rights in RIGHTS.items() if right in rights]
    return User.objects.filter(Q(groups__name__in=roles) | Q(is_superuser=True), is_active=True).distinct()
