"""Lets a model call tools until it answers, within a limit of steps and of tokens."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pipeline.agents.brief import Brief
from pipeline.agents.context import AgentContext
from pipeline.agents.drawing import pngs_of
from pipeline.agents.showing import Json, ModelInput, show, tokens_in
from pipeline.agents.tools import SPECS, use_tool
from pipeline.llm.prompt_files import prompt_text
from pipeline.llm.question import Answer, Exchange, ModelFailure, Question, ToolCall, ToolCalls
from pipeline.model.errors import PdfFailure
from pipeline.model.model_settings import ModelStage

CALLS_A_STEP = 8
#: The results of one step stop at about this share of a scope's tokens.
STEP_SHARE = 1 / 8
NO_ROOM = {"error": "This step has no room for more."}


class Limits(NamedTuple):
    #: Turns in which tools may be called. One more is for the answer.
    steps: int
    #: What all the turns send, added up. Each sends the earlier ones again.
    tokens: int


def investigate(
    context: AgentContext, brief: Brief, stage: ModelStage, answer: type[Answer], limits: Limits | None = None
) -> tuple[Answer, ModelInput]:
    """The answer, and all that the model saw on its way there. Raises ModelFailure or PdfFailure."""
    limits = limits or Limits(context.models.steps, context.models.scope_tokens)
    shown = show(context, brief)
    if limits.steps and _has_room(0, start_tokens(brief, shown), limits):
        try:
            return _with_tools(shown, brief, stage, answer, limits), shown
        except ModelFailure as failure:
            if failure.cause != "no_tools":
                raise
    shown = show(context, brief, one_shot=True)
    return context.gateway.ask(
        Question(stage, brief.key, brief.agent, shown.data, answer, shown.pictures)
    ), shown


def start_tokens(brief: Brief, shown: ModelInput) -> int:
    """Of the first turn, with its prompt and the list of tools."""
    return shown.tokens() + (len(prompt_text(brief.agent)) + len(str(SPECS))) // 4


def _with_tools(
    shown: ModelInput, brief: Brief, stage: ModelStage, answer: type[Answer], limits: Limits
) -> Answer:
    shown.data["steps"] = limits.steps
    question = Question(stage, brief.key, brief.agent, shown.data, answer, shown.pictures, SPECS)
    size, sent = start_tokens(brief, shown), 0
    while True:
        reply = shown.context.gateway.turn(question)
        if not isinstance(reply, ToolCalls):
            return reply
        if question.must_answer:
            raise ModelFailure("no_answer")
        sent += size
        room = min(STEP_SHARE * limits.tokens, limits.tokens - sent - size)
        results, pictures, added = _step(shown, reply.calls, room)
        size += added
        left = limits.steps - len(question.earlier) - 1 if _has_room(sent, size, limits) else 0
        results[-1] = results[-1] | {"steps_left": left}
        earlier = (*question.earlier, Exchange(reply, results, pictures))
        question = replace(question, earlier=earlier, must_answer=not left)


def _has_room(sent: int, size: int, limits: Limits) -> bool:
    """For a turn that calls tools, and then one that answers with their results."""
    return sent + 2 * size + STEP_SHARE * limits.tokens / 4 <= limits.tokens


def _step(shown: ModelInput, calls: Sequence[ToolCall], room: float) -> tuple[list[Json], list[bytes], int]:
    """Each call's result, their pictures, and the tokens that they take."""
    results: list[Json] = []
    pictures: list[bytes] = []
    tokens = 0
    for number, call in enumerate(calls):
        frames, looks = len(shown.frames), len(shown.looks)
        result = (
            use_tool(shown, call.name, call.arguments) if number < CALLS_A_STEP and tokens < room else NO_ROOM
        )
        try:
            pictures += pngs_of(shown.context, shown.frames[frames:])
        except PdfFailure:
            del shown.frames[frames:], shown.looks[looks:]
            result = {"error": "That sheet could not be drawn."}
        results.append(result)
        tokens += tokens_in({"call": call.arguments, **result}, shown.frames[frames:])
    return results, pictures, tokens
