"""What a server's reply means. Nothing in one is trusted to have the documented shape."""

import json
import re
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from pipeline.llm.question import Answer, Cause
from pipeline.llm.quirks import Quirk, quirks_in

Tokens = Annotated[int | None, Field(ge=0, le=100_000_000)]
Billed = Annotated[float | None, Field(ge=0, le=1_000_000)]
UNKNOWN_MODEL = re.compile(
    r"(valid|unknown|no such) model|model[^\n]{0,120}(not found|not exist|not_found)", re.IGNORECASE
)
NO_PROVIDER = re.compile(r"data policy|zero data retention|\bzdr\b", re.IGNORECASE)
NO_PICTURES = re.compile(r"support\w* image", re.IGNORECASE)
NO_TOOLS = re.compile(
    r"(not|n't|no endpoints found that) (support|allow)\w* (the provided '?)?(tool|function)"
    r"|(tool|function)[ _]?(s|use|call\w*|choice)[^\n]{0,80}"
    r"(unsupported|not supported|not enabled|requires --)",
    re.IGNORECASE,
)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
SECONDS = re.compile(r"[0-9]{1,9}(\.[0-9]+)?")


class Lenient(BaseModel):
    """A field of the wrong shape is as good as absent."""

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_none(cls, value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value)
        except ValidationError:
            return None


class TokenDetails(Lenient):
    cached_tokens: Tokens = None
    reasoning_tokens: Tokens = None


class CostDetails(Lenient):
    upstream_inference_cost: Billed = None


class TokenUsage(Lenient):
    prompt_tokens: Tokens = None
    completion_tokens: Tokens = None
    prompt_tokens_details: TokenDetails | None = None
    completion_tokens_details: TokenDetails | None = None
    #: Anthropic's names, which proxies pass on.
    cache_read_input_tokens: Tokens = None
    cache_creation_input_tokens: Tokens = None
    cost: Billed = None
    cost_details: CostDetails | None = None
    #: OpenRouter used the user's own key for the provider.
    is_byok: bool | None = None

    @property
    def read_from_cache(self) -> int:
        details = self.prompt_tokens_details or TokenDetails()
        return details.cached_tokens or self.cache_read_input_tokens or 0

    @property
    def cached(self) -> int:
        return self.read_from_cache + (self.cache_creation_input_tokens or 0)

    @property
    def whole_prompt(self) -> int:
        """Some servers leave what they had cached out of their count."""
        counted = self.prompt_tokens or 0
        return counted + self.cached if self.cached > counted else counted

    @property
    def whole_cost(self) -> float | None:
        """With the user's own key, `cost` is only a fee. Without, the upstream cost repeats it."""
        fee, upstream = self.cost or 0, (self.cost_details or CostDetails()).upstream_inference_cost
        own_key = (upstream or 0) > fee if self.is_byok is None else self.is_byok
        if not own_key:
            return self.cost
        return None if upstream is None else fee + upstream


class Message(Lenient):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[dict[str, Any]] | None = None
    #: Reasoning that must go back with a turn's calls: OpenRouter's, DeepSeek's and Gemini's own.
    reasoning_details: list[dict[str, Any]] | None = None
    reasoning_content: str | None = None
    extra_content: dict[str, Any] | None = None


class ReplyChoice(Lenient):
    message: Message | None = None
    finish_reason: Annotated[str | None, Field(pattern=r"^[A-Za-z_]{1,20}$")] = None
    error: Any = None


class Completion(Lenient):
    choices: list[ReplyChoice] | None = None
    usage: TokenUsage | None = None
    error: Any = None


@dataclass(frozen=True)
class Fault:
    cause: Cause
    detail: str = ""
    #: Seconds that the server asked us to wait.
    wait: float | None = None
    #: Set for a fault that passes: how many questions in a row it must cost before the provider is dead.
    patience: int | None = None
    #: What the server's words blame.
    quirks: frozenset[Quirk] = frozenset()


