"""What joining, splitting and renumbering share: their locks, and bringing the reports into line."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from pipeline.report.redaction import FOLLOW_UP
from pipeline.report.renumber import renumbered
from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import Invalid, WrongState
from review.jobs.files import keep_bytes
from review.jobs.models import JobEvent, JobStatus
from review.projects.models import Project
from review.reports.current import current_report
from review.reports.models import StoredRfi
from review.rfis.editing import StaleRfi
from review.rfis.models import LoggedRfi, RfiSeries
from review.rfis.series import lock_series


def lock_log(project: Project, user: User) -> RfiSeries:
    """Its jobs and then its series, in the order that publishing takes them."""
    require(user, Right.WRITE_RFIS)
    list(project.jobs.select_for_update(no_key=True).order_by("pk").only("pk"))
    return lock_series(project)


def unsent_drafts(project: Project, versions: Mapping[int, int], done: str) -> list[LoggedRfi]:
    """Locked, and oldest first. `versions` are by key, and `done` is what is to be done: "joined"."""
    rows = list(LoggedRfi.with_joined.filter(project=project, pk__in=versions).select_for_update(no_key=True))
    if len(rows) < len(versions):
        raise Invalid("Each RFI must be in this project's log.")
    for row in rows:
        if row.joined_into_id:
            raise StaleRfi(row)
        if row.may_be_out:
            out = "has been" if row.sent_on else "is being" if row.being_sent else "may have been"
            raise WrongState(f"{row.rfi_id} {out} sent, so it cannot be {done}.")
        if not row.is_open_draft:
            raise WrongState(
                f"{row.rfi_id} is {'closed' if row.asked else 'withdrawn'}, so it cannot be {done}."
            )
        if row.version != versions[row.pk]:
            raise StaleRfi(row)
    return rows


def record(row: LoggedRfi, user: User, kind: str, values: Mapping[str, Any], note: str = "") -> None:
    """Saves the values as the row's next version, with a line in its history."""
    changes = {
        name: {"from": getattr(row, name), "to": value}
        for name, value in values.items()
        if name in ("rfi_id", "subject", "question") and value != getattr(row, name)
    }
    for name, value in values.items():
        setattr(row, name, value)
    row.version += 1
    row.save(update_fields=[*values, "version"])
    detail = {"rfi": row.pk, "changes": changes, "note": note}
    JobEvent.objects.create(job_id=row.job_id, kind=kind, actor=user, detail=detail)


def follow_numbers(project: Project, user: User) -> None:
    """Each job with an entry whose RFI now has another number gets a new version of its report."""
    entries = StoredRfi.objects.filter(job__project=project).select_related("logged", "job")
    moved = defaultdict(list)
    for entry in entries:
        if entry.rfi.rfi_id != entry.logged.rfi_id:
            moved[entry.job].append(entry)
    cited = {entry.rfi.rfi_id: entry.logged.rfi_id for these in moved.values() for entry in these}
    for job, these in moved.items():
        if job.status != JobStatus.DONE:
            raise WrongState(
                f"Job {job.pk} is being checked again, so its RFIs keep their numbers until it is done."
            )
        for entry in these:
            entry.rfi = entry.rfi.model_copy(update={"rfi_id": entry.logged.rfi_id})
            entry.document = entry.rfi.model_dump_json()
        StoredRfi.objects.bulk_update(these, ["document"])
        numbers = {(entry.rfi.issue_id, entry.rfi.issued_in): entry.rfi.rfi_id for entry in these}
        report = renumbered(current_report(job), numbers)
        stored = keep_bytes(job, report.model_dump_json(indent=2).encode())
        job.versions.create(number=report.version, document=stored)
        JobEvent.objects.create(job=job, kind="republished", actor=user, detail={"version": report.version})
    # A number that is still in the log still means what it meant.
    for number in project.rfis.values_list("rfi_id", flat=True):
        cited.pop(number, None)
    for entry in entries:
        if cited and FOLLOW_UP in entry.rfi.background and not entry.logged.may_be_out:
            _cite(entry, cited)


def _cite(entry: StoredRfi, numbers: Mapping[str, str]) -> None:
    """A draft that is headed "Further to" names the earlier RFI by its new number."""
    old = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, numbers))})(?!\w)")

    def cited(words: Mapping[str, Any]) -> dict[str, str]:
        return {name: old.sub(lambda n: numbers[n[0]], words[name]) for name in ("subject", "background")}

    entry.document = entry.rfi.model_copy(update=cited(dict(entry.rfi))).model_dump_json()
    entry.apart = entry.apart and entry.apart | cited(entry.apart)
    entry.save(update_fields=["document", "apart"])
    LoggedRfi.objects.filter(pk=entry.logged_id).update(**cited(vars(entry.logged)))
