"""The contract between the waves and the drivers that run them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from pydantic import TypeAdapter

from pipeline.files.store import BlobStore
from pipeline.llm.gateway import Gateway
from pipeline.model.config import RunConfig
from pipeline.model.model_settings import ModelSettings
from pipeline.model.report import ProjectInput, Report
from pipeline.pdf.pool import PdfPool

Result = TypeVar("Result")
Output = TypeVar("Output")


@dataclass(frozen=True)
class Failed:
    """Stands in for the result of a scope that its driver gave up on."""

    reason: str


@dataclass(frozen=True)
class Run:
    config: RunConfig
    input: ProjectInput
    store: BlobStore
    pdf: PdfPool
    #: The driver's way to fetch a finished wave's output.
    fetch: Callable[[Wave[Any, Any]], Any]
    #: By default, one that has no model and no calls.
    gateway: Gateway = field(default_factory=Gateway.local)
    #: Whether an error comes from where the driver keeps things. The scope that met it is not at fault.
    is_drivers: Callable[[Exception], bool] = lambda _: False
    _kept: dict[str, Any] = field(default_factory=dict)

    @property
    def models(self) -> ModelSettings:
        """For the waves that apply only with a model."""
        assert self.config.models is not None
        return self.config.models

    def output(self, wave: Wave[Any, Output]) -> Output:
        return cast(Output, self.fetch(wave))

    def once(self, name: str, make: Callable[[], Result]) -> Result:
        """Shares between scopes what they would each derive from finished waves."""
        if name not in self._kept:
            # Threads that make it at once must end with the same one.
            self._kept.setdefault(name, make())
        return cast(Result, self._kept[name])


class Wave(ABC, Generic[Result, Output]):
    """Three steps that any process may repeat: list the scopes, work on one, fold the results."""

    name: str
    #: What a person watching the progress reads: "Reading sheets".
    label: str
    result_type: Any
    output_type: Any
    #: Its scopes mostly wait for a model, so one worker process can have several in hand.
    asks_models = False
    #: If not, a job's progress lists it only once it has scopes, since many sets give it none.
    always_listed = True
    #: Its work is all in helpers, so a driver in one process may go on until its output is wanted.
    works_aside = False

    def applies(self, config: RunConfig) -> bool:
        return True

    def concurrency(self, run: Run) -> int:
        """How many scopes are worth working on at once."""
        # One more than there are helpers, so that no helper waits while a thread handles a result.
        return run.pdf.size + 1

    @abstractmethod
    def scopes(self, run: Run) -> list[str]:
        """Unique names of at most 200 characters, most valuable first. There may be none."""

    def working_order(self, run: Run, scopes: list[str]) -> list[str]:
        """The order in which one process, with its helpers, gets through them soonest."""
        return scopes

    @abstractmethod
    def work(self, run: Run, scope: str) -> Result: ...

    @abstractmethod
    def fold(self, run: Run, results: Mapping[str, Result | Failed]) -> Output:
        """`results` is in the order of `scopes`."""

    def has_scope(self, run: Run, scope: str) -> bool:
        """False for one that an earlier release planned, and this one would not."""
        return True

    def output_if_skipped(self) -> Output:
        """For a job whose release did not have this wave."""
        raise LookupError(f"The wave {self.name} has not ended.")

    def reuse_key(self, run: Run, scope: str, result: Result) -> str:
        """A hash of all that the result depends on. Empty where no later run may take it over."""
        return ""

    def reuse_keys(self, run: Run, earlier: Report | None) -> dict[str, str]:
        """What `reuse_key` would give, by scope and with no work done. `earlier` can save finding out."""
        return {}

    @cached_property
    def result_json(self) -> TypeAdapter[Result]:
        return TypeAdapter(self.result_type)

    @cached_property
    def output_json(self) -> TypeAdapter[Output]:
        return TypeAdapter(self.output_type)
