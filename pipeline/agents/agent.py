"""What an agent is: it plans briefs, and puts each to a model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pipeline.agents.brief import Brief
from pipeline.agents.context import AgentContext
from pipeline.llm.question import ModelFailure
from pipeline.model.errors import PdfFailure
from pipeline.model.finding import Record
from pipeline.model.model_settings import ModelStage

Value = TypeVar("Value")
Scope = TypeVar("Scope")


def whole_or_halves(
    ask: Callable[[Scope], Value], scope: Scope, halves: Callable[[Scope], Sequence[Scope]]
) -> list[Value]:
    """One answer or, where that is truncated, one for each half. A smaller scope has a shorter answer."""
    try:
        return [ask(scope)]
    except ModelFailure as failure:
        if failure.cause != "truncated" or not (smaller := halves(scope)):
            raise
    return [ask(half) for half in smaller]


class Asked(Record, Generic[Value]):
    """One brief's result, or why it has none."""

    scope: str
    title: str
    sheets: tuple[str, ...]
    value: Value | None = None
    #: A `Cause`, "failed" where the driver gave the scope up, or a shortfall, which keeps its value.
    failure: str | None = None


class Agent(ABC, Generic[Value]):
    stage: ClassVar[ModelStage]
    #: `Asked[Value]`, by which a result is stored and loaded.
    result_type: ClassVar[Any]
    in_classic_mode: ClassVar[bool] = True

    def __init__(self, context: AgentContext) -> None:
        self.context = context

    @abstractmethod
    def plan(self) -> list[Brief]:
        """Most valuable first. Calls no model, so that an estimate can be made from it."""

    @abstractmethod
    def ask(self, brief: Brief) -> Value:
        """Raises ModelFailure or PdfFailure."""

    def shortfall(self, value: Value) -> str | None:
        """The cause, where `value` is only a part of what the model answered."""
        return None

    @cached_property
    def briefs(self) -> dict[str, Brief]:
        return {brief.key: brief for brief in self.plan()}

    def work_on(self, brief: Brief) -> Asked[Value]:
        try:
            value = self.ask(brief)
        except ModelFailure as failure:
            return self.result(brief, failure=failure.cause)
        except PdfFailure:
            return self.result(brief, failure="no_picture")
        return self.result(brief, value=value, failure=self.shortfall(value))

    def result(self, brief: Brief, *, value: Value | None = None, failure: str | None = None) -> Asked[Value]:
        sheets = tuple(dict.fromkeys(self.context.drawings.at(ref).name for ref in brief.refs))
        asked: Asked[Value] = self.result_type(
            scope=brief.key, title=brief.title, sheets=sheets, value=value, failure=failure
        )
        return asked
