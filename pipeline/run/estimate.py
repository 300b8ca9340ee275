"""What a run's model calls will cost, before any is made."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from pipeline.agents.brain.groups import GROUP_SIZE
from pipeline.agents.showing import show
from pipeline.llm.costs import dollars
from pipeline.llm.prompt_files import prompt_text
from pipeline.model.finding import Record
from pipeline.model.model_settings import MODEL_STAGES, ModelSettings, ModelStage
from pipeline.run.waves.agent_wave import AgentWave
from pipeline.run.waves.agents import AGENT_WAVES, FINDERS
from pipeline.run.waves.conflict import CONFLICT
from pipeline.run.waves.wave import Run, Wave

#: Tokens of an answer with its reasoning. These are assumptions, since no hosted model has been measured.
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
    "rfi": 600,
}
#: Tokens of a question, in the stages whose work depends on what is found.
QUESTION: dict[ModelStage, int] = {"verify": 3000, "brain": 8000, "rfi": 1200}
FINDINGS_A_CALL: dict[ModelStage, float] = {"conflict": 0.3, "specialist": 2}
SCHEMA_TOKENS = 600
CHARACTERS_A_TOKEN = 4
#: Calls, tokens in and tokens out for a sheet, from `benchmarks/scopes.py` on a permit set.
A_SHEET = (6.8, 57_000, 6_600)


class Spending(Record):
    calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    dollars: float = 0


class Estimate(Spending):
    """The totals. A budget may stop a run short of them."""

    #: Empty in a rough estimate.
    by_stage: dict[ModelStage, Spending] = {}


class _Calls(NamedTuple):
    stage: ModelStage
    number: int
    tokens_each: int


def estimate(run: Run) -> Estimate:
    """From the waves' own plans. It asks `run` for no model's output, and none later than the checks'."""
    if run.config.models is None:
        return Estimate()

    def without_answers(wave: Wave[Any, Any]) -> Any:
        return [] if isinstance(wave, AgentWave) else run.fetch(wave)

    stages = defaultdict(list)
    for calls in _expected(replace(run, fetch=without_answers, _kept={})):
        stages[calls.stage].append(calls)
    by_stage = {stage: _spending(run.models, stage, stages[stage]) for stage in MODEL_STAGES}
    totals = {name: sum(getattr(each, name) for each in by_stage.values()) for name in Spending.model_fields}
    return Estimate(**totals, by_stage={stage: each for stage, each in by_stage.items() if each.calls})


def rough_estimate(pages: int, settings: ModelSettings) -> Estimate:
    """From the number of pages alone, for a set that has not been read."""
    calls, tokens_in, tokens_out = (ceil(pages * each) for each in A_SHEET)
    cost = dollars(settings, tokens_in, tokens_out)
    return Estimate(calls=calls, tokens_in=tokens_in, tokens_out=tokens_out, dollars=cost)


def _expected(run: Run) -> Iterator[_Calls]:
    judged = 0.0
    for wave in AGENT_WAVES:
        if wave.applies(run.config):
            agent = wave.agent(run)
            briefs = agent.plan()
            judged += len(briefs) * FINDINGS_A_CALL[wave.stage] if wave in FINDERS else 0
            for brief in briefs:
                instructions = len(prompt_text(brief.agent)) // CHARACTERS_A_TOKEN + SCHEMA_TOKENS
                yield _Calls(wave.stage, 1, instructions + show(agent.context, brief).tokens())
    if run.config.mode == "agent":
        findings = ceil(judged) + sum(len(outcome.findings) for outcome in run.output(CONFLICT))
        yield _Calls("verify", min(ceil(judged), run.models.verify_max_checks), QUESTION["verify"])
        yield _Calls("brain", ceil(findings / GROUP_SIZE), QUESTION["brain"])
        yield _Calls("rfi", findings, QUESTION["rfi"])


def _spending(settings: ModelSettings, stage: ModelStage, calls: list[_Calls]) -> Spending:
    number, tokens_in = sum(c.number for c in calls), sum(c.number * c.tokens_each for c in calls)
    tokens_out = number * min(ANSWER[stage], settings.stages[stage].max_tokens)
    cost = dollars(settings, tokens_in, tokens_out)
    return Spending(calls=number, tokens_in=tokens_in, tokens_out=tokens_out, dollars=cost)
