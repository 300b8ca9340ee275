"""The shapes of requests and answers."""

from typing import Any, get_args

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from pipeline.model import limits
from pipeline.model.analysis import CleanScope
from pipeline.model.config import Mode
from pipeline.model.finding import SEVERITIES, Finding
from pipeline.model.report import ReviewSummary
from pipeline.model.stated_facts import StatedFacts, Use
from pipeline.report.wording import REASON_CODES
from review.api.corrections import CorrectionsField
from review.api.strict import StrictSerializer
from review.api.trades import TradeQuery
from review.decisions.corrections import CORRECTABLE_CATEGORIES
from review.email.models import JobEmail
from review.items.listing import review_progress
from review.items.models import Choice, Decision, ReviewItem
from review.jobs.models import Job
from review.jobs.progress import wave_progress
from review.jobs.spending import spending
from review.jobs.time_left import time_left
from review.lifecycle.submit import NAME_LENGTH
from review.projects.facts import FACT_LENGTH, stated_in
from review.publishing.outstanding import Outstanding, outstanding
from review.reissue.carry_over import Reissue

#: Characters in a comment or an answer: several pages.
TEXT_LENGTH = 10_000
SERVER_SET = ("reviewer", "reviewed_at", "queue_id")
OPTIONAL: dict[str, Any] = {"required": False, "allow_blank": True, "allow_null": True}


class SubmissionSerializer(serializers.Serializer[Any]):
    # An empty file is let through, so that the intake's message names it.
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    project = serializers.CharField(
        max_length=NAME_LENGTH, default="", allow_blank=True, help_text="A name. A new one makes a project."
    )
    name = serializers.CharField(max_length=NAME_LENGTH, default="", allow_blank=True)
    mode = serializers.ChoiceField(get_args(Mode), default="agent")
    reissue = serializers.ChoiceField(
        get_args(Reissue),
        default="full",
        help_text="`partial` lays the files over the project's current set.",
    )
    flagged = serializers.BooleanField(default=False, help_text="Review a job that would skip the gate.")
    forbid_models = serializers.BooleanField(
        default=False, help_text="Never send the project's drawings to a model. Only an admin can undo it."
    )
    place = serializers.CharField(max_length=FACT_LENGTH, **OPTIONAL)
    codes = serializers.CharField(max_length=FACT_LENGTH, help_text="IBC 2021, NEC 2020", **OPTIONAL)
    occupancy = serializers.CharField(max_length=FACT_LENGTH, **OPTIONAL)
    construction_type = serializers.CharField(max_length=FACT_LENGTH, **OPTIONAL)
    sprinklered = serializers.BooleanField(required=False, allow_null=True)
    use = serializers.ChoiceField(get_args(Use), **OPTIONAL)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        others = {name: value for name, value in attrs.items() if name not in StatedFacts.model_fields}
        return {**others, "stated": stated_in(attrs)}


class DecisionInputSerializer(StrictSerializer):
    echoed = SERVER_SET

    review_item_id = serializers.CharField()
    decision = serializers.ChoiceField(Choice.choices)
    reason_code = serializers.ChoiceField(list(REASON_CODES.items()), **OPTIONAL)
    category_correction = serializers.ChoiceField(CORRECTABLE_CATEGORIES, **OPTIONAL)
    severity_correction = serializers.ChoiceField(SEVERITIES, **OPTIONAL)
    comment = serializers.CharField(max_length=TEXT_LENGTH, **OPTIONAL)
    clarification_answer = serializers.CharField(max_length=TEXT_LENGTH, **OPTIONAL)
    corrections = CorrectionsField(required=False, allow_null=True)
    make_precedent = serializers.BooleanField(required=False, allow_null=True, help_text="True unless given.")


class DecisionsSerializer(StrictSerializer):
    decisions = serializers.ListSerializer[Any](
        child=DecisionInputSerializer(),
        max_length=limits.DECISIONS.most,
        error_messages={"max_length": f"The request is {limits.DECISIONS.refusal}"},
    )


class ProgressSerializer(serializers.Serializer[ReviewSummary]):
    completed = serializers.IntegerField(help_text="Blocking items that are decided.")
    remaining = serializers.IntegerField(help_text="Blocking items that are not.")
    total = serializers.IntegerField(help_text="All items, blocking or not.")

    def get_fields(self) -> dict[str, Any]:
        # As a class attribute this would collide with the `required` that every field has.
        return {"required": serializers.IntegerField(help_text="Blocking items."), **super().get_fields()}


class WaveSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    state = serializers.CharField(help_text="waiting, running, done or failed")
    done = serializers.IntegerField()
    failed = serializers.IntegerField()
    total = serializers.IntegerField()


class TimeLeftSerializer(serializers.Serializer[Any]):
    seconds = serializers.IntegerField()
    at_least = serializers.BooleanField(help_text="Model waves that have not begun are not counted.")


class SumsSerializer(serializers.Serializer[Any]):
    calls = serializers.IntegerField()
    reused = serializers.IntegerField(help_text="Calls answered from a kept answer, at no cost.")
    failed = serializers.IntegerField()
    pictures = serializers.IntegerField()
    prompt_tokens = serializers.IntegerField()
    cached_tokens = serializers.IntegerField(help_text="Prompt tokens that the provider read from its cache.")
    completion_tokens = serializers.IntegerField()
    cost = serializers.FloatField(allow_null=True, help_text="Dollars. Null where the server did not say.")
    charge = serializers.FloatField(help_text="Dollars counted against the budget.")
    seconds = serializers.FloatField()


