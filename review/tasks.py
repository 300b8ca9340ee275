"""Celery's entry points. Each takes an id and calls a service."""

from celery import shared_task

from review.counters.sums import fold_counters
from review.downloads.building import build_download, sweep_downloads
from review.email.sending import send_email, sweep_emails
from review.jobs.broker import ANSWER_QUESTION, BUILD_DOWNLOAD, RUN_STEP, SEND_EMAIL, SEND_RFI
from review.jobs.models import UNFINISHED, Step
from review.jobs.runs import forget_ended_runs
from review.lifecycle.caches import clear_caches
from review.projects.files import remove_unused_files
from review.questions.answering import sweep_questions, work_on_question
from review.rfis.delivery import deliver, sweep_transmittals
from review.worker.driver import work_on
from review.worker.sweep import sweep_jobs


@shared_task(name=RUN_STEP)
def run_step_task(step_id: int) -> None:
    # Whoever ended the step has gone on with its job, or has left a newer message.
    if step := Step.objects.filter(pk=step_id, state__in=UNFINISHED).first():
        work_on(step.job_id)
    # The sweep reaches only one worker at a time, and none that serves another queue.
    clear_caches()
    forget_ended_runs()


@shared_task(name=SEND_EMAIL)
def send_email_task(email_id: int) -> None:
    send_email(email_id)


@shared_task(name=SEND_RFI)
def send_rfi_task(transmittal_id: int) -> None:
    deliver(transmittal_id)
    clear_caches()


@shared_task(name=BUILD_DOWNLOAD)
def build_download_task(download_id: int) -> None:
    build_download(download_id)
    clear_caches()


@shared_task(name=ANSWER_QUESTION)
def answer_question_task(question_id: int) -> None:
    # The set stays decoded, since one question brings another.
    work_on_question(question_id)
    clear_caches()


@shared_task(name="review.sweep")
def sweep_task() -> None:
    sweep_jobs()
    sweep_emails()
    sweep_downloads()
    sweep_transmittals()
    sweep_questions()
    fold_counters()
    remove_unused_files()
    clear_caches()
