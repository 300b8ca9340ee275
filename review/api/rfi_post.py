"""The routes that send an RFI and record its answer."""

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from review.accounts.access import Right, require
from review.api.errors import errors
from review.api.parsing import ShallowJSONParser, WholeFormParser
from review.api.rfi_serializers import LoggedRfiSerializer, TransmittalSerializer
from review.api.rfis import A_FILE, one_rfi
from review.api.strict import StrictSerializer, valid_body
from review.downloads.responses import script_response, untrusted_file
from review.jobs.uploads import paths_of
from review.rfis.answers import record_answer, remove_file
from review.rfis.log import get_rfi
from review.rfis.models import LINE, PARAGRAPH
from review.rfis.sending import WAYS, send_rfi, stop_sending
from review.rfis.transmittals import SENT_FILES, sent_file


class RfiSendSerializer(StrictSerializer):
    version = serializers.IntegerField(min_value=0, max_value=2**31 - 1, help_text="As last read.")
    way = serializers.ChoiceField(WAYS, required=False, help_text="`mail` where it is left out.")
    cc = serializers.ListField(child=serializers.CharField(max_length=LINE), required=False)
    note = serializers.CharField(max_length=PARAGRAPH, required=False, allow_blank=True)


class RfiAnswerSerializer(StrictSerializer):
    version = serializers.IntegerField(help_text="As last read. Any other gives 409.")
    answer = serializers.CharField(max_length=PARAGRAPH, required=False)
    promises_change = serializers.BooleanField(required=False, allow_null=True)
    files = serializers.ListField(child=serializers.FileField(), required=False)


class RfiSend(APIView):
    @extend_schema(request=RfiSendSerializer, responses={202: TransmittalSerializer, **errors(400, 404, 409)})
    def post(self, request: Request, rfi_pk: int) -> Response:
        """Email it, make an email file of it, or mark it sent. The same request again sends nothing."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        kept = send_rfi(rfi=rfi, user=user, **valid_body(request, RfiSendSerializer))
        return Response(TransmittalSerializer(kept).data, status=202)

    @extend_schema(responses={200: LoggedRfiSerializer, **errors(404, 409)})
    def delete(self, request: Request, rfi_pk: int) -> Response:
        """Stop an email that no worker has taken yet."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        stop_sending(rfi=rfi, user=user)
        return one_rfi(request, get_rfi(user, rfi_pk))


class RfiSentFile(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("sent_file_kind", str, "path", enum=SENT_FILES)], responses=A_FILE
    )
    def get(
        self, request: Request, rfi_pk: int, transmittal_id: int, sent_file_kind: str
    ) -> HttpResponseBase:
        """The PDF or the email, as it went out."""
        rfi = get_rfi(request.user, rfi_pk)
        return script_response(request, sent_file(rfi, transmittal_id, sent_file_kind))


class RfiAnswer(APIView):
    parser_classes = (ShallowJSONParser, WholeFormParser)

    @extend_schema(request=RfiAnswerSerializer, responses={200: LoggedRfiSerializer, **errors(400, 404, 409)})
    def post(self, request: Request, rfi_pk: int) -> Response:
        """Record its answer, add files to it, or say whether it promises a change to the drawings."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        body = valid_body(request, RfiAnswerSerializer)
        paths = paths_of(body.pop("files", ()))
        return one_rfi(request, record_answer(rfi=rfi, user=user, paths=paths, **body))


class RfiAnswerFile(APIView):
    @extend_schema(responses=A_FILE)
    def get(self, request: Request, rfi_pk: int, file_id: int) -> HttpResponseBase:
        """A file of its answer."""
        file = get_object_or_404(get_rfi(request.user, rfi_pk).answer_files, pk=file_id)
        return untrusted_file(file.blob, file.name)

    @extend_schema(responses={200: LoggedRfiSerializer, **errors(404, 409)})
    def delete(self, request: Request, rfi_pk: int, file_id: int) -> Response:
        """Take a file off its answer."""
        rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
        return one_rfi(request, remove_file(rfi=rfi, user=user, file_id=file_id))
