"""Asks the model about one group of findings. It can name findings, and say nothing else that counts."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel

from pipeline.agents.agent import Asked
from pipeline.agents.untrusted import OR_NONE, Words
from pipeline.llm.gateway import Gateway
from pipeline.llm.question import ModelFailure, Question
from pipeline.model.digest import digest
from pipeline.model.evidence import as_on_the_sheets
from pipeline.model.finding import Finding, Record
from pipeline.model.phrases import counted

MAX_QUOTES = 4
#: In characters.
MAX_WORDS, MAX_QUOTED = 400, 120
MAX_REASON = 300
CONSEQUENCES = range(1, 6)


class Opinion(BaseModel):
    id: str = ""
    consequence: Annotated[float | None, OR_NONE] = None
    duplicate_of: str | None = None
    reason: Words = ""


class Opinions(BaseModel):
    findings: list[Annotated[Opinion | None, OR_NONE]]


class Advice(Record):
    """An opinion, once its ids are known to be those of the group."""

    fingerprint: str
    consequence: int | None
    duplicate_of: str | None
    reason: str


Advised = Asked[list[Advice]]


def scope_of(group: Sequence[Finding]) -> str:
    return f"group:{digest(*(finding.fingerprint for finding in group))}"


def advise(gateway: Gateway, group: Sequence[Finding]) -> Advised:
    named = {f"F{place}": finding for place, finding in enumerate(group, 1)}
    data = {"findings": [_shown(name, finding) for name, finding in named.items()]}
    try:
        answer = gateway.ask(Question("brain", scope_of(group), "brain", data, Opinions))
    except ModelFailure as failure:
        return unadvised(group, failure.cause)
    opinions = {opinion.id: opinion for opinion in answer.findings if opinion}
    return _advised(group, value=[_advice(opinions[name], named) for name in named if name in opinions])


def unadvised(group: Sequence[Finding], cause: str) -> Advised:
    return _advised(group, failure=cause)


def _advised(
    group: Sequence[Finding], value: list[Advice] | None = None, failure: str | None = None
) -> Advised:
    return Advised(
        scope=scope_of(group),
        title=f"duplicates among {counted(len(group), 'finding')}",
        sheets=tuple(dict.fromkeys(name for finding in group for name in finding.sheets)),
        value=value,
        failure=failure,
    )


def _shown(name: str, finding: Finding) -> dict[str, Any]:
    return {
        "id": name,
        "found_by": "model" if finding.model else "rule",
        "category": finding.category,
        "severity": finding.severity,
        "title": finding.title[:MAX_WORDS],
        "description": finding.description[:MAX_WORDS],
        "quotes": [
            {"sheet": quote.sheet, "text": quote.source_text[:MAX_QUOTED]}
            for quote in as_on_the_sheets(finding)[:MAX_QUOTES]
        ],
    }


def _advice(opinion: Opinion, named: dict[str, Finding]) -> Advice:
    other = named.get(opinion.duplicate_of or "")
    return Advice(
        fingerprint=named[opinion.id].fingerprint,
        consequence=next((level for level in CONSEQUENCES if level == opinion.consequence), None),
        duplicate_of=other.fingerprint if other else None,
        reason=opinion.reason[:MAX_REASON],
    )
