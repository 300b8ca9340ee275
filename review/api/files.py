"""A job's output files, for scripts."""

from functools import partial
from typing import Any

from django.http import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pipeline.report.outputs import OUTPUTS
from review.api.errors import errors
from review.api.serializers import ReportQuery
from review.downloads.outputs import output_response
from review.downloads.responses import script_response
from review.errors import WrongState
from review.jobs.access import get_job
from review.jobs.models import Job
from review.rfis.downloads import FILES, file_response
from review.rfis.log import job_log, rfis_of_trade

NAMES = (*OUTPUTS, *FILES)


class JobFileSerializer(serializers.Serializer[Any]):
    name = serializers.ChoiceField(NAMES)
    url = serializers.CharField()


class JobFilesSerializer(serializers.Serializer[Any]):
    items = JobFileSerializer(many=True)
    total = serializers.IntegerField()


class JobFiles(APIView):
    @extend_schema(operation_id="jobs_files_list", responses={200: JobFilesSerializer, **errors(404, 409)})
    def get(self, request: Request, id: int) -> Response:
        """The names of the job's output files, and where to get each."""
        job = _checked_job(request, id)
        items = [
            {"name": name, "url": request.build_absolute_uri(reverse("api:file", args=[job.pk, name]))}
            for name in NAMES
        ]
        return Response(JobFilesSerializer({"items": items, "total": len(items)}).data)


class JobFile(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A script may well accept only `application/pdf`. Refusals are JSON all the same."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        parameters=[OpenApiParameter("name", str, "path", enum=NAMES), ReportQuery],
        responses={
            (200, "application/json"): OpenApiTypes.OBJECT,
            (200, "*/*"): OpenApiTypes.BINARY,
            **errors(400, 404, 409),
        },
    )
    def get(self, request: Request, id: int, name: str) -> HttpResponseBase:
        """The file, once it is built. `version` is for the report's files, and `trade` for the RFIs'."""
        if name not in NAMES:
            get_job(request.user, id)
            raise NotFound(f"A job has no file of that name. Its files are {', '.join(NAMES)}.")
        job, query = _checked_job(request, id), ReportQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        version, trade = query.validated_data.get("version"), query.validated_data.get("trade", "")
        respond = partial(script_response, request)
        if name in OUTPUTS:
            if trade:
                raise ValidationError({"trade": [f"{name} always has every trade."]})
            return output_response(job, request.user, name, version, respond)
        if version:
            raise ValidationError({"version": [f"{name} always has the RFIs as they now stand."]})
        return file_response(job.project, rfis_of_trade(job_log(job), trade), name, respond)


def _checked_job(request: Request, job_id: int) -> Job:
    job = get_job(request.user, job_id)
    if not job.analysis:
        raise WrongState(f"There are no files yet: the job's status is {job.status}.")
    return job
