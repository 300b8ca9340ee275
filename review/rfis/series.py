"""A project's series of RFI numbers, and the firm that heads them."""

import re
from collections.abc import Iterator
from typing import Any

from django.db import transaction

from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import Invalid
from review.jobs.models import JobEvent
from review.projects.files import record_use
from review.projects.models import Project
from review.rfis.models import LoggedRfi, RfiSeries
from review.storage.models import BlobUse

#: A number is also the name of a file.
PREFIX = re.compile(r"(\w[\w .-]*)?")
NUMBER = re.compile(r"\w([\w .-]{0,28}\w)?")
MAX_NUMBER = 999_999
MAX_DAYS = 365
SENDER = ("firm", "contact", "email", "phone", "address", "logo")


def series_of(project: Project) -> RfiSeries:
    """Unsaved, until something is set or numbered."""
    return RfiSeries.objects.filter(project=project).first() or RfiSeries(
        project=project, **_usual_sender(project)
    )


def lock_series(project: Project) -> RfiSeries:
    series, created = RfiSeries.objects.get_or_create(project=project, defaults=_usual_sender(project))
    if created and series.logo:
        record_use(BlobUse(blob_id=series.logo, project=project))
    return RfiSeries.objects.select_for_update().get(project=project)


def take_numbers(series: RfiSeries) -> Iterator[str]:
    """Call with the series locked, and save it afterwards. Numbers that were given are passed over."""
    taken = holders(series.project)
    while True:
        rfi_id = _spelled(series)
        series.next_number += 1
        if rfi_id.casefold() not in taken:
            yield rfi_id


@transaction.atomic
def set_series(*, project: Project, user: User, **values: Any) -> RfiSeries:
    """`values` are any of SENDER, `prefix`, `next_number` and `days_to_answer`. It renumbers nothing."""
    require(user, Right.WRITE_RFIS)
    series = lock_series(project)
    changes = {
        name: {"from": getattr(series, name), "to": value}
        for name, value in values.items()
        if value != getattr(series, name)
    }
    for name, value in values.items():
        setattr(series, name, value)
    if not PREFIX.fullmatch(series.prefix):
        raise Invalid("A prefix starts with a letter or a digit, and may also hold spaces, dots and hyphens.")
    if changes.keys() & {"prefix", "next_number"} and _spelled(series).casefold() in holders(project):
        raise Invalid(f"{_spelled(series)} has been given already. Choose a number that is free.")
    series.save()
    # The trail is kept by job, so a project with no job has none yet.
    if changes and (job := project.jobs.first()):
        JobEvent.objects.create(job=job, kind="rfi_series_set", actor=user, detail={"changes": changes})
    return series


def _usual_sender(project: Project) -> dict[str, Any]:
    """A person names their firm once, and their later projects start with it."""
    named = RfiSeries.objects.filter(project__created_by=project.created_by_id).exclude(firm="")
    return named.order_by("-pk").values(*SENDER).first() or {}


def _spelled(series: RfiSeries) -> str:
    return f"{series.prefix}{series.next_number:03}"


def holders(project: Project) -> dict[str, int]:
    """Each number that was ever given, in lower case, with the key of the RFI that has or had it."""
    rows = LoggedRfi.with_joined.filter(project=project).values_list("pk", "rfi_id", "former_ids")
    return {number.casefold(): key for key, now, former in rows for number in (now, *former)}
