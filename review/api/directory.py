"""The routes of a project's directory and logo."""

from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from review.accounts.access import Right, require
from review.api.errors import errors
from review.api.strict import StrictSerializer, valid_body
from review.jobs.uploads import paths_of
from review.projects.access import get_project
from review.projects.models import Project
from review.rfis.contacts import MOST_CONTACTS, offered_firms, set_directory
from review.rfis.logo import set_logo
from review.rfis.models import LINE
from review.rfis.series import series_of
from review.storage.blobs import blobs


def _text(length: int = 200, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=length, required=False, allow_blank=True, **options)


class FirmSerializer(StrictSerializer):
    firm = _text()
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)
    phone = _text(50)
    address = _text(LINE)


class SenderSerializer(FirmSerializer):
    contact = _text()


class ContactSerializer(FirmSerializer):
    discipline = _text(100, help_text="Empty for the default contact.")
    name = _text()


class OfferedFirmSerializer(FirmSerializer):
    name = _text()
    role = _text(help_text="As the sheet calls it.")
    disciplines = serializers.ListField(child=serializers.CharField())
    sheet = _text()


class DirectoryEditSerializer(StrictSerializer):
    echoed = ("has_logo", "offered")

    number = _text(50)
    sender = SenderSerializer(required=False)
    contacts = serializers.ListField(
        child=ContactSerializer(), max_length=MOST_CONTACTS, required=False, help_text="Replaces them all."
    )


class DirectorySerializer(serializers.Serializer[Any]):
    number = serializers.CharField()
    sender = SenderSerializer()
    has_logo = serializers.BooleanField()
    contacts = ContactSerializer(many=True)
    offered = OfferedFirmSerializer(many=True, help_text="The firms that the drawings name.")


class LogoSerializer(StrictSerializer):
    file = serializers.FileField(help_text="PNG or JPEG.")


def _directory(project: Project) -> Response:
    series = series_of(project)
    fields = {
        "number": project.number,
        "sender": series,
        "has_logo": bool(series.logo),
        "contacts": project.contacts.all(),
        "offered": offered_firms(project),
    }
    return Response(DirectorySerializer(fields).data)


class ProjectDirectory(APIView):
    @extend_schema(responses={200: DirectorySerializer, **errors(404)})
    def get(self, request: Request, project_id: int) -> Response:
        """The project's number, who sends its RFIs, and who answers them."""
        return _directory(get_project(request.user, project_id))

    @extend_schema(request=DirectoryEditSerializer, responses={200: DirectorySerializer, **errors(400, 404)})
    def patch(self, request: Request, project_id: int) -> Response:
        """Set any of them."""
        project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
        set_directory(project=project, user=user, **valid_body(request, DirectoryEditSerializer))
        return _directory(project)


class ProjectLogo(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY, **errors(404)})
    def get(self, request: Request, project_id: int) -> HttpResponse:
        """The sender's logo, as it is printed."""
        if not (sha256 := series_of(get_project(request.user, project_id)).logo):
            raise Http404
        return HttpResponse(blobs.read(sha256), content_type="image/png")

    @extend_schema(request=LogoSerializer, responses={204: None, **errors(400, 404)})
    def post(self, request: Request, project_id: int) -> Response:
        """Set it."""
        project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
        [upload] = paths_of([valid_body(request, LogoSerializer)["file"]])
        set_logo(project=project, user=user, upload=upload)
        return Response(status=204)

    @extend_schema(responses={204: None, **errors(404)})
    def delete(self, request: Request, project_id: int) -> Response:
        """Take it off the RFIs that are not yet sent."""
        project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
        set_logo(project=project, user=user, upload=None)
        return Response(status=204)
