"""A question's life: taken by one worker under a lease, then answered, freed or given up on."""

import logging
from dataclasses import replace

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from pipeline.agents.answering import answer_question
from pipeline.llm.gateway import Gateway
from pipeline.model.answer import Answer
from pipeline.run.waves.agents import linked_context
from review.jobs.broker import ANSWER_QUESTION, MODEL_QUEUE, send_after_commit
from review.jobs.ledger import QuestionLedger
from review.jobs.log_context import logging_for
from review.jobs.models import Job, JobStatus
from review.jobs.runs import run_of
from review.jobs.steps import LEASE, MAX_FAILURES, repeating
from review.questions.asking import obstacle
from review.questions.models import JobQuestion, QuestionState

logger = logging.getLogger(__name__)


def work_on_question(question_id: int) -> None:
    """Safe to repeat: only one delivery of a message finds the question still waiting."""
    # While a corrected sheet has the checks run again, the question waits, and the sweep sends it again.
    ready = JobQuestion.objects.filter(state=QuestionState.WAITING).exclude(job__status=JobStatus.RUNNING)
    question = ready.select_related("job__project").filter(pk=question_id).first()
    if question is None:
        return
    taken = {"state": QuestionState.ANSWERING, "attempt": question.attempt + 1}
    if not _as_it_was(question).update(**taken, due_at=timezone.now() + LEASE):
        return
    question.state, question.attempt = QuestionState.ANSWERING, question.attempt + 1
    ours = _as_it_was(question)
    with logging_for(question.job_id):
        try:
            with repeating(lambda: ours.update(due_at=timezone.now() + LEASE), question):
                answer = _answer(question.job, question.text)
            _finish(ours, answer)
        except Exception:
            if not connection.in_atomic_block:
                connection.close_if_unusable_or_obsolete()
            if ours.exists():
                logger.exception("%s was not answered", question)
                _retry_or_fail(question, ours, "No answer: the work failed. The server's log says why.")


def sweep_questions() -> None:
    now = timezone.now()
    for question in list(JobQuestion.objects.filter(due_at__lte=now)):
        # Nothing, where a worker has taken or renewed it since.
        row = _as_it_was(question).filter(due_at__lte=now)
        if question.state == QuestionState.WAITING:
            _free(question, row)
        else:
            _retry_or_fail(question, row, "No answer: the worker stopped before it finished.")


def _answer(job: Job, text: str) -> Answer:
    """With today's models, since the job's own may be retired, or it may have had none."""
    if refusal := obstacle(job):
        return Answer(question=text, failure=refusal)
    assert settings.MODEL_SERVER and settings.MODEL_SETTINGS
    models = settings.MODEL_SETTINGS.budgeted(sum(file.pages for file in job.input.files))
    gateway = Gateway(settings.MODEL_SERVER, models, QuestionLedger(job.pk, models))
    context = linked_context(run_of(job))
    config = context.config.model_copy(update={"models": models})
    return answer_question(replace(context, config=config, gateway=gateway), text)


def _as_it_was(question: JobQuestion) -> QuerySet[JobQuestion]:
    return JobQuestion.objects.filter(pk=question.pk, state=question.state, attempt=question.attempt)


def _finish(row: QuerySet[JobQuestion], answer: Answer) -> None:
    row.update(state=QuestionState.DONE, due_at=None, answer_json=answer.model_dump_json())


def _free(question: JobQuestion, row: QuerySet[JobQuestion]) -> None:
    if row.update(state=QuestionState.WAITING, due_at=timezone.now() + LEASE):
        send_after_commit(ANSWER_QUESTION, question.pk, queue=MODEL_QUEUE)


def _retry_or_fail(question: JobQuestion, row: QuerySet[JobQuestion], failure: str) -> None:
    if question.attempt < MAX_FAILURES:
        _free(question, row)
    else:
        _finish(row, Answer(question=question.text, failure=failure))
