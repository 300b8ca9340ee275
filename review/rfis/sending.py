"""Asking for an RFI to go out. One that is emailed stays as it is until the mail server has taken it."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from review.accounts.access import Right, require
from review.accounts.models import User
from review.downloads.builders import RFI_EML, pdf_name
from review.downloads.building import ask_for
from review.errors import Invalid, WrongState
from review.jobs.broker import SEND_RFI, send_after_commit
from review.jobs.models import JobEvent
from review.rfis.directory import Directory
from review.rfis.editing import current_rfi, sending_values, write_change
from review.rfis.letter import copies, letter_for, reply_address
from review.rfis.models import LoggedRfi, Stage
from review.rfis.post_models import Delivery, Transmittal, Way
from review.rfis.transmittals import keep_copy

WAYS = (Way.MAIL.value, Way.EML.value, Way.MARKED.value)


def has_mail_server() -> bool:
    """EMAIL_URL may also name the console or a folder, which reach nobody."""
    return bool(settings.EMAIL_URL.startswith("smtp"))


@transaction.atomic
def send_rfi(
    *, rfi: LoggedRfi, user: User, version: int, way: str = Way.MAIL, cc: Sequence[str] = (), note: str = ""
) -> Transmittal:
    """`way` is one of WAYS. The same request again gives the first one's transmittal, and sends nothing."""
    require(user, Right.WRITE_RFIS)
    cc, note = copies(cc), note.replace("\r\n", "\n").strip()
    if way == Way.MARKED and (cc or note):
        raise Invalid("A copy or a note goes only with an email.")
    LoggedRfi.objects.select_for_update(no_key=True).get(pk=rfi.pk)
    first = rfi.transmittals.filter(version=version, by=user, way=way, note=note).first()
    if first and first.cc == cc:
        return first
    rfi = current_rfi(rfi, user, version)
    stamp = stamp_of(rfi)
    if way != Way.MAIL:
        going = rfi = mark_sent(rfi, user, stamp)
    elif why := why_not_mailed(stamped(rfi, stamp), user):
        raise WrongState(why)
    else:
        going = stamped(write_change(rfi, user, "rfi_queued", {}), stamp)
    if way == Way.MARKED:
        return keep_copy(going, user, Way.MARKED)
    letter = letter_for(going, user, cc, note, as_draft=way == Way.EML)
    message = ask_for(rfi.job, RFI_EML, letter, pdf_name(letter.printed).removesuffix("pdf") + "eml")
    if way == Way.EML:
        return keep_copy(going, user, Way.EML, message=message, cc=cc, note=note)
    waiting = {"state": Delivery.WAITING, "stamp": _as_json(stamp)}
    kept = keep_copy(going, user, Way.MAIL, message=message, cc=cc, note=note, **waiting)
    send_after_commit(SEND_RFI, kept.pk)
    return kept


@transaction.atomic
def stop_sending(*, rfi: LoggedRfi, user: User) -> None:
    require(user, Right.WRITE_RFIS)
    if not stop_waiting(rfi, f"Stopped by {user}.", user):
        raise WrongState(f"No email of {rfi.rfi_id} is waiting, so none was stopped.")


def stop_waiting(rfi: LoggedRfi, why: str, user: User | None = None) -> bool:
    """Whether it had an email that no worker had taken yet."""
    waiting = rfi.transmittals.filter(state=Delivery.WAITING)
    if not waiting.update(state=Delivery.FAILED, error=why, at=timezone.now()):
        return False
    JobEvent.objects.create(job_id=rfi.job_id, kind="rfi_stopped", actor=user, detail={"rfi": rfi.pk})
    return True


def stamp_of(rfi: LoggedRfi) -> dict[str, Any]:
    """The fields that sending sets. Sent again, it goes to whoever the directory names now."""
    if rfi.status == Stage.DRAFT:
        return {"status": Stage.SENT.value, **sending_values(rfi)}
    if rfi.status != Stage.SENT:
        raise WrongState(f"{rfi.rfi_id} is {rfi.status}, so it is not sent.")
    directory = Directory(rfi.project)
    before, now = directory.parties(rfi), directory.as_now(rfi.discipline)
    sender = before.sender if before.sender.email else now.sender or before.sender
    return {"sent_with": before.model_copy(update={"to": now.to or before.to, "sender": sender}).model_dump()}


def stamped(rfi: LoggedRfi, stamp: dict[str, Any]) -> LoggedRfi:
    """As it will be once it is sent. Not to be saved."""
    going = copy(rfi)
    for name, value in stamp.items():
        setattr(going, name, value)
    return going


def mark_sent(rfi: LoggedRfi, user: User, stamp: dict[str, Any]) -> LoggedRfi:
    return write_change(rfi, user, "rfi_resent" if rfi.sent_on else "rfi_sent", stamp)


def why_not_mailed(going: LoggedRfi, user: User) -> str:
    """Empty where the app can email it."""
    if not has_mail_server():
        return "No mail server is set up, so the app cannot send it."
    if not Directory(going.project).parties(going).to.email:
        return f"The directory has no email address for {going.discipline or 'this RFI'}."
    if not reply_address(going, user):
        return "An answer would reach nobody: give the sender's email address in the directory."
    return ""


def _as_json(stamp: dict[str, Any]) -> dict[str, Any]:
    return {name: str(value) if name.endswith("_on") else value for name, value in stamp.items()}
