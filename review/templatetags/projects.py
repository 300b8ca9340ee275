"""A project's name on a page where it could be taken for another's."""

from django import template

from review.projects.models import Project
from review.projects.namesakes import namesake_labels

register = template.Library()
register.simple_tag(namesake_labels)


@register.filter
def among(project: Project, labels: dict[int, str]) -> str:
    return labels.get(project.pk, project.name)
