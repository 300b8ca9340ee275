from functools import cached_property

from django.conf import settings
from django.db import models

from pipeline.model.answer import LONGEST_QUESTION, Answer


class QuestionState(models.TextChoices):
    WAITING = "waiting"
    ANSWERING = "answering"
    DONE = "done"


class JobQuestion(models.Model):
    job = models.ForeignKey("review.Job", models.CASCADE, related_name="questions")
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.CharField(max_length=LONGEST_QUESTION)
    state = models.CharField(max_length=10, choices=QuestionState, default=QuestionState.WAITING)
    #: Goes up whenever a worker takes it, so that one whose lease has lapsed can write nothing.
    attempt = models.PositiveIntegerField(default=0)
    #: When the sweep steps in: to send its message again, or to free it. Null once it is done.
    due_at = models.DateTimeField(null=True, db_index=True)
    #: As text, since a drawing may hold NUL, which PostgreSQL's JSON does not take.
    answer_json = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Question {self.pk} of job {self.job_id}"

    @cached_property
    def answer(self) -> Answer | None:
        return Answer.model_validate_json(self.answer_json) if self.answer_json else None
