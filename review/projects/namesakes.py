"""Telling projects of one name apart. No user has made two of one name, so who made it is enough."""

from django.db.models import Count
from django.db.models.functions import Lower

from review.accounts.access import Caller
from review.projects.access import visible_projects


def namesake_labels(user: Caller) -> dict[int, str]:
    """By id, for each project that shares its name. One that the user cannot see is no namesake to them."""
    projects = visible_projects(user).annotate(folded=Lower("name")).order_by()
    shared = projects.values("folded").annotate(count=Count("pk")).filter(count__gt=1).values("folded")
    rows = projects.filter(folded__in=shared).values_list("pk", "name", "created_by__username")
    return {pk: f"{name} (made by {maker})" for pk, name, maker in rows}


def project_choices(user: Caller) -> list[tuple[int, str]]:
    labels = namesake_labels(user)
    return [(pk, labels.get(pk, name)) for pk, name in visible_projects(user).values_list("pk", "name")]
