"""The bodies and answers of the RFI routes."""

from typing import Any

from rest_framework import serializers

from review.api.strict import StrictSerializer
from review.rfis.models import LINE, PARAGRAPH, LoggedRfi, Stage
from review.rfis.post_models import AnswerFile, Transmittal
from review.rfis.series import MAX_DAYS, MAX_NUMBER
from review.rfis.standing import SHOWN


def _text(length: int, allow_blank: bool = True, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=length, required=False, allow_blank=allow_blank, **options)


class RfiEditSerializer(StrictSerializer):
    version = serializers.IntegerField(help_text="As last read. Any other gives 409.")
    reason = _text(LINE, help_text="Needed once the RFI has been sent.")
    subject = _text(LINE, allow_blank=False)
    references = _text(PARAGRAPH, help_text="One a line.")
    specification = _text(PARAGRAPH, help_text="Sections, one a line.")
    background = _text(PARAGRAPH)
    question = _text(PARAGRAPH, allow_blank=False)
    proposed_answer = _text(PARAGRAPH)
    discipline = _text(LINE)
    cost_impact = _text(LINE)
    schedule_impact = _text(LINE)
    due_on = serializers.DateField(required=False)


class RfiStatusSerializer(StrictSerializer):
    version = serializers.IntegerField(help_text="As last read. Any other gives 409.")
    status = serializers.ChoiceField(Stage.choices)
    answer = _text(PARAGRAPH)


class RfiSeriesSerializer(StrictSerializer):
    firm = _text(200)
    prefix = _text(20, trim_whitespace=False)
    next_number = serializers.IntegerField(min_value=1, required=False)
    days_to_answer = serializers.IntegerField(min_value=1, max_value=MAX_DAYS, required=False)

    def validate_next_number(self, number: int) -> int:
        # Not `max_value`, since the series itself may count past it.
        if number > MAX_NUMBER:
            raise serializers.ValidationError(f"At most {MAX_NUMBER}.")
        return number


class RfiEntrySerializer(serializers.Serializer[Any]):
    job_id = serializers.IntegerField()
    issue_id = serializers.CharField(source="rfi.issue_id")


class RfiFindingSerializer(serializers.Serializer[Any]):
    subject = serializers.CharField()
    question = serializers.CharField()
    mark = serializers.CharField(help_text="`revised`, `withdrawn` or empty.")
    raised_as = RfiEntrySerializer(source="entries", many=True)
    reissue = serializers.CharField(
        source="reissue.outcome", allow_null=True, help_text="`fixed`, `still_open` or `rejected`."
    )
    reissue_job_id = serializers.IntegerField(source="reissue.job_id", allow_null=True)


class RfiLogQuery(serializers.Serializer[Any]):
    show = serializers.ChoiceField(list(SHOWN), required=False, allow_blank=True)


class TransmittalSerializer(serializers.ModelSerializer[Any]):
    way = serializers.CharField(help_text="`mail`, `eml`, `marked` or `revised`.")
    state = serializers.CharField(help_text="`waiting`, `sending`, `done`, `failed` or `unknown`.")
    by = serializers.CharField(source="by.username")
    cc = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Transmittal
        fields = ("id", "revision", "way", "state", "by", "at", "to_name", "to_email", "cc", "note", "error")


class AnswerFileSerializer(serializers.ModelSerializer[Any]):
    class Meta:
        model = AnswerFile
        fields = ("id", "name", "size")


class PromiseSerializer(serializers.Serializer[Any]):
    outcome = serializers.CharField(help_text="`made`, `not_made`, `not_checked` or `no_issue_yet`.")
    job_id = serializers.IntegerField(allow_null=True)


class LoggedRfiSerializer(serializers.ModelSerializer[Any]):
    mark = serializers.CharField(help_text="`revised`, `withdrawn` or empty.")
    priority = serializers.CharField()
    trades = serializers.ListField(child=serializers.CharField(), help_text="Those of its findings.")
    overdue = serializers.BooleanField()
    days_overdue = serializers.IntegerField()
    ball = serializers.CharField(help_text="Who acts next: `ours`, `theirs` or empty.")
    ball_with = serializers.CharField()
    promise = PromiseSerializer(allow_null=True, help_text="Null unless its answer promises a change.")
    transmittals = TransmittalSerializer(many=True)
    answer_files = AnswerFileSerializer(many=True)
    fixed = serializers.BooleanField(help_text="A reissue has fixed each of its findings.")
    unreviewed = serializers.BooleanField(help_text="It has a finding that nobody decided.")
    joined = serializers.BooleanField(source="is_joined", help_text="Drafts were joined to make it.")
    former_ids = serializers.ListField(child=serializers.CharField(), help_text="Its earlier numbers.")
    findings = RfiFindingSerializer(source="items", many=True)

    class Meta:
        model = LoggedRfi
        fields = (
            *("id", "rfi_id", "project_id", "job_id", "kind", "version", "status", "mark", "priority"),
            *("joined", "former_ids"),
            *(
                "subject",
                "references",
                "specification",
                "background",
                "question",
                "proposed_answer",
                "discipline",
            ),
            *("cost_impact", "schedule_impact", "due_on", "sent_on", "answer", "answered_on"),
            *("revision", "revision_note", "overdue", "fixed", "unreviewed", "trades", "findings"),
            *("days_overdue", "ball", "ball_with", "promise", "transmittals", "answer_files"),
        )

    def to_representation(self, instance: Any) -> dict[str, Any]:
        fields = super().to_representation(instance)
        return fields if self.context.get("as_stored") else fields | {"background": instance.shown_background}


class RfiLogSerializer(serializers.Serializer[Any]):
    items = LoggedRfiSerializer(many=True)
    total = serializers.IntegerField()


class RfiEventSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    actor = serializers.CharField(source="actor.username", allow_null=True)
    created_at = serializers.DateTimeField()
    detail = serializers.JSONField()
