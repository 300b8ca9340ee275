"""A finding, as it stands in `conflicts.json`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, computed_field

from pipeline.model.exposure import Assessment, Exposure, Facets, assess
from pipeline.model.geometry import Box, Point, bounds, union
from pipeline.model.page import PageRef, ReadBy
from pipeline.model.phrases import sheet_name

Severity = Literal["critical", "high", "medium", "low"]
Confidence = Literal["high", "medium", "low"]
Stage = Literal["conflict", "code", "constructability", "completeness"]
Category = Literal[
    "missing_element",
    "ada",
    "tas_tdlr",
    "egress",
    "fire_separation",
    "occupancy",
    "spatial_clash",
    "clearance_conflict",
    "penetration_conflict",
    "elevation_disagreement",
    "dimension_disagreement",
    "schedule_disagreement",
    "note_or_spec_contradiction",
    "broken_reference",
    "sheet_index",
    "detail_gap",
    "analysis_gap",
]
ReviewState = Literal["unreviewed", "confirmed", "unsure", "clarified", "rejected"]

#: Worst first.
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
CATEGORIES: tuple[Category, ...] = get_args(Category)
#: Whoever found it, a drafter can mend one of these without a design decision.
DRAFTING_CATEGORIES = ("sheet_index", "broken_reference")
#: On the Brain's scale of 1 to 5. From here up, a finding is worth an RFI of its own.
WEIGHTY = 4
#: The foot of that scale.
PAPERWORK = 1
LOW_CONFIDENCE_UNDER = 50
HIGH_CONFIDENCE_FROM = 80
#: Why a finding is suppressed when a rerun with a reviewer's answer no longer gives it.
ANSWERED = "resolved_by_clarification"
#: Why a finding is suppressed when the checks no longer give it once a reviewer has corrected a sheet.
SHEET_CORRECTED = "sheet_corrected"
#: Why a finding is suppressed when the challenger has quoted what answers it.
DISPROVED = "disproved"
#: The `check` of a finding that a reviewer added.
BY_REVIEWER = "reviewer"
#: How its id starts, in the job to which it was added.
ADDED_PREFIX = "REVIEWER-"
#: Why a finding is suppressed when it may come only from sheets that a partial issue leaves out.
NOT_REISSUED = "sheet_not_reissued"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Measured(Record):
    """Linework that a check measured."""

    #: What it is: "dimension line", "door swing".
    kind: str
    #: A line through these points of the page. An outline ends where it began.
    points: tuple[Point, ...] = Field(min_length=2)
    #: What it measures in the building: `12'-4"`. Empty where only its place matters.
    value: str = ""

    @property
    def words(self) -> str:
        return f"{self.kind}, drawn {self.value}" if self.value else self.kind


class Evidence(Record):
    file: str
    page: int
    sheet: str | None
    box: Box
    source_text: str
    read_by: ReadBy = "text"
    #: What this quote is, in a few words: "sheet index", "title block".
    role: str = ""
    measured: Measured | None = Field(default=None, exclude_if=lambda measured: measured is None)

    @property
    def extent(self) -> Box:
        """Its box, and what was measured."""
        return union([self.box, bounds(self.measured.points)]) if self.measured else self.box

    @property
    def is_linework(self) -> bool:
        """Whether it quotes no words, and its box is only where the measured lines lie."""
        return self.measured is not None and not self.source_text

    @property
    def ref(self) -> PageRef:
        return PageRef(self.file, self.page)

    @property
    def sheet_name(self) -> str:
        return sheet_name(self.sheet, self.file, self.page)


class QuoteVerdict(Record):
    """What a second look at the sheet found, for the quote at the same position in `evidence`."""

    verdict: Literal["confirmed", "corrected", "not_found", "unchecked"]
    actual_text: str | None = None


class Verification(Record):
    status: Literal["confirmed", "mixed", "refuted", "unverified"] = "unverified"
    verdicts: tuple[QuoteVerdict, ...] = ()


class Look(Record):
    """One thing that a model was shown, or asked a tool for."""

    #: In words: `Searched for "fire pit"`.
    what: str
    #: Null where it is no one place, as with a search.
    file: str | None = None
    page: int | None = None
    sheet: str | None = None
    box: Box | None = None


class Challenge(Record):
    """What came of a model's attempt to disprove a finding."""

    verdict: Literal["stands", "doubtful", "disproved"]
    reason: str
    #: What it holds against the finding. Each quote was found on its sheet.
    evidence: tuple[Evidence, ...] = ()
    looked_at: tuple[Look, ...] = ()


class Touch(Record):
    """An addendum's item that bears on a finding's evidence."""

    #: "Addendum 2, item 02-01".
    item: str
    #: What both name. With `sheet`, it is no more than the same sheet or section.
    by: Literal["view", "mark", "words", "sheet"]
    #: That view, mark, phrase, sheet or section.
    shared: str
    #: What the item says, shortened.
    text: str
    #: Where the item starts.
    file: str
    page: int
    box: Box

    @property
    def is_close(self) -> bool:
        """Whether the item may answer the finding, so that it should be read before an RFI goes out."""
        return self.by != "sheet"

    @property
    def words(self) -> str:
        if not self.is_close:
            return f"{self.item} is also about {self.shared}."
        shared = f"“{self.shared}”" if self.by == "words" else self.shared
        return f"{self.item} also names {shared}, and may already answer this."


