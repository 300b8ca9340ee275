"""Who may ask about a job, and when."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from pipeline.model import limits
from pipeline.model.answer import tidy_question
from review.accounts.access import Right, require
from review.accounts.models import User
from review.accounts.rates import keep_to_rate
from review.errors import Invalid, WrongState
from review.jobs.broker import ANSWER_QUESTION, MODEL_QUEUE, send_after_commit
from review.jobs.models import DECIDABLE, Job, JobStatus
from review.jobs.status import lock_job
from review.jobs.steps import LEASE
from review.questions.models import JobQuestion, QuestionState

#: The job's waves have all ended, so their outputs can be loaded.
ASKABLE = (*DECIDABLE, JobStatus.FINALIZING, JobStatus.FINALIZATION_ERROR)
FORBIDDEN = "This project forbids models, and answering a question would send its drawings to one."
NO_MODEL = "Questions need a model, and this server has none. An admin can set LLM_API_KEY or LLM_BASE_URL."


def obstacle(job: Job) -> str:
    """Why no question can be asked now, or nothing."""
    if job.project.forbid_models:
        return FORBIDDEN
    if settings.MODEL_SERVER is None or settings.MODEL_SETTINGS is None:
        return NO_MODEL
    if job.status not in ASKABLE:
        return f"Questions are asked once the checks have finished, and this job's status is {job.status}."
    return ""


def ask_question(*, job: Job, user: User, text: str) -> JobQuestion:
    """A repeat of one that waits gives that one. Raises PermissionDenied, Invalid, WrongState, TooMany."""
    require(user, Right.SUBMIT)
    try:
        text = tidy_question(text)
    except ValueError as error:
        raise Invalid(str(error)) from None
    if refusal := obstacle(job):
        raise WrongState(refusal)
    keep_to_rate(user.pk, limits.QUESTION_RATE)
    with transaction.atomic():
        job = lock_job(job.pk)
        if (
            twin := questions_of(job)
            .filter(asked_by=user, text=text)
            .exclude(state=QuestionState.DONE)
            .first()
        ):
            return twin
        question = JobQuestion.objects.create(
            job=job, asked_by=user, text=text, due_at=timezone.now() + LEASE
        )
        send_after_commit(ANSWER_QUESTION, question.pk, queue=MODEL_QUEUE)
    return question


def questions_of(job: Job) -> QuerySet[JobQuestion]:
    return JobQuestion.objects.filter(job=job).select_related("asked_by")


def question_of(job: Job, question_id: int) -> JobQuestion:
    return get_object_or_404(questions_of(job), pk=question_id)
