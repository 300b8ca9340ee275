"""The RFI routes. Each translates HTTP for a service."""

from functools import partial
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from review.accounts.access import Right, reads_comments, require
from review.api import rfi_serializers as shapes
from review.api.errors import errors
from review.api.strict import valid_body
from review.api.trades import TradeQuery, trade_in
from review.downloads.responses import script_response
from review.jobs.access import get_job
from review.projects.access import get_project
from review.rfis.downloads import FILES, file_response, pdf_download
from review.rfis.editing import edit_rfi, history_for, set_status
from review.rfis.log import get_rfi, job_log, project_log, rfis_of_trade
from review.rfis.models import LoggedRfi
from review.rfis.series import series_of, set_series
from review.rfis.standing import rfis_shown

A_FILE: dict[Any, Any] = {(200, "*/*"): OpenApiTypes.BINARY} | errors(404)
FILTERS: list[Any] = [TradeQuery, shapes.RfiLogQuery]


def _filtered(request: Request, log: list[LoggedRfi]) -> list[LoggedRfi]:
    query = shapes.RfiLogQuery(data=request.query_params)
    query.is_valid(raise_exception=True)
    return rfis_shown(rfis_of_trade(log, trade_in(request)), query.validated_data.get("show", ""))


def _listed(request: Request, log: list[LoggedRfi]) -> Response:
    log = _filtered(request, log)
    context = {"as_stored": reads_comments(request.user)}
    return Response(shapes.RfiLogSerializer({"items": log, "total": len(log)}, context=context).data)


def one_rfi(request: Request, rfi: LoggedRfi) -> Response:
    context = {"as_stored": reads_comments(request.user)}
    return Response(shapes.LoggedRfiSerializer(rfi, context=context).data)


class JobRfis(APIView):
    @extend_schema(parameters=FILTERS, responses={200: shapes.RfiLogSerializer, **errors(400, 404)})
    def get(self, request: Request, id: int) -> Response:
        """The RFIs that cover the job's findings, as they now stand."""
        return _listed(request, job_log(get_job(request.user, id)))


class ProjectRfis(APIView):
    @extend_schema(parameters=FILTERS, responses={200: shapes.RfiLogSerializer, **errors(400, 404)})
    def get(self, request: Request, project_id: int) -> Response:
        """The project's RFI log."""
        return _listed(request, project_log(get_project(request.user, project_id)))


class ProjectRfiFile(APIView):
    @extend_schema(
        operation_id="projects_rfis_file",
        parameters=[OpenApiParameter("rfi_file", str, "path", enum=FILES), *FILTERS],
        responses=A_FILE | errors(400),
    )
    def get(self, request: Request, project_id: int, rfi_file: str) -> HttpResponseBase:
        """A ZIP of the PDFs, or the log as a spreadsheet."""
        project = get_project(request.user, project_id)
        log = _filtered(request, project_log(project))
        return file_response(project, log, rfi_file, partial(script_response, request))


class Series(APIView):
    @extend_schema(responses={200: shapes.RfiSeriesSerializer, **errors(404)})
    def get(self, request: Request, project_id: int) -> Response:
        """How the project's RFIs are headed and numbered."""
        return Response(shapes.RfiSeriesSerializer(series_of(get_project(request.user, project_id))).data)

    @extend_schema(
        request=shapes.RfiSeriesSerializer, responses={200: shapes.RfiSeriesSerializer, **errors(400, 404)}
    )
    def patch(self, request: Request, project_id: int) -> Response:
        """Set the firm, or how the next RFIs are numbered."""
        project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
        series = set_series(project=project, user=user, **valid_body(request, shapes.RfiSeriesSerializer))
        return Response(shapes.RfiSeriesSerializer(series).data)


class RfiDetail(APIView):
    @extend_schema(responses={200: shapes.LoggedRfiSerializer, **errors(404)})
    def get(self, request: Request, rfi_pk: int) -> Response:
        """An RFI as it now stands."""
        return one_rfi(request, get_rfi(request.user, rfi_pk))

    @extend_schema(
        request=shapes.RfiEditSerializer, responses={200: shapes.LoggedRfiSerializer, **errors(400, 404, 409)}
    )
    def patch(self, request: Request, rfi_pk: int) -> Response:
        """Edit it. `version` is required."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        rfi = edit_rfi(rfi=rfi, user=user, **valid_body(request, shapes.RfiEditSerializer))
        return one_rfi(request, rfi)


class RfiStatus(APIView):
    @extend_schema(
        request=shapes.RfiStatusSerializer,
        responses={200: shapes.LoggedRfiSerializer, **errors(400, 404, 409)},
    )
    def post(self, request: Request, rfi_pk: int) -> Response:
        """Mark it sent, answered or closed, or reopen it."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        rfi = set_status(rfi=rfi, user=user, **valid_body(request, shapes.RfiStatusSerializer))
        return one_rfi(request, rfi)


class RfiHistory(APIView):
    @extend_schema(responses={200: shapes.RfiEventSerializer(many=True), **errors(404)})
    def get(self, request: Request, rfi_pk: int) -> Response:
        """Its audit trail, oldest first."""
        events = history_for(request.user, get_rfi(request.user, rfi_pk))
        return Response(shapes.RfiEventSerializer(events, many=True).data)


class RfiPdf(APIView):
    @extend_schema(responses=A_FILE)
    def get(self, request: Request, rfi_pk: int) -> HttpResponseBase:
        """The RFI as a PDF."""
        return script_response(request, pdf_download(get_rfi(request.user, rfi_pk)))
