"""Puts a brief to a model, and turns what it claims into findings that have yet to be verified."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from pipeline.agents.agent import Agent, Asked, whole_or_halves
from pipeline.agents.brief import Brief
from pipeline.agents.context import AgentContext
from pipeline.agents.investigation import Limits, investigate
from pipeline.agents.showing import ModelInput, Quoted
from pipeline.agents.untrusted import OR_NONE, Words
from pipeline.llm.question import ModelFailure
from pipeline.model.analysis import CleanScope
from pipeline.model.digest import digest
from pipeline.model.evidence import cite
from pipeline.model.finding import SEVERITIES, Category, Evidence, Finding, Record, Severity, Stage
from pipeline.model.geometry import Box
from pipeline.model.identity import make_fingerprint
from pipeline.model.model_settings import ModelStage
from pipeline.model.page import Quote
from pipeline.model.sheet_number import folded

MOST_CLAIMS = 25
MOST_QUOTES = 12
#: A judgement is never as sure as a rule.
MOST_CONFIDENCE = 85
#: Drafting clean-up is never worse than this, whatever a model says.
WORST: dict[Category, Severity] = {"broken_reference": "medium", "sheet_index": "medium"}
STAGES: dict[str, Stage] = {
    "code": "code",
    "constructability": "constructability",
    "completeness": "completeness",
}
#: The box of a quote that could not be placed. No look-up finds anything there.
NOWHERE = Box(0, 0, 0, 0)


class Claim(BaseModel):
    subject: Words = Field("", description="The thing at fault, by mark or place, with no value: door 101.")
    category: Category
    severity: Severity = "medium"
    confidence: float = Field(50, allow_inf_nan=False, description="From 0 to 100.")
    title: Words = Field(min_length=1, description="One sentence that says what disagrees.")
    description: Words = ""
    question: Words = Field("", description="The one thing to ask the designer.")
    location: Words = ""
    quotes: list[Annotated[Quoted | None, OR_NONE]] = []


class Claims(BaseModel):
    findings: list[Annotated[Claim | None, OR_NONE]]


class Judgement(Record):
    findings: tuple[Finding, ...] = ()
    #: The scope itself, where the model found nothing in it.
    clean: tuple[CleanScope, ...] = ()
    #: Claims that were not valid, or came after the last that is taken.
    left_out: int = 0


class ConflictFinder(Agent[Judgement]):
    """An agent that looks for conflicts."""

    result_type = Asked[Judgement]

    @property
    def limits(self) -> Limits | None:
        """None for those of the settings."""
        return None

    def halves(self, brief: Brief) -> list[Brief]:
        return brief.halves()

    def ask(self, brief: Brief) -> Judgement:
        halves = whole_or_halves(
            lambda part: findings_of(self.context, part, self.stage, self.limits), brief, self.halves
        )
        findings = tuple(finding for half in halves for finding in half.findings)
        clean = () if findings else (_clean(self.context, brief, self.stage),)
        return Judgement(findings=findings, clean=clean, left_out=sum(half.left_out for half in halves))

    def shortfall(self, value: Judgement) -> str | None:
        return "part_answer" if value.left_out else None


def findings_of(
    context: AgentContext, brief: Brief, stage: ModelStage, limits: Limits | None = None
) -> Judgement:
    """Raises ModelFailure or PdfFailure."""
    answer, shown = investigate(context, brief, stage, Claims, limits)
    if not answer.findings:
        return Judgement(clean=(_clean(context, brief, stage),))
    claims = [claim for claim in answer.findings if claim and claim.category != "analysis_gap"][:MOST_CLAIMS]
    if not claims:
        raise ModelFailure("bad_answer")
    alike = Counter(claim.category for claim in claims)
    return Judgement(
        findings=tuple(_finding(shown, brief, stage, c, alone=alike[c.category] == 1) for c in claims),
        left_out=len(answer.findings) - len(claims),
    )


def _finding(shown: ModelInput, brief: Brief, stage: ModelStage, claim: Claim, *, alone: bool) -> Finding:
    quotes = (quote or Quoted() for quote in claim.quotes[:MOST_QUOTES] or [None])
    evidence = tuple(dict.fromkeys(shown.evidence(q) or _unplaced(shown, brief, q) for q in quotes))
    placed = [quote for quote in evidence if quote.box != NOWHERE] or evidence
    sheets = tuple(dict.fromkeys(quote.sheet_name for quote in placed))
    subject = " ".join(sorted(set(re.findall(r"\w+", (claim.subject or claim.title).casefold()))))
    # The critic's scope is a cluster, which names the cause better than a model's wording does.
    cause: Sequence[str] = (
        (brief.key, "" if alone else subject)
        if stage == "conflict"
        else (subject, *sorted({folded(quote.sheet or "") for quote in placed}))
    )
    return Finding(
        fingerprint=make_fingerprint("model", claim.category, *cause),
        evidence_hash=digest(*sorted({quote.source_text for quote in evidence})),
        check=brief.agent,
        model=shown.context.models.stages[stage].model,
        scope=brief.key,
        source_stage=STAGES.get(brief.agent, "conflict"),
        category=claim.category,
        severity=max(claim.severity, WORST.get(claim.category, "critical"), key=SEVERITIES.index),
        confidence_score=round(min(max(claim.confidence, 0), MOST_CONFIDENCE)),
        title=claim.title[:200],
        description=claim.description,
        question=claim.question,
        location=claim.location[:200],
        disciplines=shown.context.drawings.disciplines_of(quote.sheet for quote in placed),
        sheets=sheets,
        evidence=evidence,
    )


def _unplaced(shown: ModelInput, brief: Brief, quote: Quoted) -> Evidence:
    sheet = shown.context.drawings.at(brief.refs[0])
    return cite(sheet, Quote(quote.text or "(nothing quoted)", NOWHERE), "no place given")


def _clean(context: AgentContext, brief: Brief, stage: ModelStage) -> CleanScope:
    sheets = [context.drawings.at(ref) for ref in brief.refs]
    numbers = [(sheet, sheet.title_block.number) for sheet in sheets]
    return CleanScope(
        key=f"{stage}:{brief.key}",
        kind="clean_cluster" if stage == "conflict" else "clean_scope",
        title=f"A model found nothing in {brief.title}",
        sheets=tuple(sheet.name for sheet in sheets),
        evidence=tuple(cite(sheet, number, "title block") for sheet, number in numbers if number),
    )
