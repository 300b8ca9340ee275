"""The route that takes a marked-up set back in."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from review.accounts.access import Right, require
from review.amend.markups.plan import Outcome
from review.amend.markups.reading import read_markups
from review.amend.markups.taking import preview_markups, take_markups
from review.api.errors import errors
from review.api.parsing import WholeFormParser
from review.api.strict import StrictSerializer, valid_body
from review.errors import Invalid
from review.jobs.access import get_job
from review.jobs.uploads import paths_of

DRY_RUN = "Say what would happen, and change nothing."


class MarkupQuery(StrictSerializer):
    """Strict, since a mistyped `dry_run` would otherwise make the changes."""

    dry_run = serializers.BooleanField(required=False, allow_null=True, help_text=DRY_RUN)


class MarkupUploadSerializer(MarkupQuery):
    file = serializers.FileField(help_text="This job's `marked-up.pdf`, as an editor saved it.")


class MarkupQuoteSerializer(serializers.Serializer[Any]):
    file = serializers.CharField()
    page = serializers.IntegerField()
    box = serializers.ListField(child=serializers.FloatField())
    source_text = serializers.CharField(allow_blank=True)


class MarkupEntrySerializer(serializers.Serializer[Any]):
    outcome = serializers.CharField(help_text=f"One of {', '.join(Outcome.values)}.")
    issue_id = serializers.CharField(allow_null=True)
    title = serializers.CharField()
    sheets = serializers.ListField(child=serializers.CharField())
    authors = serializers.ListField(child=serializers.CharField())
    reason_code = serializers.CharField(allow_blank=True)
    comment = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True, help_text="Why nothing happens, or what else does.")
    quotes = MarkupQuoteSerializer(many=True)


class MarkupsSerializer(serializers.Serializer[Any]):
    file = serializers.CharField()
    dry_run = serializers.BooleanField()
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="By outcome.")
    entries = MarkupEntrySerializer(many=True)


class Markups(APIView):
    parser_classes = [WholeFormParser]

    @extend_schema(
        parameters=[MarkupQuery],
        request=MarkupUploadSerializer,
        responses={200: MarkupsSerializer, **errors(400, 404, 409)},
    )
    def post(self, request: Request, id: int) -> Response:
        """Turn a marked-up set's review states into decisions, and a reviewer's own marks into findings."""
        job = get_job(request.user, id)
        user = require(request.user, Right.DECIDE)
        query = MarkupQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        body = valid_body(request, MarkupUploadSerializer)
        if len(files := request.FILES.getlist("file")) > 1:
            raise Invalid("Send one file at a time.")
        # A bare `?dry_run` asks for one too.
        asked = (query.validated_data, body)
        bare = "" in (request.query_params.get("dry_run"), request.POST.get("dry_run"))
        dry_run = bare or any(given.get("dry_run") for given in asked)
        returned = read_markups(job=job, user=user, path=paths_of(files)[0])
        plan = (preview_markups if dry_run else take_markups)(job=job, user=user, returned=returned)
        shown = {"file": plan.file, "dry_run": dry_run, "counts": plan.counts, "entries": plan.entries}
        return Response(MarkupsSerializer(shown).data)
