"""Scores the configured model against a key. It makes real calls, which LLM_BUDGET_USD bounds.

    python -m benchmarks.score_model SET --key KEY [--out DIR]
    python -m benchmarks.score_model conflicts.json --key KEY

The second form scores a report that exists, and makes no call.

A key is {"conflicts": [{"check", "certainty", "summary", "evidence": [{"file", "page", "box"}]}],
"not_conflicts": [...]}. Recall counts the "sure" conflicts. Those whose check is "agent" take judgement.
A finding matches an entry when its quotes lie at two of the entry's places, or at its only one. That
shows that it points at the right place, and not that it says the right thing: read the report too.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel, Field, ValidationError

import pipeline
from pipeline.llm.environment import model_settings
from pipeline.model.config import GatePolicy
from pipeline.model.errors import BadSetting, InputError
from pipeline.model.evidence import as_on_the_sheets
from pipeline.model.finding import Finding
from pipeline.model.geometry import Box
from pipeline.model.report import Report
from pipeline.policy.gate import blocking_reasons
from pipeline.report.wording import dollars
from pipeline.run.api import load_report

#: Points between a quote and a keyed place: about one line of text.
NEAR = 12


class Place(BaseModel):
    file: str
    page: int
    box: Box


class Entry(BaseModel):
    check: str
    summary: str
    certainty: str = "sure"
    evidence: list[Place] = Field(min_length=1)

    def matches(self, finding: Finding) -> bool:
        quotes = as_on_the_sheets(finding)
        reached = sum(
            any((q.file, q.page) == (place.file, place.page) and q.box.gap(place.box) <= NEAR for q in quotes)
            for place in self.evidence
        )
        return reached >= min(2, len(self.evidence))


class Key(BaseModel):
    conflicts: list[Entry]
    not_conflicts: list[Entry] = []


def score(report: Report, key: Key) -> Iterator[str]:
    yield from _run_lines(report)
    yield from _recall_lines(report, [entry for entry in key.conflicts if entry.certainty == "sure"])
    yield from _precision_lines(report, key)
    yield from _kept_lines(report, [entry for entry in key.conflicts if entry.check == "agent"])
    yield _blocking_line(report)


def _run_lines(report: Report) -> Iterator[str]:
    known = [cost for cost in report.summary.cost_by_stage.values() if cost is not None]
    total = sum(known) if len(known) == len(report.summary.cost_by_stage) else None
    yield f"Models: {', '.join(sorted(set(report.summary.models.values()))) or 'none was called'}"
    yield f"Cost: {dollars(total)}, for {len(report.sheet_index)} sheets"
    for finding in report.validated_issues:
        if finding.category == "analysis_gap":
            yield f"Incomplete: {finding.title}"


def _recall_lines(report: Report, sure: Sequence[Entry]) -> Iterator[str]:
    kept = report.validated_issues
    # A model's finding that was merged into a rule's was still found.
    by_model = [f for f in kept if f.model] + [
        f for f in report.suppressed_issues if f.suppressed.merged_into and f.verification.status != "refuted"
    ]
    judgement = [entry for entry in sure if entry.check == "agent"]
    missed = [entry for entry in judgement if not any(map(entry.matches, by_model))]
    yield f"Judgement conflicts found by the model: {_share(len(judgement) - len(missed), len(judgement))}"
    for entry in missed:
        refuted = any(map(entry.matches, report.suppressed_issues))
        yield f"  {'refuted' if refuted else 'missed'}: {entry.summary}"
    found = sum(any(map(entry.matches, [*kept, *by_model])) for entry in sure)
    yield f"All conflicts found, with the rules: {_share(found, len(sure))}"


def _precision_lines(report: Report, key: Key) -> Iterator[str]:
    kept = [finding for finding in report.validated_issues if finding.model]
    wrong = [finding for finding in kept if not any(entry.matches(finding) for entry in key.conflicts)]
    yield f"The model's findings that are in the key: {_share(len(kept) - len(wrong), len(kept))}"
    for finding in wrong:
        fine = any(entry.matches(finding) for entry in key.not_conflicts)
        yield f"  {'keyed as fine' if fine else 'not keyed'}: {finding.issue_id} {finding.title}"
    everything = [finding for finding in (*kept, *report.suppressed_issues) if finding.model]
    statuses = Counter(finding.verification.status for finding in everything)
    yield f"Verification: {', '.join(f'{n} {status}' for status, n in sorted(statuses.items())) or 'none'}"


def _kept_lines(report: Report, judgement: Sequence[Entry]) -> Iterator[str]:
    """Sure or not, and by a rule or a model: what a reviewer would be led to."""
    kept = {f.fingerprint: f for f in report.validated_issues}
    kept = {each: f for f in kept.values() for each in f.merged_fingerprints} | kept
    standing = [(f, f) for f in report.validated_issues] + [
        (f, kept[into])
        for f in report.suppressed_issues
        if (into := f.suppressed.merged_into) and into in kept
    ]
    reached = [[head.issue_id for f, head in standing if entry.matches(f)] for entry in judgement]
    yield f"Judgement conflicts that a kept finding reaches: {_share(sum(map(bool, reached)), len(reached))}"
    for entry, ids in zip(judgement, reached, strict=True):
        dropped = next((f for f in report.suppressed_issues if entry.matches(f)), None)
        lost = f"suppressed ({dropped.suppressed.reason})" if dropped else "not reached"
        yield f"  {', '.join(dict.fromkeys(ids)) or lost}: {entry.summary}"


def _blocking_line(report: Report) -> str:
    blocking = [finding for finding in report.validated_issues if blocking_reasons(finding, GatePolicy())]
    return (
        f"Blocking under the default policy: {len(blocking)} of {len(report.validated_issues)} findings,"
        f" {sum(bool(finding.model) for finding in blocking)} of them a model's"
    )


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.0%})" if whole else "0/0"


def main(
    drawings: Annotated[Path, typer.Argument(exists=True, metavar="SET", help="Or a conflicts.json.")],
    key: Annotated[Path, typer.Option(exists=True, dir_okay=False, help="The set's key.")],
    out: Annotated[Path | None, typer.Option(help="A folder for the run's reports.")] = None,
) -> None:
    """Prints the configured model's recall, precision and cost on one set, and every miss."""
    try:
        keyed = Key.model_validate_json(key.read_bytes())
        if drawings.suffix.lower() == ".json":
            report = load_report(drawings)
        elif model_settings() is None:
            raise BadSetting(
                "LLM_API_KEY", "not set, and neither is LLM_BASE_URL. There is no model to score."
            )
        else:
            report = pipeline.check(drawings, out)
    except (InputError, ValidationError) as error:
        print(error if isinstance(error, InputError) else f"{key}: not a key of conflicts.", file=sys.stderr)
        raise typer.Exit(2) from error
    print("\n".join(score(report, keyed)))


if __name__ == "__main__":
    typer.run(main)
