"""Giving other numbers to drafts that were never sent. A number that one has had goes to no other RFI."""

from django.db import transaction

from review.accounts.models import User
from review.errors import Invalid
from review.projects.models import Project
from review.rfis.arranging import follow_numbers, lock_log, record, unsent_drafts
from review.rfis.models import LoggedRfi
from review.rfis.series import NUMBER, holders, take_numbers


@transaction.atomic
def renumber_rfi(*, rfi: LoggedRfi, user: User, version: int, rfi_id: str = "") -> LoggedRfi:
    """With no `rfi_id`, it takes the series' next."""
    series = lock_log(rfi.project, user)
    [row] = unsent_drafts(rfi.project, {rfi.pk: version}, "renumbered")
    if not (rfi_id := rfi_id.strip()):
        rfi_id = next(take_numbers(series))
        series.save(update_fields=["next_number"])
    elif not NUMBER.fullmatch(rfi_id):
        raise Invalid(
            "A number has up to 30 letters, digits, spaces, dots and hyphens, and starts and ends with "
            "a letter or a digit."
        )
    elif holders(rfi.project).get(rfi_id.casefold(), row.pk) != row.pk:
        raise Invalid(f"{rfi_id} is, or once was, another RFI's number. Choose one that is free.")
    if rfi_id != row.rfi_id:
        _renumber(row, user, rfi_id)
        follow_numbers(rfi.project, user)
    return LoggedRfi.objects.get(pk=row.pk)


@transaction.atomic
def renumber_drafts(*, project: Project, user: User) -> list[LoggedRfi]:
    """All of them, in the log's order, from the series' next number on."""
    series = lock_log(project, user)
    locked = project.rfis.filter(sent_on=None).select_for_update(no_key=True)
    rows = [row for row in locked.prefetch_related("entries", "transmittals") if row.is_open_draft]
    for row, rfi_id in zip(rows, take_numbers(series), strict=False):
        _renumber(row, user, rfi_id)
    series.save(update_fields=["next_number"])
    follow_numbers(project, user)
    return rows


def _renumber(row: LoggedRfi, user: User, rfi_id: str) -> None:
    former = [number for number in (*row.former_ids, row.rfi_id) if number != rfi_id]
    record(row, user, "rfi_renumbered", {"rfi_id": rfi_id, "former_ids": former})
