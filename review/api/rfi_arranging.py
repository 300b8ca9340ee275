"""The routes that join, split and renumber drafts."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from review.accounts.access import Right, require
from review.api.errors import errors
from review.api.rfi_serializers import LoggedRfiSerializer, RfiLogSerializer
from review.api.strict import StrictSerializer, valid_body
from review.projects.access import get_project
from review.rfis.joining import join_rfis, proposed_groups, split_rfi
from review.rfis.log import get_rfi, project_log
from review.rfis.models import LoggedRfi
from review.rfis.renumbering import renumber_drafts, renumber_rfi

#: Only moderators get these answers.
AS_STORED = {"as_stored": True}


class RfiVersionSerializer(StrictSerializer):
    version = serializers.IntegerField(help_text="As last read. Any other gives 409.")


class RfiNumberSerializer(RfiVersionSerializer):
    rfi_id = serializers.CharField(required=False, help_text="Without it, the series' next.")


class RfiMemberSerializer(RfiVersionSerializer):
    id = serializers.IntegerField(min_value=1, max_value=2**31 - 1)


class RfiJoinSerializer(StrictSerializer):
    rfis = RfiMemberSerializer(many=True)


class RfiGroupSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField()
    rfis = RfiMemberSerializer(source="members", many=True)


def _listed(rows: list[LoggedRfi]) -> Response:
    keys = {row.pk for row in rows}
    log = [rfi for rfi in project_log(rows[0].project) if rfi.pk in keys] if rows else []
    return Response(RfiLogSerializer({"items": log, "total": len(log)}, context=AS_STORED).data)


class RfiGroups(APIView):
    @extend_schema(responses={200: RfiGroupSerializer(many=True), **errors(404)})
    def get(self, request: Request, project_id: int) -> Response:
        """The drafts that could be joined: those with one cause, or one room and one consultant."""
        groups = proposed_groups(project_log(get_project(request.user, project_id)))
        return Response(RfiGroupSerializer(groups, many=True).data)

    @extend_schema(request=RfiJoinSerializer, responses={200: LoggedRfiSerializer, **errors(400, 404, 409)})
    def post(self, request: Request, project_id: int) -> Response:
        """Join drafts that were never sent into one RFI, whether they were proposed or not."""
        project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
        versions = {each["id"]: each["version"] for each in valid_body(request, RfiJoinSerializer)["rfis"]}
        joined = join_rfis(project=project, user=user, versions=versions)
        return Response(LoggedRfiSerializer(joined, context=AS_STORED).data)


class RfiSplit(APIView):
    @extend_schema(request=RfiVersionSerializer, responses={200: RfiLogSerializer, **errors(400, 404, 409)})
    def post(self, request: Request, rfi_pk: int) -> Response:
        """Give each finding of a joined draft its own RFI back."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        return _listed(split_rfi(rfi=rfi, user=user, **valid_body(request, RfiVersionSerializer)))


class RfiNumber(APIView):
    @extend_schema(request=RfiNumberSerializer, responses={200: LoggedRfiSerializer, **errors(400, 404, 409)})
    def post(self, request: Request, rfi_pk: int) -> Response:
        """Renumber a draft that was never sent."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        rfi = renumber_rfi(rfi=rfi, user=user, **valid_body(request, RfiNumberSerializer))
        return Response(LoggedRfiSerializer(rfi, context=AS_STORED).data)


class RenumberRfis(APIView):
    @extend_schema(request=None, responses={200: RfiLogSerializer, **errors(404, 409)})
    def post(self, request: Request, project_id: int) -> Response:
        """Renumber all drafts that were never sent, in order, from the series' next number."""
        project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
        return _listed(renumber_drafts(project=project, user=user))
