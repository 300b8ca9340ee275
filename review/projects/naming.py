"""Finding a project by the name that a person typed."""

from django.db import transaction

from review.accounts.access import Right, require, visible_projects
from review.accounts.models import User
from review.projects.models import Project


@transaction.atomic
def project_named(*, user: User, name: str) -> Project:
    """The user's own project of that name, else one that they can see, else a new one."""
    require(user, Right.SUBMIT)
    name = " ".join(name.split())
    project = find_project(user=user, name=name)
    if project is None:
        project, _ = Project.objects.get_or_create(created_by=user, name=name)
        project.members.add(user)
    return project


def find_project(*, user: User, name: str) -> Project | None:
    named = visible_projects(user).filter(name__iexact=" ".join(name.split()))
    return named.filter(members=user).first() or named.first()