class Finding(Record):
    #: Empty until the Brain has ranked the findings.
    issue_id: str = ""
    fingerprint: str
    #: The fingerprints of findings that were merged into this one.
    merged_fingerprints: tuple[str, ...] = ()
    evidence_hash: str
    check: str
    #: For a model's finding: the model, and the scope that it was shown. Null for a rule's.
    model: str | None = None
    scope: str | None = None
    source_stage: Stage = "conflict"
    category: Category
    severity: Severity
    confidence_score: int
    #: From 1 to 5, where the Brain's model has weighed it. It counts towards the exposure.
    consequence: int | None = None
    #: Whether its check finds slips that a drafter can mend. Null where no check said.
    drafting: bool | None = None
    title: str
    description: str
    #: The one thing that an RFI would ask.
    question: str = ""
    location: str = ""
    #: The view that a broken callout names: `7/A501`. Unlike `location`, no reviewer rewords it.
    target: str = ""
    disciplines: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    verification: Verification = Verification()
    challenge: Challenge | None = Field(default=None, exclude_if=lambda challenge: challenge is None)
    review_state: ReviewState = "unreviewed"
    #: The answer to a reviewer's question about this finding.
    clarification: str | None = None
    #: Whether a reviewer's last word on it is a question that nobody has answered.
    open_question: bool = Field(default=False, exclude_if=lambda is_open: not is_open)
    change: Literal["new", "still_open"] | None = None
    #: The RFI that an earlier issue of the set already has for it. It gets no second.
    earlier_rfi: str | None = None
    #: The addenda's items that bear on its evidence, the close ones first.
    addenda: tuple[Touch, ...] = Field(default=(), exclude_if=lambda touches: not touches)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def confidence(self) -> Confidence:
        if self.confidence_score < LOW_CONFIDENCE_UNDER:
            return "low"
        return "high" if self.confidence_score >= HIGH_CONFIDENCE_FROM else "medium"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def trades(self) -> tuple[str, ...]:
        """MasterFormat divisions, such as `08`."""
        return self.assessment.trades

    @computed_field  # type: ignore[prop-decorator]
    @property
    def exposure(self) -> Exposure:
        return self.assessment.exposure

    @computed_field  # type: ignore[prop-decorator]
    @property
    def exposure_reason(self) -> str:
        return self.assessment.reason

    @property
    def assessment(self) -> Assessment:
        """Worked out when it is read, so that it follows a correction, and an older report has it too."""
        return assess(
            Facets(
                title=self.title,
                description=self.description,
                disciplines=self.disciplines,
                category=self.category,
                severity=self.severity,
                consequence=self.consequence,
                # The two sides of one disagreement have different roles, and are one place.
                places=max(Counter(quote.role for quote in self.evidence).values(), default=0),
                cleanup=self.is_slight and self._is_slip,
            )
        )

    @property
    def _is_slip(self) -> bool:
        # Version 0.1.0 stored no `drafting`. A detail gap that one of its rules found is a placeholder.
        by_old_rule = self.drafting is None and self.model is None and self.check != BY_REVIEWER
        placeholder = by_old_rule and self.category == "detail_gap"
        return self.drafting or placeholder or self.category in DRAFTING_CATEGORIES or self.is_trivium

    @property
    def is_trivium(self) -> bool:
        """Whether it is a model's finding that changes no work, by its own word or by the Brain's."""
        return self.model is not None and (self.severity == "low" or self.consequence == PAPERWORK)

    @property
    def is_held_back(self) -> bool:
        """Whether a reviewer's doubt must be settled before an RFI is drafted for it."""
        return self.category != "analysis_gap" and (self.open_question or self.review_state == "unsure")

    @property
    def is_slight(self) -> bool:
        """Whether so little hangs on it that, as a drafting slip, it is mere clean-up."""
        mild = self.severity in ("medium", "low") and (self.consequence or 0) < WEIGHTY
        return mild and self.category != "analysis_gap"

    @property
    def suppression_reason(self) -> str | None:
        return None

    def suppress(self, why: Suppression) -> SuppressedFinding:
        return SuppressedFinding(**dict(self) | {"suppressed": why})

    def plain(self) -> Finding:
        """Without what a subclass adds."""
        return Finding(**dict(self))


class Suppression(Record):
    by: Literal["verifier", "brain", "reviewer"]
    #: A reason code.
    reason: str
    comment: str = ""
    #: For a duplicate, the fingerprint of the finding that stands for it.
    merged_into: str | None = None


class SuppressedFinding(Finding):
    suppressed: Suppression

    @property
    def suppression_reason(self) -> str:
        return self.suppressed.reason


AnyFinding = TypeVar("AnyFinding", bound=Finding)


def issue_ids(after: Iterable[Finding] = ()) -> Iterator[str]:
    """The machine's ids that follow the highest of these."""
    numbers = (finding.issue_id.removeprefix("AGENT-") for finding in after)
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return (f"AGENT-{number:04}" for number in count(last + 1))
