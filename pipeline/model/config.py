"""What a driver fixes before a run starts. A job stores it as JSON."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import Field, model_validator

from pipeline.model.checklist import ChecklistRow
from pipeline.model.code_limits import CodeLimits
from pipeline.model.finding import Category, Record, Severity, Stage
from pipeline.model.model_settings import ModelSettings
from pipeline.model.stated_facts import StatedFacts

Mode = Literal["agent", "classic"]


class GatePolicy(Record):
    """Which findings wait for a person."""

    blocking_severities: tuple[Severity, ...] = ("critical", "high")
    blocking_stages: tuple[Stage, ...] = ("code",)
    sensitive_categories: tuple[Category, ...] = (
        "missing_element",
        "ada",
        "tas_tdlr",
        "egress",
        "fire_separation",
        "occupancy",
        "spatial_clash",
        "clearance_conflict",
        "penetration_conflict",
    )
    block_low_confidence: bool = True
    #: Whether a lesser finding is let past the stages, the categories and low confidence.
    spare_lesser: bool = True
    audit_sample: int = 5
    allow_classic: bool = True

    @model_validator(mode="before")
    @classmethod
    def _as_submitted(cls, data: Any) -> Any:
        """A job that version 0.1.0 stored has every other value, and spared nothing."""
        if isinstance(data, dict) and cls.model_fields.keys() - data.keys() == {"spare_lesser"}:
            return data | {"spare_lesser": False}
        return data


class HouseRule(Record):
    name: str
    instruction: str


class SheetFix(Record):
    """A reviewer's word on one page. A null number or title stays as it was read."""

    file: str
    page: int
    number: str | None = None
    title: str | None = None
    superseded: bool = False
    #: The page is checked although it was read as marked void.
    not_void: bool = False

    @property
    def says_something(self) -> bool:
        return bool(self.number or self.title or self.superseded or self.not_void)


class RunConfig(Record):
    mode: Mode = "agent"
    require_review: bool = True
    policy: GatePolicy = GatePolicy()
    use_ocr: bool = True
    #: False where the user or the project forbids models.
    use_model: bool = True
    #: Null where no model runs.
    models: ModelSettings | None = None
    #: A firm's own checks, in plain English.
    house_rules: tuple[HouseRule, ...] = ()
    #: A firm's own rows. The built-in ones are not among them.
    checklist: tuple[ChecklistRow, ...] = ()
    #: The most assertions in one cluster. A larger bucket is split.
    link_max_assertions: int = Field(default=60, ge=2)
    #: The ids of checks that are switched off.
    skipped_checks: tuple[str, ...] = ()
    stated: StatedFacts = StatedFacts()
    code_limits: CodeLimits = CodeLimits()
    #: At most one a page.
    sheet_fixes: tuple[SheetFix, ...] = ()

    @property
    def own_checks(self) -> tuple[HouseRule, ...]:
        """All that a firm asks of a model: its house rules, and its checklist's rows in free words."""
        worded = (row for row in self.checklist if row.is_for_a_model)
        rules = (HouseRule(name=r.name, instruction=f"{r.asks} Severity: {r.severity}.") for r in worded)
        return (*self.house_rules, *rules)

    @property
    def gated(self) -> bool:
        return self.mode == "agent" and self.require_review
