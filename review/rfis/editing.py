"""Changing an RFI's words or its status. Each change names the version that it was made from."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from pipeline.report.redaction import unclarified
from review.accounts.access import Caller, Right, reads_comments, require
from review.accounts.models import User
from review.errors import Invalid, WrongState
from review.jobs.models import JobEvent
from review.rfis.directory import Directory
from review.rfis.history import history_of
from review.rfis.models import LoggedRfi, Stage
from review.rfis.post_models import Way
from review.rfis.series import series_of
from review.rfis.transmittals import keep_copy

EDITABLE = (
    "subject",
    "references",
    "specification",
    "background",
    "question",
    "proposed_answer",
    "discipline",
    "cost_impact",
    "schedule_impact",
    "due_on",
)


class StaleRfi(WrongState):
    def __init__(self, rfi: LoggedRfi) -> None:
        super().__init__(f"{rfi.rfi_id} has changed since you read it, so nothing was saved.")


@transaction.atomic
def edit_rfi(*, rfi: LoggedRfi, user: User, version: int, reason: str = "", **values: Any) -> LoggedRfi:
    """`values` are any of EDITABLE. Once it has been sent, an edit needs a reason and makes a revision."""
    rfi = current_rfi(rfi, user, version)
    if rfi.status not in (Stage.DRAFT, Stage.SENT):
        raise WrongState(f"{rfi.rfi_id} is {rfi.status}, so its wording stands.")
    given = {name: _tidy(values[name]) for name in EDITABLE if name in values}
    changed = {name: value for name, value in given.items() if value != _tidy(getattr(rfi, name))}
    if "" in (changed.get("subject"), changed.get("question")):
        raise Invalid("An RFI needs a subject and a question.")
    if "due_on" in changed and changed["due_on"] < timezone.localdate():
        raise Invalid(f"The due date, {changed['due_on']:%d %b %Y}, is in the past. Choose today or later.")
    if not changed:
        return rfi
    if rfi.status == Stage.DRAFT:
        return write_change(rfi, user, "rfi_edited", changed)
    if not (reason := _tidy(reason)):
        raise Invalid(f"{rfi.rfi_id} has been sent. Give a reason, which is printed on the revision.")
    changed |= {"revision": rfi.revision + 1, "revision_note": reason}
    rfi = write_change(rfi, user, "rfi_revised", changed)
    keep_copy(rfi, user, Way.REVISED)
    return rfi


@transaction.atomic
def set_status(*, rfi: LoggedRfi, user: User, version: int, status: str, answer: str = "") -> LoggedRfi:
    rfi = current_rfi(rfi, user, version)
    if status not in next_statuses(rfi):
        raise WrongState(f"{rfi.rfi_id} is {rfi.status}, so it cannot be marked {status}.")
    answering = status == Stage.ANSWERED and rfi.status != Stage.CLOSED
    if answering != bool(answer := _tidy(answer)):
        raise Invalid("Give the answer." if answering else "An answer goes only with marking it answered.")
    if rfi.status == Stage.CLOSED:
        return write_change(rfi, user, "rfi_reopened", {"status": status})
    values: dict[str, Any] = {"status": status}
    if status == Stage.SENT:
        values |= sending_values(rfi)
    if answering:
        values |= {"answer": answer, "answered_on": rfi.answered_on or timezone.localdate()}
    rfi = write_change(rfi, user, f"rfi_{status}", values)
    if status == Stage.SENT:
        keep_copy(rfi, user, Way.MARKED)
    return rfi


@transaction.atomic
def save_page(
    *,
    rfi: LoggedRfi,
    user: User,
    version: int,
    edits: Mapping[str, Any],
    reason: str = "",
    status: str = "",
    answer: str = "",
) -> LoggedRfi:
    """Saves all that was typed on an RFI's page, with the status that its button asked for, or nothing."""
    rfi = current_rfi(rfi, user, version)
    if status == Stage.ANSWERED and rfi.status == Stage.SENT and not _tidy(answer):
        # Before a revision keeps its file.
        raise Invalid("Give the answer.")
    if status and rfi.status == Stage.CLOSED:
        rfi, status = set_status(rfi=rfi, user=user, version=rfi.version, status=status), ""
    if edits:
        rfi = edit_rfi(rfi=rfi, user=user, version=rfi.version, reason=reason, **edits)
    if status == Stage.ANSWERED or (status == Stage.CLOSED and _tidy(answer) not in ("", rfi.answer)):
        rfi = set_status(rfi=rfi, user=user, version=rfi.version, status=Stage.ANSWERED, answer=answer)
    if status and status != Stage.ANSWERED:
        rfi = set_status(rfi=rfi, user=user, version=rfi.version, status=status)
    return rfi


