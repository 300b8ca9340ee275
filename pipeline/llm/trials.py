"""The small calls by which `doctor` tries a model. Each gives lines to print, and whether they are fine."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from PIL import Image
from pydantic import BaseModel

from pipeline.llm.gateway import Gateway
from pipeline.llm.question import Cause, Exchange, ModelFailure, Question, ToolCalls, ToolSpec
from pipeline.model.model_settings import ModelStage

Line = tuple[bool, str]
ADVICE: dict[Cause, str] = {
    "budget": "LLM_BUDGET_USD does not cover one call",
    "no_credit": "the account has no credit",
    "wrong_key": "the key was refused. Check LLM_API_KEY",
    "no_model": "the model is unknown or retired",
    "no_provider": "no provider of it meets the privacy settings. Choose another model, or see "
    "LLM_ZERO_RETENTION, LLM_DATA_COLLECTION and the account's own settings",
    "rate_limited": "the rate limit was reached. Try again later",
    "unreachable": "the server failed or could not be reached. Check LLM_BASE_URL",
    "refused": "the request was refused",
    "truncated": "the answer was cut off. Raise the stage's _MAX_TOKENS",
    "cut_prompt": "the server read only part of the prompt. Raise its context length",
    "bad_answer": "the answer was not the JSON that was asked for",
}
PAINT = ToolSpec(
    "paint",
    "Tells the colour of a thing's paint.",
    {"type": "object", "properties": {"thing": {"type": "string"}}, "required": ["thing"]},
)
ONE_SHOT = "gets one-shot scopes, and can look nothing up"


class Needs(NamedTuple):
    answers: Mapping[ModelStage, type[BaseModel]]
    tools: Sequence[ToolSpec]
    with_tools: Set[ModelStage]
    with_pictures: Set[ModelStage]


class Colour(BaseModel):
    colour: str


def trials(gateway: Gateway, stages: Sequence[ModelStage], needs: Needs) -> Iterator[Line]:
    """`stages` are all set alike."""
    pictures = [_green()] if needs.with_pictures & set(stages) else []
    try:
        colour = gateway.ask(Question(stages[0], "doctor", "doctor", {}, Colour, pictures)).colour
    except ModelFailure as failure:
        yield False, f"No usable answer: {_why(failure)}"
        return
    yield True, f"Answers, in {gateway.ledger.calls()[-1].seconds:.1f} s."
    if pictures:
        sees = "green" in colour.lower()
        yield sees, "Takes pictures." if sees else "Did not name the colour of a plain picture."
    yield from list(_schemas(gateway, stages, needs)) or [(True, "Takes the schemas of its stages.")]
    if needs.with_tools & set(stages):
        question = Question(stages[0], "doctor", "doctor_tools", {"thing": "door"}, Colour)
        yield _tools(gateway, replace(question, tools=[*needs.tools, PAINT]))


def _schemas(gateway: Gateway, stages: Sequence[ModelStage], needs: Needs) -> Iterator[Line]:
    for answer, stage in {needs.answers[stage]: stage for stage in stages}.items():
        try:
            gateway.ask(Question(stage, "doctor", "doctor_schema", {}, answer))
        except ModelFailure as failure:
            yield False, f"No usable answer in the schema of {stage}: {_why(failure)}"


def _tools(gateway: Gateway, question: Question[Colour]) -> Line:
    if not gateway.settings.steps:
        return True, f"AGENT_STEPS is 0, so it {ONE_SHOT}."
    try:
        asked = gateway.turn(question)
        if not isinstance(asked, ToolCalls):
            return False, _no_call(gateway, question)
        exchange = Exchange(asked, [{"colour": "green", "picture": 1}] * len(asked.calls), [_green()])
        said = gateway.turn(replace(question, earlier=[exchange], must_answer=True))
    except ModelFailure as failure:
        if failure.cause == "no_tools":
            return True, f"Cannot work with tools, so it {ONE_SHOT}. {failure.detail}".strip()
        return False, f"No usable answer with tools: {_why(failure)}"
    if isinstance(said, ToolCalls) or "green" not in said.colour.lower():
        return False, f"Called a tool, but did not answer from its result. With AGENT_STEPS=0 it {ONE_SHOT}."
    return True, "Calls tools, and answers from their results."


def _no_call(gateway: Gateway, question: Question[Colour]) -> str:
    unheld = Gateway(
        gateway.server.model_copy(update={"schema_with_tools": False}), gateway.settings, gateway.ledger
    )
    with suppress(ModelFailure):
        if isinstance(unheld.turn(question), ToolCalls):
            return "Calls tools only when it is not held to a schema. Set LLM_SCHEMA_WITH_TOOLS=false."
    return f"Called no tool when told to. With AGENT_STEPS=0 it {ONE_SHOT}."


def _why(failure: ModelFailure) -> str:
    return f"{ADVICE.get(failure.cause, failure.cause)}. {failure.detail}".strip()


def _green() -> bytes:
    png = BytesIO()
    Image.new("RGB", (128, 128), (0, 160, 0)).save(png, "PNG")
    return png.getvalue()
