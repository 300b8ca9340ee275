"""Which models a run uses, and where they are."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field, HttpUrl, SecretStr, field_validator

from pipeline.model.finding import Record, Severity

ModelStage = Literal[
    "extract",
    "index",
    "label",
    "link",
    "conflict",
    "specialist",
    "verify",
    "brain",
    "challenge",
    "rfi",
    "ask",
]
ALL_STAGES: tuple[ModelStage, ...] = get_args(ModelStage)
#: Those of a check, which its report accounts for. A question is no part of one.
MODEL_STAGES: tuple[ModelStage, ...] = tuple(stage for stage in ALL_STAGES if stage != "ask")
OPENROUTER = "https://openrouter.ai/api/v1"
Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]
PRICE_IN, PRICE_OUT = 0.5, 3.0
#: Dollars at those prices. A page's share is several times its estimate.
BUDGET_A_RUN, BUDGET_A_PAGE = 1.0, 0.25


class StageSettings(Record):
    model: str
    concurrency: int = Field(default=4, ge=1, le=256)
    #: Ignored where `reasoning_tokens` is set, since a request may hold only one of the two.
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high"] | None = "low"
    reasoning_tokens: int | None = Field(default=None, ge=1)
    max_tokens: int = Field(default=8192, ge=1, le=10_000_000)


class ModelSettings(Record):
    """Fixed when a run starts, and stored with a job."""

    stages: dict[ModelStage, StageSettings]
    #: Null until `budgeted` gives a run its default.
    budget_usd: Dollars | None = None
    #: Dollars a million tokens. For estimates, and to reserve budget before a call.
    price_in: Dollars = PRICE_IN
    price_out: Dollars = PRICE_OUT
    conflict_max_images: int = Field(default=4, ge=0)
    verify_max_checks: int = Field(default=20, ge=0)
    verify_severities: tuple[Severity, ...] = ("critical", "high")
    #: Turns in which an agent may call tools. With none, it is shown more and answers at once.
    steps: int = Field(default=3, ge=0, le=50)
    #: The most tokens that one scope's turns send, all added up. Its first turn is sent whatever it takes.
    scope_tokens: int = Field(default=80_000, ge=1)

    @field_validator("stages")
    @classmethod
    def _every_stage(cls, stages: dict[ModelStage, StageSettings]) -> dict[ModelStage, StageSettings]:
        """A job that an earlier release stored lacks the stages that came since."""
        return dict.fromkeys(ALL_STAGES, stages["specialist"]) | stages if "specialist" in stages else stages

    @field_validator("verify_severities", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value

    def budgeted(self, pages: int) -> ModelSettings:
        """With the default budget for a set of this size, unless one is set."""
        if self.budget_usd is not None:
            return self
        dearer = max(1, self.price_in / PRICE_IN, self.price_out / PRICE_OUT)
        budget = round((BUDGET_A_RUN + BUDGET_A_PAGE * pages) * dearer, 2)
        return self.model_copy(update={"budget_usd": budget})

    @classmethod
    def one_model(cls, model: str, **others: object) -> ModelSettings:
        return cls.model_validate({"stages": dict.fromkeys(ALL_STAGES, StageSettings(model=model)), **others})


class Server(Record):
    """Read by each process from its own settings and never stored, so a key goes only to its own address."""

    base_url: str = OPENROUTER
    api_key: SecretStr = SecretStr("")
    #: Seconds a call.
    timeout: float = Field(default=120, gt=0, le=86_400)
    max_retries: int = Field(default=2, ge=0, le=100)
    cache: Path | None = None
    raw_dump: Path | None = None
    #: Whether OpenRouter may use providers that keep what they are sent.
    data_collection: Literal["deny", "allow"] = "deny"
    #: Whether "deny" also rules out those that keep it for a while, and do not train on it.
    zero_retention: bool = True
    #: Seconds that one question waits out a rate limit.
    rate_limit_wait: float = Field(default=120, ge=0, le=600)
    #: False for a server that lets no tool be called while it holds the answer to a schema, as vLLM does.
    schema_with_tools: bool = True

    @field_validator("base_url")
    @classmethod
    def _an_address(cls, value: str) -> str:
        try:
            url = HttpUrl(value)
        except ValueError:
            raise ValueError("not an address such as http://localhost:8080/v1") from None
        if url.username or url.password or url.query or url.fragment:
            raise ValueError("must have no user, password or query. A key goes in LLM_API_KEY")
        return str(url).rstrip("/")

    @field_validator("api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr) -> SecretStr:
        if not all("!" <= letter <= "~" for letter in key.get_secret_value()):
            raise ValueError("holds a space or a character that no key has. Copy it again")
        return key

    @field_validator("cache", "raw_dump")
    @classmethod
    def _a_folder(cls, path: Path | None) -> Path | None:
        folder = path and Path(os.path.expanduser(path))  # noqa: PTH111 (this one never raises)
        if folder and os.path.isfile(folder):  # noqa: PTH113
            raise ValueError("is a file. Name a folder")
        return folder

    def without_key(self, text: str) -> str:
        key = self.api_key.get_secret_value()
        return text.replace(key, "[key]") if key else text
