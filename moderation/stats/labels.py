"""One label a decision. Each field is a known word or fits a strict pattern, so none holds drawing text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from pydantic import Field

from moderation.stats.scrubbing import drawing_type, known_disciplines, location_key, sheet_numbers
from pipeline.model.config import Mode
from pipeline.model.finding import Category, Confidence, Evidence, Finding, Record, Severity, Stage
from review.counters.vocabulary import check_name, model_name
from review.items.models import Decision, ReviewItem
from review.jobs.ledger import FOR_QUESTIONS
from review.jobs.models import Job, ModelCall
from review.reports.current import load_analysis

_FINDING_ID = re.compile(r"finding:(AGENT|REVIEWER)-[0-9]+")


class LabelText(Record):
    title: str
    description: str
    location: str
    quotes: list[str]
    comment: str
    clarification_answer: str


class DecisionLabel(Record):
    """What the machine said, before any correction, and what was decided."""

    id: int
    review_item_id: str = Field(description="`KIND:QUEUE_ID` where the item's own id could hold text.")
    queue_id: int
    kind: str
    job_id: int
    pipeline_mode: Mode
    source_stage: Stage | None = None
    check: str | None = None
    category: Category | None = None
    severity: Severity | None = None
    confidence: Confidence | None = None
    decision: str
    reason_code: str | None
    corrected: list[str] = Field(description="The names of the fields that this decision corrected.")
    automatic: bool = Field(description="Copied from a gold precedent.")
    location: str | None = Field(default=None, description="Only a level, a grid or a room number.")
    disciplines: list[str] = []
    sheets: list[str]
    drawing_type: str | None = Field(description="From the title of the first sheet that is quoted.")
    models_used: list[str] = Field(description="The models that the job called.")
    created_at: datetime
    text: LabelText | None = Field(description="Null unless `REVIEW_AGGREGATE_INCLUDE_TEXT` is set.")


def labelled_decisions() -> QuerySet[Decision]:
    """Oldest first, so that a new decision never shifts a page."""
    related = Decision.objects.select_related("item__job", "item__finding", "clarification")
    return related.prefetch_related("corrections").order_by("id")


def labels(decisions: Sequence[Decision]) -> list[DecisionLabel]:
    jobs = {decision.item.job_id: decision.item.job for decision in decisions}
    models = _models_called(jobs)
    titles = {job_id: _sheet_titles(job) for job_id, job in jobs.items()}
    return [_label(d, titles[d.item.job_id], sorted(models[d.item.job_id])) for d in decisions]


def _label(decision: Decision, titles: dict[tuple[str, int], str], models: list[str]) -> DecisionLabel:
    item = decision.item
    subject = item.finding.original if item.finding else item.payload
    first = subject.evidence[0] if subject.evidence else None
    title = titles.get((first.file, first.page)) if first else None
    finding = subject if isinstance(subject, Finding) else None
    with_text = settings.REVIEW_AGGREGATE_INCLUDE_TEXT
    return DecisionLabel(
        id=decision.pk,
        review_item_id=_item_id(item),
        queue_id=item.pk,
        kind=item.kind,
        job_id=item.job_id,
        pipeline_mode=item.job.config_json["mode"],
        decision=decision.decision,
        reason_code=decision.reason_code or None,
        corrected=[correction.field for correction in decision.corrections.all()],
        automatic=decision.automatic,
        sheets=sheet_numbers(subject.sheets),
        drawing_type=drawing_type(title) if title else None,
        models_used=models,
        created_at=decision.reviewed_at,
        text=_text(decision, subject.title, finding, subject.evidence) if with_text else None,
        **(_finding_fields(finding) if finding else {}),
    )


def _finding_fields(finding: Finding) -> dict[str, Any]:
    return {
        "source_stage": finding.source_stage,
        "check": check_name(finding.check),
        "category": finding.category,
        "severity": finding.severity,
        "confidence": finding.confidence,
        "location": location_key(finding.location),
        "disciplines": known_disciplines(finding.disciplines),
    }


def _item_id(item: ReviewItem) -> str:
    """A clean scope's id is made of what it is about: a mark, a room's name, a file."""
    return item.review_item_id if _FINDING_ID.fullmatch(item.review_item_id) else f"{item.kind}:{item.pk}"


def _text(decision: Decision, title: str, finding: Finding | None, evidence: Sequence[Evidence]) -> LabelText:
    return LabelText(
        title=title,
        description=finding.description if finding else "",
        location=finding.location if finding else "",
        quotes=[quote.source_text for quote in evidence],
        comment=decision.comment,
        clarification_answer=decision.answer,
    )


def _sheet_titles(job: Job) -> dict[tuple[str, int], str]:
    sheets = load_analysis(job.analysis).report.sheet_index
    return {(sheet.file, sheet.page): sheet.title for sheet in sheets if sheet.title}


def _models_called(jobs: dict[int, Job]) -> dict[int, set[str]]:
    called: dict[int, set[str]] = defaultdict(set)
    stages = (
        ModelCall.objects.filter(~FOR_QUESTIONS, job__in=jobs)
        .order_by()
        .values_list("job_id", "stage")
        .distinct()
    )
    for job_id, stage in stages:
        if configured := jobs[job_id].config_json["models"]:
            called[job_id].add(model_name(configured["stages"][stage]["model"]))
    return called
