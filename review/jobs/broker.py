"""Telling workers to look at a row. A message that is lost costs only the wait for the sweep."""

import logging

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

RUN_STEP = "review.run_step"
SEND_EMAIL = "review.send_email"
SEND_RFI = "review.send_rfi"
BUILD_DOWNLOAD = "review.build_download"
ANSWER_QUESTION = "review.answer_question"
#: Steps and questions, which mostly wait for a model.
MODEL_QUEUE = "model"
#: Every other step and task.
PDF_QUEUE = "pdf"


def send_after_commit(task: str, *row_ids: int, queue: str = PDF_QUEUE) -> None:
    def send() -> None:
        try:
            for row_id in row_ids:
                current_app.send_task(task, args=[row_id], queue=queue, ignore_result=True)
        except Exception as error:
            logger.warning("The broker did not take %s, so the sweep will resend it: %s", task, error)

    transaction.on_commit(send)


def served_queues() -> list[str]:
    """Those of this worker's `--queues`, or else all."""
    return list(current_app.amqp.queues.consume_from)