@transaction.atomic
def send_rfis(*, versions: Mapping[LoggedRfi, int], user: User) -> None:
    """Mark all of them sent, or none."""
    # Each keeps a file, which no rollback removes. So whatever refuses one does so first.
    for rfi in sorted(versions, key=lambda rfi: rfi.pk):
        sending_values(current_rfi(rfi, user, versions[rfi]))
    for rfi in sorted(versions, key=lambda rfi: rfi.pk):
        set_status(rfi=rfi, user=user, version=versions[rfi], status=Stage.SENT)


def next_statuses(rfi: LoggedRfi) -> tuple[str, ...]:
    """Reopening returns it to where it was. An answer can be put right."""
    if rfi.status == Stage.CLOSED:
        return (Stage.ANSWERED if rfi.answer else Stage.SENT if rfi.sent_on else Stage.DRAFT,)
    return (Stage.SENT if rfi.status == Stage.DRAFT else Stage.ANSWERED, Stage.CLOSED)


def history_for(user: Caller, rfi: LoggedRfi) -> list[JobEvent]:
    """Earlier backgrounds may hold a clarification, which is for moderators."""
    events = list(history_of(rfi))
    if not reads_comments(user):
        drafted = rfi.entries.earliest("pk").rfi.background
        for event in events:
            change = event.detail.get("changes", {}).get("background", {})
            change.update({side: unclarified(words, drafted) for side, words in change.items()})
    return events


def sending_values(rfi: LoggedRfi) -> dict[str, Any]:
    if not rfi.asked:
        raise WrongState(f"{rfi.rfi_id} has been withdrawn.")
    series, today = series_of(rfi.project), timezone.localdate()
    due_on = rfi.due_on if rfi.due_on >= today else today + timedelta(days=series.days_to_answer)
    parties = Directory(rfi.project).as_now(rfi.discipline).model_dump()
    return {"sent_on": today, "firm": series.firm, "sent_with": parties, "due_on": due_on}


def current_rfi(rfi: LoggedRfi, user: User, version: int) -> LoggedRfi:
    require(user, Right.WRITE_RFIS)
    rfi = LoggedRfi.with_joined.select_for_update(no_key=True).get(pk=rfi.pk)
    if rfi.version != version or rfi.joined_into_id:
        raise StaleRfi(rfi)
    if rfi.being_sent:
        raise WrongState(f"{rfi.rfi_id} is being emailed, so it cannot change now.")
    return rfi


def write_change(rfi: LoggedRfi, user: User, kind: str, values: dict[str, Any], **detail: str) -> LoggedRfi:
    # SQLite ignores row locks, so the update itself checks that nobody changed the RFI meanwhile.
    if not LoggedRfi.objects.filter(pk=rfi.pk, version=rfi.version).update(
        **values, version=F("version") + 1
    ):
        raise StaleRfi(rfi)
    changes = {
        name: {"from": _plain(getattr(rfi, name)), "to": _plain(value)}
        for name, value in values.items()
        if value != getattr(rfi, name) and name != "sent_with"
    }
    JobEvent.objects.create(
        job_id=rfi.job_id, kind=kind, actor=user, detail={"rfi": rfi.pk, "changes": changes, **detail}
    )
    rfi.refresh_from_db()
    return rfi


def _tidy(value: Any) -> Any:
    """Browsers send a new line as two characters."""
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else value


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value
