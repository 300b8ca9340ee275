"""Joining drafts into one RFI, splitting it again, and proposing which to join."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from pipeline.model.phrases import listed
from pipeline.report.rfi_groups import Candidate, Group, propose_groups
from review.accounts.models import User
from review.errors import Invalid, WrongState
from review.projects.models import Project
from review.reports.models import StoredRfi
from review.rfis.arranging import follow_numbers, lock_log, record, unsent_drafts
from review.rfis.models import LoggedRfi
from review.rfis.wording import OWN_WORDS, carried, joined_words


def proposed_groups(log: Sequence[LoggedRfi]) -> list[Group[LoggedRfi]]:
    alone = [rfi for rfi in log if rfi.kind != "cleanup" and not rfi.is_joined and rfi.is_open_draft]
    return propose_groups(
        {rfi: Candidate(found, rfi.discipline) for rfi in alone if (found := rfi.items[0].finding)}
    )


@transaction.atomic
def join_rfis(*, project: Project, user: User, versions: Mapping[int, int]) -> LoggedRfi:
    """`versions` are by key. The oldest takes the others in, and keeps its number and its discipline."""
    lock_log(project, user)
    if len(versions) < 2:
        raise Invalid("Choose at least two drafts to join.")
    lead, *others = rows = unsent_drafts(project, versions, "joined")
    if lists := [row.rfi_id for row in rows if row.kind == "cleanup"]:
        raise WrongState(f"{lists[0]} is a clean-up list, so it cannot be joined.")
    before = joined_words(lead.asked) if lead.is_joined else None
    for row in rows:
        if not row.is_joined:
            first = row.items[0].first
            first.apart = {"rfi": row.pk} | {name: getattr(row, name) for name in OWN_WORDS}
            first.save(update_fields=["apart"])
    StoredRfi.objects.filter(logged__in=others).update(logged=lead)
    LoggedRfi.with_joined.filter(joined_into__in=others).update(joined_into=lead)
    for row in others:
        record(row, user, "rfi_joined", {"joined_into": lead}, lead.rfi_id)
    words = joined_words(LoggedRfi.objects.get(pk=lead.pk).asked)
    if before:
        words = carried(vars(lead), before, words)
    values = words | {"due_on": min(row.due_on for row in rows)}
    record(lead, user, "rfi_joined", values, listed([row.rfi_id for row in others]))
    follow_numbers(project, user)
    return LoggedRfi.objects.get(pk=lead.pk)


@transaction.atomic
def split_rfi(*, rfi: LoggedRfi, user: User, version: int) -> list[LoggedRfi]:
    """Each finding gets its own RFI back, with the number and the words that it had."""
    lock_log(rfi.project, user)
    [lead] = unsent_drafts(rfi.project, {rfi.pk: version}, "split")
    if not lead.is_joined:
        raise WrongState(f"{lead.rfi_id} was not joined, so it cannot be split.")
    rows = LoggedRfi.with_joined.in_bulk([item.first.apart["rfi"] for item in lead.items])
    for item in lead.items:
        own = item.first.apart
        row = rows[own["rfi"]]
        StoredRfi.objects.filter(pk__in=[entry.pk for entry in item.entries]).update(logged=row, apart=None)
        record(row, user, "rfi_split", {name: own[name] for name in OWN_WORDS} | {"joined_into": None})
    follow_numbers(rfi.project, user)
    return list(LoggedRfi.objects.filter(pk__in=rows))
