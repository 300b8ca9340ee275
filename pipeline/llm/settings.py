"""Which models a run uses, and where they are."""

from __future__ import annotations

from pathlib import Path
from typing import Literal, get_args

from pydantic import SecretStr

from pipeline.finding import Record, Severity

ModelStage = Literal["extract", "index", "link", "conflict", "specialist", "verify", "brain", "rfi"]
MODEL_STAGES: tuple[ModelStage, ...] = get_args(ModelStage)
OPENROUTER = "https://openrouter.ai/api/v1"


class StageSettings(Record):
    model: str
    concurrency: int = 4
    #: Ignored where `reasoning_tokens` is set, since a request may hold only one of the two.
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high"] | None = "low"
    reasoning_tokens: int | None = None
    max_tokens: int = 8192


class ModelSettings(Record):
    """Fixed when a run starts, and stored with a job."""

    stages: dict[ModelStage, StageSettings]
    budget_usd: float | None = None
    #: Dollars a million tokens. For estimates, and to reserve budget before a call.
    price_in: float = 0.5
    price_out: float = 3.0
    conflict_max_images: int = 4
    verify_max_checks: int = 20
    verify_severities: tuple[Severity, ...] = ("critical", "high")

    @classmethod
    def one_model(cls, model: str, **others: object) -> ModelSettings:
        return cls.model_validate(
            {"stages": dict.fromkeys(MODEL_STAGES, StageSettings(model=model)), **others}
        )


class Server(Record):
    """Read by each process from its own settings and never stored, so a key goes only to its own address."""

    base_url: str = OPENROUTER
    api_key: SecretStr = SecretStr("")
    #: Seconds a call.
    timeout: float = 120
    max_retries: int = 2
    cache: Path | None = None
    raw_dump: Path | None = None
