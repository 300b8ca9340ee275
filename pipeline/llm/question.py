"""What is put to a model, and how that can fail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel

from pipeline.model.model_settings import ModelStage

Answer = TypeVar("Answer", bound=BaseModel)
Cause = Literal[
    "budget",
    "forbidden",
    "cancelled",
    "no_credit",
    "wrong_key",
    "no_model",
    "no_provider",
    "rate_limited",
    "unreachable",
    "refused",
    "truncated",
    "cut_prompt",
    "bad_answer",
    "no_picture",
    "no_tools",
    "no_answer",
]


class ToolSpec(NamedTuple):
    name: str
    description: str
    #: A JSON schema.
    parameters: Mapping[str, Any]


class ToolCall(NamedTuple):
    id: str
    name: str
    #: As the model wrote them, so perhaps not JSON.
    arguments: str


class ToolCalls(NamedTuple):
    """A turn in which the model asks instead of answering."""

    calls: tuple[ToolCall, ...]
    #: The turn as the server wants it back, with any signature of its reasoning.
    message: Mapping[str, Any]


class Exchange(NamedTuple):
    asked: ToolCalls
    #: One for each call.
    results: Sequence[Mapping[str, Any]]
    pictures: Sequence[bytes] = ()


@dataclass(frozen=True)
class Question(Generic[Answer]):
    stage: ModelStage
    scope: str
    #: The name of a file in `pipeline/llm/prompts/`, which is sent as it stands, as the system message.
    prompt: str
    #: Everything from drawings and users. It goes as JSON in the user's message, and never into the prompt.
    data: Mapping[str, Any]
    answer: type[Answer]
    #: PNGs.
    pictures: Sequence[bytes] = ()
    tools: Sequence[ToolSpec] = ()
    earlier: Sequence[Exchange] = ()
    #: The tools are still listed, since the earlier turns name them, but may not be called.
    must_answer: bool = False

    @property
    def all_pictures(self) -> list[bytes]:
        return [*self.pictures, *(png for exchange in self.earlier for png in exchange.pictures)]


class ModelFailure(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause)
        self.cause: Cause = cause
        #: The server's own words, without the key. For `doctor`, never for a report.
        self.detail = detail
