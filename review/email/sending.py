"""Sending a job's emails, at most once each. A failure is recorded, and never touches the job."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from review.email.models import EmailKind, EmailState, JobEmail
from review.gate.items import review_progress
from review.jobs.broker import SEND_EMAIL, send_after_commit
from review.reports.current import current_report

logger = logging.getLogger(__name__)

#: An email still waiting after this has lost its message.
RESEND_AFTER = timedelta(seconds=30)
#: An email still being sent after this, many times the mail timeout, has lost its worker.
GIVE_UP_AFTER = timedelta(minutes=5)
#: Findings named in the final email; the report has the rest.
LISTED_FINDINGS = 20


def send_email(email_id: int) -> None:
    row = JobEmail.objects.filter(pk=email_id)
    # A message can be delivered twice, and only one delivery finds the row still pending.
    if not row.filter(state=EmailState.PENDING).update(state=EmailState.SENDING, updated_at=timezone.now()):
        return
    try:
        _message(row.get()).send()
    except Exception as error:
        logger.warning("Email %d was not sent: %s", email_id, error)
        row.update(
            state=EmailState.FAILED, error=f"{type(error).__name__}: {error}", updated_at=timezone.now()
        )
    else:
        row.update(state=EmailState.SENT, updated_at=timezone.now())


def sweep_emails() -> None:
    now = timezone.now()
    waiting = JobEmail.objects.filter(state=EmailState.PENDING, updated_at__lte=now - RESEND_AFTER)
    send_after_commit(SEND_EMAIL, *waiting.values_list("pk", flat=True))
    # It may have gone out just before the worker died, so it is not sent again.
    JobEmail.objects.filter(state=EmailState.SENDING, updated_at__lte=now - GIVE_UP_AFTER).update(
        state=EmailState.FAILED, error="The worker stopped while sending.", updated_at=now
    )


def _message(email: JobEmail) -> EmailMessage:
    job, final = email.job, email.kind == EmailKind.FINAL_REPORT
    report = current_report(job)
    context = {
        "job": job,
        "report": report,
        "listed": report.validated_issues[:LISTED_FINDINGS],
        "unlisted": len(report.validated_issues[LISTED_FINDINGS:]),
        "review": review_progress(job),
        "link": settings.SITE_URL + reverse("job-report" if final else "job-review", args=[job.pk]),
    }
    message = EmailMessage(
        subject=" ".join(f"{email.get_kind_display()}: {job.name}".split()),
        body=render_to_string(f"email/{email.kind}.txt", context),
        to=email.recipients,
    )
    if final:
        message.attach("conflicts.json", report.model_dump_json(indent=2).encode(), "application/json")
    return message
