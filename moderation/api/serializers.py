"""The shapes of the queue's requests and answers."""

from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from moderation.api.fields import UserByName
from moderation.flags.answers import OUTCOMES, Answer
from moderation.flags.models import Flag, FlagMessage, FlagReason
from moderation.flags.service import MAX_NOTES
from pipeline.model.analysis import CleanScope
from pipeline.model.finding import Finding
from pipeline.report.wording import REASON_CODES
from review.api.corrections import CorrectionsField
from review.api.serializers import OPTIONAL, SERVER_SET, TEXT_LENGTH, DecisionSerializer
from review.api.strict import StrictSerializer
from review.items.models import Action, ReviewItem
from review.jobs.models import JobEvent


class ResolutionSerializer(StrictSerializer):
    echoed = SERVER_SET

    action = serializers.ChoiceField(Action.choices)
    corrections = CorrectionsField(required=False, allow_null=True, help_text="Only with `corrected`.")
    reason_code = serializers.ChoiceField(list(REASON_CODES.items()), **OPTIONAL)
    notes = serializers.CharField(max_length=TEXT_LENGTH, **OPTIONAL)
    make_precedent = serializers.BooleanField(required=False, allow_null=True, help_text="True unless given.")


class EscalationSerializer(StrictSerializer):
    notes = serializers.CharField(max_length=TEXT_LENGTH, default="", allow_blank=True)


class ReassignmentSerializer(StrictSerializer):
    assigned_to = UserByName(help_text="`me` or a moderator's user name.")


class FlaggingSerializer(StrictSerializer):
    job_id = serializers.IntegerField()
    issue_id = serializers.CharField(help_text="Left out for a missing finding.", **OPTIONAL)
    reason = serializers.ChoiceField(FlagReason.choices)
    notes = serializers.CharField(max_length=MAX_NOTES, **OPTIONAL)


class FlaggedSerializer(serializers.ModelSerializer[ReviewItem]):
    queue_id = serializers.IntegerField(source="pk")

    class Meta:
        model = ReviewItem
        fields = ["queue_id", "status"]
        extra_kwargs = {"status": {"required": True}}


class EntrySerializer(serializers.ModelSerializer[ReviewItem]):
    queue_id = serializers.IntegerField(source="pk")
    job_id = serializers.IntegerField()
    project_id = serializers.IntegerField(source="job.project_id")
    title = serializers.CharField(source="payload.title")
    trades = serializers.ListField(source="payload.trades", child=serializers.CharField(), allow_null=True)
    exposure = serializers.CharField(
        source="payload.exposure", allow_null=True, help_text="Null with no finding."
    )
    scores = serializers.DictField(child=serializers.FloatField(), help_text="From 0 to 100.")
    assigned_to = serializers.CharField(source="assignee.username", allow_null=True)
    age_minutes = serializers.IntegerField(help_text="In the queue, until now or until it was closed.")
    review_ms = serializers.SerializerMethodField(
        help_text="From its claim until now, or until its decision."
    )

    class Meta:
        model = ReviewItem
        fields = [
            *("queue_id", "job_id", "project_id", "review_item_id", "kind", "title", "blocking"),
            *("trades", "exposure"),
            *("priority", "reason", "scores", "status", "action", "escalated"),
            *("assigned_to", "assigned_at", "lease_until"),
            *("created_at", "queued_at", "resolved_at", "age_minutes", "review_ms"),
        ]
        # Else the description would call a field with a default optional.
        extra_kwargs = {name: {"required": True} for name in fields}

    def get_review_ms(self, item: ReviewItem) -> int | None:
        spent = item.time_in_review
        return None if spent is None else spent // timedelta(milliseconds=1)


class EntriesSerializer(serializers.Serializer[Any]):
    items = EntrySerializer(many=True)
    total = serializers.IntegerField(help_text="On all pages.")


class EventSerializer(serializers.ModelSerializer[JobEvent]):
    actor = serializers.CharField(source="actor.username", allow_null=True, help_text="Null for the system.")
    detail = serializers.DictField()

    class Meta:
        model = JobEvent
        fields = ["kind", "actor", "detail", "created_at"]


class WritingSerializer(StrictSerializer):
    text = serializers.CharField(max_length=MAX_NOTES)


class FlagMessageSerializer(serializers.ModelSerializer[FlagMessage]):
    author = serializers.CharField(source="author.username")
    is_question = serializers.BooleanField(help_text="False for a reply of whoever raised the flag.")

    class Meta:
        model = FlagMessage
        fields = ["author", "is_question", "text", "created_at"]


class OwnFlagSerializer(serializers.Serializer[Answer]):
    flag_id = serializers.IntegerField(source="flag.pk")
    job_id = serializers.IntegerField(source="flag.item.job_id")
    issue_id = serializers.CharField(source="flag.item.finding.issue_id", allow_null=True)
    notes = serializers.CharField(source="flag.notes")
    outcome = serializers.ChoiceField(
        [str(outcome) for outcome in OUTCOMES], help_text="The item's, not the flag's."
    )
    awaits_reply = serializers.BooleanField()
    messages = FlagMessageSerializer(source="exchange", many=True)


class OwnFlagsSerializer(serializers.Serializer[Any]):
    items = OwnFlagSerializer(many=True)


class FlagSerializer(serializers.ModelSerializer[Flag]):
    flag_id = serializers.IntegerField(source="pk")
    user = serializers.CharField(source="user.username")
    messages = FlagMessageSerializer(many=True)

    class Meta:
        model = Flag
        fields = ["flag_id", "user", "reason", "notes", "declined", "created_at", "messages"]


@extend_schema_field(Finding)  # type: ignore[arg-type]
class FindingField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Finding | CleanScope) -> dict[str, Any] | None:
        return value.model_dump(mode="json") if isinstance(value, Finding) else None


@extend_schema_field(CleanScope)  # type: ignore[arg-type]
class ScopeField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Finding | CleanScope) -> dict[str, Any] | None:
        return value.model_dump(mode="json") if isinstance(value, CleanScope) else None


class EntryDetailSerializer(EntrySerializer):
    finding = FindingField(source="payload", allow_null=True, help_text="As corrected so far.")
    original = FindingField(source="finding.original", allow_null=True, help_text="As the machine found it.")
    scope = ScopeField(
        source="payload", allow_null=True, help_text="What is judged where there is no finding."
    )
    decisions = DecisionSerializer(source="history", many=True)
    flags = FlagSerializer(many=True)
    history = EventSerializer(source="events", many=True, help_text="Its audit trail, oldest first.")

    class Meta(EntrySerializer.Meta):
        fields = [
            *EntrySerializer.Meta.fields,
            "finding",
            "original",
            "scope",
            "decisions",
            "flags",
            "history",
        ]
