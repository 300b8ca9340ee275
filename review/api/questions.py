"""The routes that ask about a job's set."""

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pipeline.model.answer import LONGEST_QUESTION, Answer
from pipeline.model.finding import SEVERITIES
from review.accounts.access import Right, require
from review.amend.answers import draft_from
from review.amend.findings import add_finding
from review.api.errors import errors
from review.api.serializers import OPTIONAL, ItemSerializer
from review.api.strict import StrictSerializer, valid_body
from review.api.views import JobPagination
from review.decisions.corrections import CORRECTABLE_CATEGORIES, LINE_LENGTH, PASSAGE_LENGTH
from review.jobs.access import get_job
from review.questions.asking import ask_question, question_of, questions_of
from review.questions.models import JobQuestion


class AskSerializer(StrictSerializer):
    question = serializers.CharField(max_length=LONGEST_QUESTION)


@extend_schema_field(Answer)  # type: ignore[arg-type]
class AnswerField(serializers.ReadOnlyField):
    def to_representation(self, value: Answer) -> object:
        return value.model_dump(mode="json")


class QuestionSerializer(serializers.ModelSerializer[JobQuestion]):
    question = serializers.CharField(source="text")
    asked_by = serializers.CharField(source="asked_by.username")
    answer = AnswerField(allow_null=True, help_text="Null until `state` is `done`.")

    class Meta:
        model = JobQuestion
        fields = ["id", "question", "asked_by", "created_at", "state", "answer"]


class AnswerAsFindingSerializer(StrictSerializer):
    severity = serializers.ChoiceField(SEVERITIES)
    category = serializers.ChoiceField(CORRECTABLE_CATEGORIES)
    title = serializers.CharField(max_length=LINE_LENGTH, **OPTIONAL)
    description = serializers.CharField(max_length=PASSAGE_LENGTH, **OPTIONAL)
    question = serializers.CharField(max_length=PASSAGE_LENGTH, **OPTIONAL)
    location = serializers.CharField(max_length=LINE_LENGTH, **OPTIONAL)


class Questions(GenericAPIView[JobQuestion]):
    pagination_class = JobPagination

    @extend_schema(
        operation_id="jobs_questions_list", responses={200: QuestionSerializer(many=True), **errors(404)}
    )
    def get(self, request: Request, id: int) -> Response:
        """The job's questions with their answers, newest first."""
        page = self.paginate_queryset(questions_of(get_job(request.user, id)))
        return self.get_paginated_response(QuestionSerializer(page, many=True).data)

    @extend_schema(request=AskSerializer, responses={202: QuestionSerializer, **errors(400, 404, 409)})
    def post(self, request: Request, id: int) -> Response:
        """Ask about the set. A worker answers."""
        job, user = get_job(request.user, id), require(request.user, Right.SUBMIT)
        question = ask_question(job=job, user=user, text=valid_body(request, AskSerializer)["question"])
        return Response(QuestionSerializer(question).data, status=202)


class QuestionDetail(APIView):
    @extend_schema(responses={200: QuestionSerializer, **errors(404)})
    def get(self, request: Request, id: int, question_id: int) -> Response:
        """Repeat until its `state` is `done`."""
        return Response(QuestionSerializer(question_of(get_job(request.user, id), question_id)).data)


class AnswerAsFinding(APIView):
    @extend_schema(
        request=AnswerAsFindingSerializer, responses={201: ItemSerializer, **errors(400, 404, 409)}
    )
    def post(self, request: Request, id: int, question_id: int) -> Response:
        """Add the answer as the caller's own finding. Words that are left out are the answer's."""
        job, user = get_job(request.user, id), require(request.user, Right.DECIDE)
        question = question_of(job, question_id)
        given = {key: value for key, value in valid_body(request, AnswerAsFindingSerializer).items() if value}
        spots, wording = draft_from(question)
        item = add_finding(job=job, user=user, spots=spots, **wording | given)
        return Response(ItemSerializer(item).data, status=201)
