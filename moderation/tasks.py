"""Celery's entry points. Each calls a service."""

from celery import shared_task

from moderation.flags.mail import SEND_FLAG_MAIL, send_flag_mail, sweep_flag_mail
from moderation.queue.claims import lapse_claims
from moderation.queue.tuning import auto_tune_if_due


@shared_task(name=SEND_FLAG_MAIL)
def send_flag_mail_task(message_id: int) -> None:
    send_flag_mail(message_id)


@shared_task(name="moderation.sweep")
def sweep_task() -> None:
    lapse_claims()
    auto_tune_if_due()
    sweep_flag_mail()