@dataclass(frozen=True)
class Reply:
    content: str = ""
    finish_reason: str | None = None
    usage: TokenUsage = field(default_factory=TokenUsage)
    fault: Fault | None = None
    #: As it came, for the raw dump.
    status: int | None = None
    body: str = ""
    #: Whether `content` is the whole message, as JSON, of a turn that calls tools.
    calls_tools: bool = False


#: A request that was turned away is not billed.
FREE = TokenUsage(cost=0)


def read_reply(status: int, body: str, retry_after: str | None = None) -> Reply:
    if status != 200:
        return Reply(usage=FREE, fault=_fault(status, body, retry_after), status=status, body=body)
    try:
        completion = Completion.model_validate(json.loads(body))
    except (ValueError, RecursionError):
        completion = Completion()
    choice = completion.choices[0] if completion.choices else ReplyChoice()
    message = choice.message or Message()
    fault = None
    if (error := completion.error or choice.error) or choice.finish_reason == "error":
        code = str(error.get("code")) if isinstance(error, dict) else ""
        fault = _fault(int(code) if re.fullmatch("[0-9]{3}", code) else 502, json.dumps(error), retry_after)
    elif not completion.choices:
        fault = Fault("unreachable", "The reply is not a chat completion.", patience=3)
    elif choice.finish_reason == "length":
        fault = Fault("truncated")
    elif choice.finish_reason == "content_filter" or message.refusal:
        fault = Fault("refused", message.refusal or "")
    elif choice.finish_reason == "tool_calls" and not message.tool_calls:
        fault = Fault("bad_answer")
    usage = completion.usage or (FREE if completion.error else TokenUsage())
    calls = bool(message.tool_calls)
    content = json.dumps(storable(message.model_dump(exclude_none=True))) if calls else message.content
    return Reply(content or "", choice.finish_reason, usage, fault, status, body, calls)


def _fault(status: int, body: str, retry_after: str | None) -> Fault:
    detail = f"HTTP {status}: {body[:2000]}"
    wait = float(retry_after) if retry_after and SECONDS.fullmatch(retry_after) else None
    if status == 401:
        return Fault("wrong_key", detail)
    if status == 402:
        return Fault("no_credit", detail, wait, patience=None if retry_after is None else 1)
    if status == 404 and NO_PROVIDER.search(detail):
        return Fault("no_provider", detail, wait, patience=3)
    if status in (400, 404, 422, 500) and NO_TOOLS.search(detail):
        return Fault("no_tools", detail, quirks=quirks_in(detail))
    if status == 404 and not NO_PICTURES.search(detail):
        # A router also says this while a model's providers are down, and a proxy while it restarts.
        return Fault("no_model", detail, wait, patience=3)
    if status == 400 and UNKNOWN_MODEL.search(detail):
        return Fault("no_model", detail)
    if status == 429 and "insufficient_quota" in detail:
        return Fault("no_credit", detail)
    if status == 429:
        return Fault("rate_limited", detail, wait, patience=10)
    if status == 408 or status >= 500:
        return Fault("unreachable", detail, wait, patience=3)
    # Too long, a picture that it dislikes, moderation: the next question may well be answered.
    return Fault("refused", detail, quirks=quirks_in(detail))


def answer_in(content: str, kind: type[Answer]) -> Answer | None:
    """None unless the whole content, bare or in a code fence, is an answer that has its main key."""
    text = content.strip()
    if text.startswith("```") and text.endswith("```"):
        text = text[3:-3].removeprefix("json")
    name, main = next(iter(kind.model_fields.items()))
    try:
        given = json.loads(text)
        if not isinstance(given, dict) or (main.alias or name) not in given:
            return None
        return kind.model_validate(storable(given))
    except (ValueError, RecursionError, OverflowError):
        return None


def storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable(item) for item in value]
    return UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value
