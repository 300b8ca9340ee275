"""What a run's model calls will cost, before any is made."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from pipeline.agents.agent import Agent
from pipeline.agents.brain.groups import GROUP_SIZE
from pipeline.agents.challenger import Challenger
from pipeline.agents.claims import ConflictFinder
from pipeline.agents.investigation import Limits, start_tokens
from pipeline.agents.rfi_writer import RFIS_A_CALL
from pipeline.agents.showing import show
from pipeline.checks.cleanup import is_cleanup
from pipeline.llm.costs import dollars
from pipeline.llm.prompt_files import prompt_text
from pipeline.model.finding import Record
from pipeline.model.model_settings import MODEL_STAGES, ModelSettings, ModelStage
from pipeline.run.waves.agent_wave import AgentWave
from pipeline.run.waves.agents import AGENT_WAVES, linked_context
from pipeline.run.waves.wave import Run, Wave

# What no plan can tell is assumed here. `python -m benchmarks.relay cost` shows the figures of a real run.
#: Tokens of a scope's last answer, with its reasoning.
ANSWER: dict[ModelStage, int] = {
    "extract": 2000,
    "index": 600,
    "label": 800,
    "link": 1200,
    "conflict": 800,
    "specialist": 2500,
    "verify": 600,
    "brain": 2000,
    "challenge": 400,
    "rfi": 2000,
}
#: Turns in which a scope calls tools, on average and where its limits allow.
STEPS: dict[ModelStage, float] = {"conflict": 1, "specialist": 1.2, "challenge": 1}
#: Tokens that one such turn adds to every later one, with its calls and their results.
STEP_ADDS: dict[ModelStage, int] = {"conflict": 2500, "specialist": 4000, "challenge": 2300}
#: Tokens that the model writes in one such turn, with its reasoning.
STEP_WRITES = 200
#: Tokens of a first turn, in the stages whose work depends on what is found.
QUESTION: dict[ModelStage, int] = {"verify": 3000, "brain": 8000, "challenge": 4200, "rfi": 3000}
FINDINGS_A_SCOPE: dict[ModelStage, float] = {"conflict": 1, "specialist": 6}
#: The shares of a model's findings that get a vision check, and that are challenged.
VERIFIED, CHALLENGED = 0.05, 0.75
SCHEMA_TOKENS = 600
CHARACTERS_A_TOKEN = 4
#: Calls, tokens in and tokens out for a sheet, from a run on a permit set, with reasoning assumed.
A_SHEET = (7.5, 67_000, 3_000)


class Spending(Record):
    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    dollars: float = 0


class Estimate(Spending):
    """The totals. A budget may stop a run short of them."""

    #: Empty in a rough estimate.
    by_stage: dict[ModelStage, Spending] = {}


class _Scopes(NamedTuple):
    """Alike, each with a first turn of `start` tokens."""

    stage: ModelStage
    number: int
    start: int
    #: Null where they have no tools.
    limits: Limits | None = None

    @property
    def steps(self) -> float:
        steps = min(STEPS[self.stage], self.limits.steps) if self.limits else 0
        while steps and self.limits and self.sent(steps) > self.limits.tokens:
            steps = ceil(steps) - 1
        return steps

    def sent(self, steps: float) -> float:
        """By one of them. Each turn sends all the earlier ones again, and no discount for that is assumed."""
        return (1 + steps) * (self.start + STEP_ADDS.get(self.stage, 0) * steps / 2)


def estimate(run: Run) -> Estimate:
    """From the waves' own plans. It asks `run` for no model's output, and none later than the checks'."""
    if run.config.models is None:
        return Estimate()

    def without_answers(wave: Wave[Any, Any]) -> Any:
        return [] if isinstance(wave, AgentWave) else run.fetch(wave)

    stages = defaultdict(list)
    for scopes in _expected(replace(run, fetch=without_answers, _kept={})):
        stages[scopes.stage].append(scopes)
    by_stage = {
        stage: _spending(run.models, stage, stages[stage]) for stage in MODEL_STAGES if stage in stages
    }
    totals = {name: sum(getattr(each, name) for each in by_stage.values()) for name in Spending.model_fields}
    return Estimate(**totals, by_stage={stage: each for stage, each in by_stage.items() if each.calls})


def rough_estimate(pages: int, settings: ModelSettings) -> Estimate:
    """From the number of pages alone, for a set that has not been read."""
    calls, tokens_in, tokens_out = (ceil(pages * each) for each in A_SHEET)
    cost = dollars(settings, tokens_in, tokens_out)
    return Estimate(calls=calls, tokens_in=tokens_in, tokens_out=tokens_out, dollars=cost)


def _expected(run: Run) -> Iterator[_Scopes]:
    models, judged = run.models, 0.0
    for wave in AGENT_WAVES:
        if wave.applies(run.config):
            agent, limits = wave.agent(run), None
            if isinstance(agent, ConflictFinder):
                limits = agent.limits or Limits(models.steps, models.scope_tokens)
                judged += len(agent.briefs) * FINDINGS_A_SCOPE[wave.stage]
            yield from _planned(agent, limits)
    if run.config.mode == "agent":
        context = linked_context(run)
        by_rules = context.rule_findings()
        challenger = Challenger(replace(context, reported=lambda: by_rules))
        rfis = judged + sum(not is_cleanup(finding) for finding in by_rules)
        yield _Scopes("verify", min(ceil(VERIFIED * judged), models.verify_max_checks), QUESTION["verify"])
        yield _Scopes("brain", ceil((judged + len(by_rules)) / GROUP_SIZE), QUESTION["brain"])
        yield from _planned(challenger, challenger.limits)
        yield _Scopes("challenge", ceil(CHALLENGED * judged), QUESTION["challenge"], challenger.limits)
        yield _Scopes("rfi", ceil(rfis / RFIS_A_CALL), QUESTION["rfi"])


def _planned(agent: Agent[Any], limits: Limits | None) -> Iterator[_Scopes]:
    for brief in agent.briefs.values():
        shown = show(agent.context, brief)
        scope = _Scopes(agent.stage, 1, start_tokens(brief, shown) + SCHEMA_TOKENS, limits)
        if not scope.steps:
            shown = show(agent.context, brief, one_shot=True) if limits else shown
            instructions = len(prompt_text(brief.agent)) // CHARACTERS_A_TOKEN + SCHEMA_TOKENS
            scope = _Scopes(agent.stage, 1, instructions + shown.tokens())
        yield scope


def _spending(settings: ModelSettings, stage: ModelStage, scopes: list[_Scopes]) -> Spending:
    answers, steps = sum(each.number for each in scopes), sum(each.number * each.steps for each in scopes)
    tokens_in = round(sum(each.number * each.sent(each.steps) for each in scopes))
    tokens_out = round(answers * min(ANSWER[stage], settings.stages[stage].max_tokens) + steps * STEP_WRITES)
    cost = dollars(settings, tokens_in, tokens_out)
    return Spending(calls=answers + round(steps), tokens_in=tokens_in, tokens_out=tokens_out, dollars=cost)
