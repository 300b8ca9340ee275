"""A wave that drives an agent. Each scope is one of its briefs."""

from collections.abc import Callable, Mapping
from typing import Generic

from pipeline.agents.agent import Agent, Asked, Value
from pipeline.agents.context import AgentContext
from pipeline.model.config import RunConfig
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Failed, Run, Wave


def sheets_context(run: Run) -> AgentContext:
    """For the agents that work before the sheets are linked."""
    return AgentContext(run.config, run.input.files, run.store, run.pdf, run.gateway, run.output(READ))


class AgentWave(Wave[Asked[Value], list[Asked[Value]]], Generic[Value]):
    asks_models = True

    def __init__(
        self, name: str, label: str, agent_type: type[Agent[Value]], context: Callable[[Run], AgentContext]
    ) -> None:
        self.name, self.label, self.stage = name, label, agent_type.stage
        self.result_type = agent_type.result_type
        self.output_type = list[self.result_type]  # type: ignore[name-defined]
        self._agent_type, self._context = agent_type, context

    def agent(self, run: Run) -> Agent[Value]:
        return run.once(f"{self.name} agent", lambda: self._agent_type(self._context(run)))

    def applies(self, config: RunConfig) -> bool:
        return config.models is not None and (self._agent_type.in_classic_mode or config.mode == "agent")

    def concurrency(self, run: Run) -> int:
        return run.models.stages[self.stage].concurrency

    def scopes(self, run: Run) -> list[str]:
        return list(self.agent(run).briefs)

    def work(self, run: Run, scope: str) -> Asked[Value]:
        agent = self.agent(run)
        return agent.work_on(agent.briefs[scope])

    def fold(self, run: Run, results: Mapping[str, Asked[Value] | Failed]) -> list[Asked[Value]]:
        agent = self.agent(run)
        return [
            agent.result(agent.briefs[scope], failure="failed") if isinstance(result, Failed) else result
            for scope, result in results.items()
        ]

    def has_scope(self, run: Run, scope: str) -> bool:
        return scope in self.agent(run).briefs

    def output_if_skipped(self) -> list[Asked[Value]]:
        return []

    def results(self, run: Run) -> list[Asked[Value]]:
        """For later waves. Empty where this one does not apply."""
        return run.output(self) if self.applies(run.config) else []

    def values(self, run: Run) -> list[Value]:
        return [result.value for result in self.results(run) if result.value is not None]
