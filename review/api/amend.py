"""The routes that add a finding and correct a sheet."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pipeline.model.finding import SEVERITIES
from pipeline.model.geometry import Box
from review.accounts.access import Right, require
from review.amend.findings import MOST_BOXES, PageBox, add_finding
from review.amend.sheets import NUMBER_LENGTH, TITLE_LENGTH, fix_sheet
from review.api.errors import errors
from review.api.serializers import OPTIONAL, ItemSerializer, JobSerializer
from review.api.strict import StrictSerializer, valid_body
from review.decisions.corrections import CORRECTABLE_CATEGORIES, LINE_LENGTH, PASSAGE_LENGTH
from review.jobs.access import get_job
from review.sheets.pages import job_sheets, sheet_at

PLACE = "The file's place in `project_input.files`, from 1."


class SpotSerializer(StrictSerializer):
    place = serializers.IntegerField(min_value=1, help_text=PLACE)
    page = serializers.IntegerField(min_value=1)
    box = serializers.ListField(child=serializers.FloatField(), min_length=4, max_length=4)


class OwnFindingSerializer(StrictSerializer):
    title = serializers.CharField(max_length=LINE_LENGTH)
    description = serializers.CharField(max_length=PASSAGE_LENGTH)
    severity = serializers.ChoiceField(SEVERITIES)
    category = serializers.ChoiceField(CORRECTABLE_CATEGORIES)
    question = serializers.CharField(max_length=PASSAGE_LENGTH, **OPTIONAL)
    location = serializers.CharField(max_length=LINE_LENGTH, **OPTIONAL)
    boxes = serializers.ListField(child=SpotSerializer(), min_length=1, max_length=MOST_BOXES)


class SheetCorrectionSerializer(StrictSerializer):
    number = serializers.CharField(max_length=NUMBER_LENGTH, **OPTIONAL)
    title = serializers.CharField(max_length=TITLE_LENGTH, **OPTIONAL)
    superseded = serializers.BooleanField(required=False, allow_null=True)
    not_void = serializers.BooleanField(required=False, allow_null=True)


class Findings(APIView):
    @extend_schema(request=OwnFindingSerializer, responses={201: ItemSerializer, **errors(400, 404, 409)})
    def post(self, request: Request, id: int) -> Response:
        """Add a finding of the caller's own, as confirmed. The text under each box becomes its quote."""
        job = get_job(request.user, id)
        user = require(request.user, Right.DECIDE)
        body = valid_body(request, OwnFindingSerializer)
        spots = [PageBox(each["place"], each["page"], Box(*each["box"])) for each in body.pop("boxes")]
        return Response(ItemSerializer(add_finding(job=job, user=user, spots=spots, **body)).data, status=201)


class Fix(APIView):
    @extend_schema(request=SheetCorrectionSerializer, responses={202: JobSerializer, **errors(400, 404, 409)})
    def put(self, request: Request, id: int, place: int, page: int) -> Response:
        """Replace the page's correction, and run the checks again. What is left out is as it was read."""
        return self._fix(request, id, place, page)

    @extend_schema(request=None, responses={202: JobSerializer, **errors(400, 404, 409)})
    def delete(self, request: Request, id: int, place: int, page: int) -> Response:
        """Take the page's correction back, and run the checks again."""
        return self._fix(request, id, place, page)

    def _fix(self, request: Request, id: int, place: int, page: int) -> Response:
        job = get_job(request.user, id)
        user = require(request.user, Right.DECIDE)
        if job.analysis:
            sheet_at(job_sheets(job), place, page)
        body: dict[str, Any] = (
            valid_body(request, SheetCorrectionSerializer) if request.method == "PUT" else {}
        )
        job = fix_sheet(job=job, user=user, place=place, page=page, **body)
        return Response(JobSerializer(job).data, status=202)
