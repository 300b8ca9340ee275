"""Telling someone by email that a message on a flag waits for them. The pages tell them either way."""

import logging
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from moderation.flags.answers import answer_to
from moderation.flags.models import FlagMessage
from review.accounts.access import Right, can
from review.email.sending import RETRY_MINUTES
from review.jobs.access import visible_jobs
from review.jobs.broker import send_after_commit

logger = logging.getLogger(__name__)

SEND_FLAG_MAIL = "moderation.send_flag_mail"


def queue_mail(message: FlagMessage) -> None:
    if settings.EMAIL_URL and message.to.email:
        FlagMessage.objects.filter(pk=message.pk).update(mail_at=timezone.now())
        send_after_commit(SEND_FLAG_MAIL, message.pk)


def sweep_flag_mail() -> None:
    due = FlagMessage.objects.filter(mail_at__lte=timezone.now())
    send_after_commit(SEND_FLAG_MAIL, *due.values_list("pk", flat=True))


def send_flag_mail(message_id: int) -> None:
    row, now = FlagMessage.objects.filter(pk=message_id), timezone.now()
    if not (message := row.filter(mail_at__lte=now).first()):
        return
    # The next try is set before this one, so a worker that dies loses nothing. Of two, only one sets it.
    tried = message.mail_attempts
    retry_at = now + timedelta(minutes=RETRY_MINUTES[tried]) if tried < len(RETRY_MINUTES) else None
    if not row.filter(mail_attempts=tried).update(mail_attempts=tried + 1, mail_at=retry_at):
        return
    try:
        if _still_wanted(message):
            _email(message).send()
    except Exception as error:
        logger.warning("The email of flag message %d was not sent: %s", message_id, error)
    else:
        row.update(mail_at=None)


def _still_wanted(message: FlagMessage) -> bool:
    may_read = can(message.to, Right.READ if message.is_question else Right.DECIDE)
    sees_job = visible_jobs(message.to).filter(pk=message.flag.item.job_id).exists()
    return may_read and sees_job and answer_to(message.flag).outcome == "open"


def _email(message: FlagMessage) -> EmailMessage:
    item = message.flag.item
    if message.is_question:
        subject = "A question about your flag"
        path = reverse("job-flags", args=[item.job_id], fragment=f"flag-{message.flag_id}")
    else:
        subject, path = "A reply about a flag", reverse("moderation-item", args=[item.pk])
    context = {"message": message, "item": item, "job": item.job, "link": settings.SITE_URL + path}
    name = f"{message.created_at.timestamp()}.flag.{message.pk}@{urlsplit(settings.SITE_URL).hostname}"
    return EmailMessage(
        subject=" ".join(f"{subject}: {item.job.name}".split()),
        body=render_to_string("email/flag_message.txt", context),
        to=[message.to.email],
        headers={"Message-ID": f"<{name}>"},
    )
