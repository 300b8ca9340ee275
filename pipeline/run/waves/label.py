"""The wave in which a model labels tables and tags. A later run takes over the answers to equal questions."""

import json
from collections.abc import Mapping

from pipeline.agents.agent import Asked
from pipeline.agents.labeller import Labeller
from pipeline.link.labels.applying import labelled
from pipeline.llm.prompt_files import prompt_text
from pipeline.model.digest import digest
from pipeline.model.labels import LabelledSet, Labels
from pipeline.model.report import Report
from pipeline.run.waves.agent_wave import AgentWave, sheets_context
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Failed, Run


class LabelWave(AgentWave[Labels]):
    always_listed = False

    def reuse_key(self, run: Run, scope: str, result: Asked[Labels]) -> str:
        return "" if result.failure else self._key(run, scope)

    def reuse_keys(self, run: Run, earlier: Report | None) -> dict[str, str]:
        return {scope: self._key(run, scope) for scope in self.scopes(run)}

    def fold(self, run: Run, results: Mapping[str, Asked[Labels] | Failed]) -> list[Asked[Labels]]:
        """An earlier run's result names its scope and sheets as they were called then."""
        agent = self.agent(run)
        return [
            agent.result(agent.briefs[scope], value=result.value, failure=result.failure)
            for scope, result in zip(results, super().fold(run, results), strict=True)
        ]

    def _key(self, run: Run, scope: str) -> str:
        agent = self.agent(run)
        assert isinstance(agent, Labeller)
        model = run.models.stages[self.stage].model_dump_json(exclude={"concurrency"})
        asked = json.dumps([(item.key, item.candidates, item.data) for item in agent.calls[scope]])
        return digest(run.gateway.server.base_url, model, prompt_text(agent.briefs[scope].agent), asked)


LABEL = LabelWave("label", "Labelling tables and tags", Labeller, sheets_context)


def labelled_set(run: Run) -> LabelledSet:
    """With no model, the set as it was read."""
    return run.once("labelled set", lambda: labelled(run.output(READ), LABEL.values(run)))
