"""A worker's part in emailing an RFI. It hands a message over at most once: only a person tries again."""

import logging
import time
from contextlib import suppress
from datetime import date
from smtplib import SMTP, SMTPRecipientsRefused, SMTPResponseException, SMTPSenderRefused

from django.core.mail.backends.smtp import EmailBackend
from django.db import transaction
from django.utils import timezone

from review.downloads.building import build_download
from review.downloads.models import Download, DownloadState
from review.email.sending import RESEND_AFTER, WORKER_LOST_AFTER
from review.jobs.broker import SEND_RFI, send_after_commit
from review.jobs.models import JobEvent
from review.rfis.letter import checked_address, own_address
from review.rfis.models import LoggedRfi
from review.rfis.post_models import Delivery, Transmittal
from review.rfis.sending import has_mail_server, mark_sent
from review.storage.blobs import blobs

logger = logging.getLogger(__name__)

#: Seconds to wait for a message that another worker is building. After that, the sweep asks again.
BUILD_WAIT = 20
IN_DOUBT = "It may have arrived, so ask before you send it again."


def deliver(transmittal_id: int) -> None:
    """Safe to repeat: only one delivery of a task finds it still waiting."""
    waiting = Transmittal.objects.filter(pk=transmittal_id, state=Delivery.WAITING)
    if not (kept := waiting.first()) or not kept.message or _built(kept.message).unfinished:
        return
    if not waiting.update(state=Delivery.SENDING, at=timezone.now()):
        return
    if why := _obstacle(kept.message):
        _give_up(kept, Delivery.FAILED, why)
        return
    server, handed_over = EmailBackend(), False
    try:
        data = blobs.read(kept.message.blob)
        server.open()
        assert server.connection
        _address(server.connection, [checked_address(kept.to_email), *kept.cc])
        handed_over = True
        code, reply = server.connection.data(data)
        if code != 250:
            raise SMTPResponseException(code, reply)
    except Exception as error:
        logger.warning("Transmittal %d was not sent", kept.pk, exc_info=True)
        if handed_over and not isinstance(error, SMTPResponseException):
            _give_up(kept, Delivery.UNKNOWN, f"The mail server stopped answering. {IN_DOUBT}")
        else:
            _give_up(kept, Delivery.FAILED, _in_words(error))
    else:
        _record_sent(kept)
    finally:
        with suppress(OSError):
            server.close()


def sweep_transmittals() -> None:
    now = timezone.now()
    for lost in Transmittal.objects.filter(state=Delivery.SENDING, at__lte=now - WORKER_LOST_AFTER):
        _give_up(lost, Delivery.UNKNOWN, f"The worker stopped while sending. {IN_DOUBT}")
    waiting = Transmittal.objects.filter(state=Delivery.WAITING, at__lte=now - RESEND_AFTER)
    send_after_commit(SEND_RFI, *waiting.values_list("pk", flat=True))


def _built(message: Download) -> Download:
    ends = time.monotonic() + BUILD_WAIT
    while message.unfinished and time.monotonic() < ends:
        build_download(message.pk)
        message.refresh_from_db()
        if message.state == DownloadState.BUILDING:
            time.sleep(0.1)
    return message


def _obstacle(message: Download) -> str:
    if message.state == DownloadState.FAILED:
        return f"Its PDF could not be built. {message.error}"
    if not has_mail_server():
        return "The worker has no mail server set up."
    return ""


def _address(server: SMTP, recipients: list[str]) -> None:
    """To all or to none. `sendmail` would go on with the copies where the addressee is refused."""
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(own_address())
    if code != 250:
        raise SMTPSenderRefused(code, reply, own_address())
    for address in dict.fromkeys(recipients):
        code, reply = server.rcpt(address)
        if code not in (250, 251):
            raise SMTPRecipientsRefused({address: (code, reply)})


def _in_words(error: Exception) -> str:
    """Any reader of the project sees this, so the details of a surprise stay in the log."""
    if isinstance(error, SMTPRecipientsRefused):
        [(address, reply)] = error.recipients.items()
        return f"The mail server refused {address} ({_reply(*reply)}), so nobody got it."
    if isinstance(error, SMTPResponseException):
        return f"The mail server refused it ({_reply(error.smtp_code, error.smtp_error)})."
    return "It did not reach the mail server. The server's log says why."


def _reply(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return " ".join([str(code), *text.replace("\0", "").split()])[:300]


@transaction.atomic
def _record_sent(kept: Transmittal) -> None:
    # Its project may have been deleted meanwhile.
    if rfi := LoggedRfi.objects.select_for_update(no_key=True).filter(pk=kept.rfi_id).first():
        rfi.transmittals.filter(pk=kept.pk).update(state=Delivery.DONE, error="", at=timezone.now())
        # It differs only where the sweep gave this worker up, and someone has acted since.
        if rfi.version == kept.version + 1:
            stamp = {n: date.fromisoformat(v) if n.endswith("_on") else v for n, v in kept.stamp.items()}
            mark_sent(rfi, kept.by, stamp)


@transaction.atomic
def _give_up(kept: Transmittal, state: Delivery, error: str) -> None:
    ours = Transmittal.objects.filter(pk=kept.pk, state=Delivery.SENDING)
    if ours.update(state=state, error=error, at=timezone.now()):
        kind = "rfi_not_sent" if state == Delivery.FAILED else "rfi_in_doubt"
        JobEvent.objects.create(job_id=kept.rfi.job_id, kind=kind, detail={"rfi": kept.rfi_id})
