"""The `moderation` routes, but for stats and labels. Each translates HTTP for a service."""

from django.db.models import prefetch_related_objects
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from moderation.api import serializers as shapes
from moderation.api.filters import PARAMETERS, QueueQuery
from moderation.flags.answers import answers_to
from moderation.flags.exchange import get_flag, own_flags, write_on
from moderation.flags.service import flag
from moderation.queue.answer_views import note_answers_listed
from moderation.queue.claims import claim, claim_next, release, renew
from moderation.queue.listing import get_item, queue_items
from moderation.queue.resolve import resolve
from moderation.queue.seniors import escalate, reassign
from review.accounts.access import Right, require
from review.api.errors import errors
from review.api.strict import valid_body
from review.items.models import ReviewItem
from review.jobs.access import get_job
from review.precedents.applying import reopen

_CHANGED = {200: shapes.EntrySerializer, **errors(404, 409)}
_CHANGED_BY_BODY = _CHANGED | errors(400)


def _entry(item: ReviewItem) -> Response:
    return Response(shapes.EntrySerializer(item).data)


def _detail(request: Request, queue_id: int) -> Response:
    item = get_item(request.user, queue_id)
    prefetch_related_objects([item], "events__actor", "flags__user", "flags__messages__author")
    return Response(shapes.EntryDetailSerializer(item).data)


class QueueRoute(APIView):
    @extend_schema(
        operation_id="moderation_queue_list",
        parameters=PARAMETERS,
        responses={200: shapes.EntriesSerializer, **errors(400)},
    )
    def get(self, request: Request) -> Response:
        """The shared queue: the most urgent first, then the oldest."""
        user = require(request.user, Right.DECIDE)
        query = QueueQuery(data=request.query_params, context={"request": request})
        query.is_valid(raise_exception=True)
        items = queue_items(user, query.validated_data["filters"])
        listed = items[query.validated_data["page"]]
        note_answers_listed(request, (item.pk for item in listed if item.history))
        page = {"items": listed, "total": items.count()}
        return Response(shapes.EntriesSerializer(page).data)


class EntryRoute(APIView):
    @extend_schema(responses={200: shapes.EntryDetailSerializer, **errors(404)})
    def get(self, request: Request, queue_id: int) -> Response:
        """An entry, its finding and its history. Reading claims nothing."""
        return _detail(request, queue_id)


class NextRoute(APIView):
    @extend_schema(
        request=None,
        responses={
            200: shapes.EntryDetailSerializer,
            204: OpenApiResponse(description="No item is free for the caller."),
            **errors(),
        },
    )
    def post(self, request: Request) -> Response:
        """Claim the most urgent free item."""
        item = claim_next(user=require(request.user, Right.DECIDE))
        note_answers_listed(request, [item.pk] if item else [])
        return _detail(request, item.pk) if item else Response(status=204)


class ClaimRoute(APIView):
    @extend_schema(request=None, responses=_CHANGED)
    def post(self, request: Request, queue_id: int) -> Response:
        """Hold the item until `lease_until`. Of many callers at once, one wins."""
        user = require(request.user, Right.DECIDE)
        return _entry(claim(user=user, item=get_item(user, queue_id)))


class RenewRoute(APIView):
    @extend_schema(request=None, responses=_CHANGED)
    def post(self, request: Request, queue_id: int) -> Response:
        """Extend the caller's claim, unless it has lapsed."""
        user = require(request.user, Right.DECIDE)
        return _entry(renew(user=user, item=get_item(user, queue_id)))


class ReleaseRoute(APIView):
    @extend_schema(request=None, responses=_CHANGED)
    def post(self, request: Request, queue_id: int) -> Response:
        """Give the caller's claim back."""
        user = require(request.user, Right.DECIDE)
        return _entry(release(user=user, item=get_item(user, queue_id)))


class EscalateRoute(APIView):
    @extend_schema(request=shapes.EscalationSerializer, responses=_CHANGED_BY_BODY)
    def post(self, request: Request, queue_id: int) -> Response:
        """Leave the item for a senior moderator."""
        user = require(request.user, Right.DECIDE)
        item = get_item(user, queue_id)
        return _entry(escalate(user=user, item=item, **valid_body(request, shapes.EscalationSerializer)))


class ReopenRoute(APIView):
    @extend_schema(request=None, responses=_CHANGED)
    def post(self, request: Request, queue_id: int) -> Response:
        """Put an item that a gold precedent decided before a person."""
        user = require(request.user, Right.DECIDE)
        return _entry(reopen(user=user, item=get_item(user, queue_id)))


class ReassignRoute(APIView):
    @extend_schema(request=shapes.ReassignmentSerializer, responses=_CHANGED_BY_BODY)
    def post(self, request: Request, queue_id: int) -> Response:
        """As a senior moderator, hand the item to someone, whoever holds it."""
        user = require(request.user, Right.REASSIGN)
        item = get_item(user, queue_id)
        to = valid_body(request, shapes.ReassignmentSerializer)["assigned_to"]
        return _entry(reassign(user=user, item=item, to=to))


class ResolveRoute(APIView):
    @extend_schema(
        request=shapes.ResolutionSerializer,
        responses={200: shapes.EntryDetailSerializer, **errors(400, 404, 409)},
    )
    def put(self, request: Request, queue_id: int) -> Response:
        """Decide an item that is free or the caller's. Only `rejected` needs a reason code."""
        user = require(request.user, Right.DECIDE)
        item = get_item(user, queue_id)
        resolve(user=user, item=item, **valid_body(request, shapes.ResolutionSerializer))
        return _detail(request, queue_id)


class FlagRoute(APIView):
    @extend_schema(
        request=shapes.FlaggingSerializer,
        responses={201: shapes.FlaggedSerializer, **errors(400, 404, 409, 429)},
    )
    def post(self, request: Request) -> Response:
        """Flag a finding of a published report, or one that it lacks."""
        user = require(request.user, Right.READ)
        body = valid_body(request, shapes.FlaggingSerializer)
        job = get_job(user, body.pop("job_id"))
        item = flag(user=user, job=job, issue_id=body.pop("issue_id", None), **body)
        return Response(shapes.FlaggedSerializer(item).data, status=201)


class OwnFlagsRoute(APIView):
    @extend_schema(
        operation_id="moderation_flags_list", responses={200: shapes.OwnFlagsSerializer, **errors()}
    )
    def get(self, request: Request) -> Response:
        """The caller's own flags, newest first, with what moderators asked about them."""
        flags = own_flags(require(request.user, Right.READ)).reverse()
        return Response(shapes.OwnFlagsSerializer({"items": answers_to(flags)}).data)


class FlagMessagesRoute(APIView):
    @extend_schema(
        request=shapes.WritingSerializer,
        responses={201: shapes.FlagMessageSerializer, **errors(400, 404, 409)},
    )
    def post(self, request: Request, flag_id: int) -> Response:
        """As a moderator, ask whoever raised an open flag. As that person, reply."""
        user = require(request.user, Right.READ)
        raised = get_flag(user, flag_id)
        message = write_on(user=user, flag=raised, **valid_body(request, shapes.WritingSerializer))
        return Response(shapes.FlagMessageSerializer(message).data, status=201)