class SpendingSerializer(serializers.Serializer[Any]):
    stages = serializers.DictField(child=SumsSerializer(), help_text="By stage, such as `agent.verify`.")
    total = SumsSerializer()
    estimate_usd = serializers.FloatField(help_text="From the number of pages alone.")
    budget_usd = serializers.FloatField(allow_null=True)


class EmailSerializer(serializers.ModelSerializer[JobEmail]):
    kind = serializers.CharField()
    state = serializers.CharField()

    class Meta:
        model = JobEmail
        fields = ["kind", "state"]


class JobSerializer(serializers.ModelSerializer[Job]):
    project = serializers.CharField(source="project.name")
    mode = serializers.ChoiceField(get_args(Mode), source="config.mode")

    class Meta:
        model = Job
        fields = [
            "id",
            "status",
            "name",
            "project",
            "project_id",
            "previous",
            "mode",
            "flagged",
            "created_at",
        ]


class JobDetailSerializer(JobSerializer):
    review = serializers.SerializerMethodField()
    waves = serializers.SerializerMethodField()
    short_of_room = serializers.BooleanField(help_text="The server's disk is full, which holds the job up.")
    time_left = serializers.SerializerMethodField()
    model_calls = serializers.SerializerMethodField()
    prompt_versions = serializers.DictField()
    emails = EmailSerializer(many=True)

    class Meta(JobSerializer.Meta):
        fields = [
            *JobSerializer.Meta.fields,
            "policy",
            "error",
            "short_of_room",
            "review",
            "waves",
            "time_left",
            "model_calls",
            "prompt_versions",
            "emails",
        ]

    @extend_schema_field(ProgressSerializer)
    def get_review(self, job: Job) -> Any:
        return ProgressSerializer(review_progress(job)).data

    @extend_schema_field(WaveSerializer(many=True))
    def get_waves(self, job: Job) -> Any:
        return WaveSerializer(wave_progress(job), many=True).data

    @extend_schema_field(TimeLeftSerializer(allow_null=True))
    def get_time_left(self, job: Job) -> Any:
        return TimeLeftSerializer(left).data if (left := time_left(job, wave_progress(job))) else None

    @extend_schema_field(SpendingSerializer(allow_null=True))
    def get_model_calls(self, job: Job) -> Any:
        return SpendingSerializer(spent).data if (spent := spending(job)) else None


class DecisionSerializer(serializers.ModelSerializer[Decision]):
    reviewer = serializers.CharField(source="reviewer.username")
    clarification_answer = serializers.CharField(source="answer")
    corrections = serializers.SerializerMethodField()

    class Meta:
        model = Decision
        fields = [
            "decision",
            "reason_code",
            "comment",
            "clarification_answer",
            "corrections",
            "reviewer",
            "reviewed_at",
            "automatic",
        ]

    def get_corrections(self, decision: Decision) -> dict[str, Any]:
        return {correction.field: correction.diff for correction in decision.corrections.all()}


class ItemSerializer(serializers.ModelSerializer[ReviewItem]):
    queue_id = serializers.IntegerField(source="pk")
    reasons = serializers.ListField(child=serializers.CharField())
    payload = serializers.SerializerMethodField()
    history = DecisionSerializer(many=True)

    class Meta:
        model = ReviewItem
        fields = [
            "review_item_id",
            "queue_id",
            "kind",
            "blocking",
            "sampled",
            "reasons",
            "status",
            "payload",
            "history",
        ]

    @extend_schema_field(
        PolymorphicProxySerializer("Payload", [Finding, CleanScope], resource_type_field_name=None)  # type: ignore[list-item]
    )
    def get_payload(self, item: ReviewItem) -> dict[str, Any]:
        return item.payload.model_dump(mode="json")


class OutstandingSerializer(serializers.Serializer[Outstanding]):
    warnings = serializers.ListField(child=serializers.CharField(), help_text="The rest, in words.")
    unread_sheets = serializers.ListField(child=serializers.CharField())
    partly_read_sheets = serializers.ListField(child=serializers.CharField())
    gaps = serializers.SerializerMethodField(help_text="The `issue_id` of each `analysis_gap`.")
    undecided_findings = serializers.SerializerMethodField(help_text="Their RFIs are marked unreviewed.")
    open_questions = serializers.SerializerMethodField(help_text="They get no RFI until they are settled.")

    def get_open_questions(self, left: Outstanding) -> list[str]:
        return [finding.issue_id for finding in left.open_questions]

    def get_gaps(self, left: Outstanding) -> list[str]:
        return [gap.issue_id for gap in left.gaps]

    def get_undecided_findings(self, left: Outstanding) -> list[str]:
        return [finding.issue_id for finding in left.undecided_findings]


class FinalizingSerializer(JobSerializer):
    outstanding = serializers.SerializerMethodField()

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "outstanding"]

    @extend_schema_field(OutstandingSerializer)
    def get_outstanding(self, job: Job) -> Any:
        return OutstandingSerializer(outstanding(job)).data


class QueueSerializer(serializers.Serializer[Any]):
    queue = ItemSerializer(many=True)
    progress = ProgressSerializer()


class DecidedSerializer(serializers.Serializer[Any]):
    saved = serializers.IntegerField()
    progress = ProgressSerializer()


class ReportQuery(TradeQuery):
    version = serializers.IntegerField(min_value=1, required=False, help_text="Without it, the latest.")


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField(
        required=False, help_text="A malformed body has messages by field instead."
    )


class UndecidedSerializer(ErrorSerializer):
    undecided = serializers.ListField(child=serializers.CharField(), required=False)
