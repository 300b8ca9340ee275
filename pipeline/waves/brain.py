"""Wave 6: merge duplicates, rank, and put the report together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from pipeline.checks.check import cite
from pipeline.digest import digest
from pipeline.drawing_set import DrawingSet
from pipeline.finding import SEVERITIES, Finding
from pipeline.look_up import verification_of
from pipeline.report.publish import counts
from pipeline.report.schema import Analysis, CleanScope, ProjectInput, Report, Summary
from pipeline.sheet_number import folded
from pipeline.waves.conflict import CONFLICT
from pipeline.waves.gaps import reading_gaps
from pipeline.waves.index import INDEX
from pipeline.waves.read import READ
from pipeline.waves.verify import VERIFY
from pipeline.waves.wave import Run
from pipeline.waves.whole_set import WholeSetWave

NO_MODEL = "No model ran. Only the checks listed under coverage were made, and nothing that needs judgement."


class BrainWave(WholeSetWave[Analysis]):
    name = "brain"
    label = "Ranking findings"
    output_type = Analysis

    def build(self, run: Run) -> Analysis:
        index = run.output(INDEX)
        reading = reading_gaps(run.output(READ), run.config)
        outcomes = [reading, *run.output(CONFLICT)]
        report = Report(
            summary=Summary(pipeline_mode=run.config.mode, notes=_notes(run.input)),
            project_input=run.input,
            sheet_index=index.sheets,
            jurisdiction=index.facts.jurisdiction,
            project_intelligence=index.facts.intelligence,
            validated_issues=ranked([*reading.findings, *run.output(VERIFY).kept]),
            coverage=tuple(outcome.coverage for outcome in outcomes),
        )
        summary = report.summary.model_copy(update={"counts": counts(report)})
        return Analysis(
            report=report.model_copy(update={"summary": summary}),
            clean=(
                *(scope for outcome in outcomes for scope in outcome.clean),
                *_quiet_sheets(run.output(READ), report.validated_issues),
            ),
        )


def ranked(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """One finding for each fingerprint, gaps first and then the worst, with their ids."""
    same_cause = defaultdict(list)
    for finding in sorted(findings, key=_rank):
        same_cause[finding.fingerprint].append(finding)
    return tuple(
        _merged(members).model_copy(update={"issue_id": f"AGENT-{place:04}"})
        for place, members in enumerate(same_cause.values(), start=1)
    )


def _rank(finding: Finding) -> tuple[bool, int, int, str, str, str, str]:
    return (
        finding.category != "analysis_gap",
        SEVERITIES.index(finding.severity),
        -finding.confidence_score,
        finding.check,
        finding.title,
        finding.fingerprint,
        finding.evidence_hash,
    )


def _merged(members: list[Finding]) -> Finding:
    """The first member's words, with every member's places."""
    if len(members) == 1:
        return members[0]
    quotes = dict(chain(*(zip(m.evidence, m.verification.verdicts, strict=True) for m in members)))
    hashes = sorted({member.evidence_hash for member in members})
    return members[0].model_copy(
        update={
            "evidence": tuple(quotes),
            "verification": verification_of(quotes.values()),
            "evidence_hash": hashes[0] if len(hashes) == 1 else digest(*hashes),
            "sheets": tuple(dict.fromkeys(chain(*(member.sheets for member in members)))),
            "disciplines": tuple(dict.fromkeys(chain(*(member.disciplines for member in members)))),
        }
    )


def _quiet_sheets(drawings: DrawingSet, findings: Iterable[Finding]) -> Iterable[CleanScope]:
    named = {name for finding in findings for name in finding.sheets}
    return {
        folded(sheet.name): CleanScope(
            key=f"sheet:{folded(number.text)}",
            kind="clean_scope",
            title=f"Nothing was found on {sheet.name}",
            sheets=(sheet.name,),
            evidence=(cite(sheet, number, "title block"),),
        )
        for sheet in drawings.sheets
        if (number := sheet.title_block.number) and sheet.name not in named
    }.values()


def _notes(project: ProjectInput) -> tuple[str, ...]:
    repairs = [
        f"{file.file} is damaged. It was repaired and checked, but parts of it may be missing."
        for file in project.files
        if file.repaired
    ]
    copies = [
        f"{'A second ' if name == file.file else ''}{name} was left out: it is an exact copy of {file.file}."
        for file in project.files
        for name in file.duplicates
    ]
    return (*repairs, *copies, NO_MODEL)


BRAIN = BrainWave()
