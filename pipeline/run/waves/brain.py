"""Wave 6b: give the findings their ids, say what went unchecked, and put the report together."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from pipeline.agents.agent import Asked
from pipeline.agents.brain import model_gaps
from pipeline.agents.brain.account import NO_MODEL, with_spending
from pipeline.agents.brain.gaps import stage_coverage, stage_not_run, verifier_coverage
from pipeline.agents.brain.ranking import distinct, numbered
from pipeline.agents.challenger import challenged
from pipeline.checks.check import CheckResult
from pipeline.checks.gaps import reading_gaps
from pipeline.coverage.places import unchecked_places
from pipeline.facts.firms import firms_of
from pipeline.facts.scope_notes import scope_notes_of
from pipeline.link.addenda import addendum_items
from pipeline.model.analysis import Analysis, CleanScope
from pipeline.model.checklist import RowOutcome
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Finding, SuppressedFinding
from pipeline.model.model_settings import MODEL_STAGES, ModelStage
from pipeline.model.report import CheckCoverage, ProjectInput, Report, Summary
from pipeline.model.sheet_number import folded
from pipeline.plans.listing import plan_coverage, plan_entries, unaligned_plans
from pipeline.report.checklist import with_model_outcomes
from pipeline.report.publish import counts
from pipeline.report.schedules import schedules_on
from pipeline.report.touches import touched
from pipeline.run.waves.agent_wave import AgentWave
from pipeline.run.waves.agents import AGENT_WAVES, FINDERS
from pipeline.run.waves.challenge import CHALLENGE
from pipeline.run.waves.conflict import CONFLICT
from pipeline.run.waves.fit import FIT
from pipeline.run.waves.index import INDEX
from pipeline.run.waves.label import labelled_set
from pipeline.run.waves.merge import MERGE
from pipeline.run.waves.read import READ
from pipeline.run.waves.verify import VERIFY
from pipeline.run.waves.wave import Run
from pipeline.run.waves.whole_set import WholeSetWave

AskedByStage = dict[ModelStage, list[Asked[Any]]]


class BrainWave(WholeSetWave[Analysis]):
    name = "brain"
    label = "Ranking findings"
    output_type = Analysis

    def build(self, run: Run) -> Analysis:
        reading = reading_gaps(run.output(READ), run.config, run.input.files)
        report = _report(run, reading)
        report = report.with_findings([touched(f, report.addendum_items) for f in report.all_findings])
        summary = report.summary.model_copy(update={"counts": counts(report)})
        return Analysis(
            report=report.model_copy(update={"summary": summary}),
            clean=(
                *(scope for outcome in run.output(CONFLICT) for scope in outcome.clean),
                *(scope for wave in FINDERS for judged in wave.values(run) for scope in judged.clean),
                *_quiet_sheets(run.output(READ), report.validated_issues),
            ),
        )


def _report(run: Run, reading: CheckResult) -> Report:
    index, verified, merged = run.output(INDEX), run.output(VERIFY), run.output(MERGE)
    asked = _asked(run)
    gaps = model_gaps(chain(*asked.values(), verified.failures))
    tried = challenged(merged.kept, CHALLENGE.results(run))
    disproved = [finding for finding in tried if isinstance(finding, SuppressedFinding)]
    kept = numbered([*reading.findings, *gaps, *(f for f in tried if not isinstance(f, SuppressedFinding))])
    # So that a moderator is offered each refuted finding once.
    refuted, repeats = distinct(verified.suppressed)
    return Report(
        summary=_summary(run),
        project_input=run.input,
        sheet_index=index.sheets,
        jurisdiction=index.facts.jurisdiction,
        project_intelligence=index.facts.intelligence,
        ranked_by="exposure",
        validated_issues=kept,
        suppressed_issues=numbered([*refuted, *disproved, *repeats, *merged.suppressed], after=kept),
        coverage=(
            reading.coverage,
            plan_coverage(FIT.frames(run)),
            *(outcome.coverage for outcome in run.output(CONFLICT)),
            *_model_coverage(run, asked),
        ),
        unchecked_places=tuple(unchecked_places(labelled_set(run), run.output(CONFLICT))),
        plans=plan_entries(FIT.frames(run)),
        unaligned_plans=unaligned_plans(FIT.frames(run)),
        plan_hints=tuple(hint for outcome in run.output(CONFLICT) for hint in outcome.hints),
        schedules=tuple(schedules_on(labelled_set(run).sheets)),
        checklist=_checklist(run, asked, [*kept, *merged.suppressed]),
        firms=firms_of(run.output(READ)),
        scope_notes=tuple(scope_notes_of(run.output(READ))),
        addendum_items=tuple(addendum_items(run.output(READ))),
        brain_decisions=tuple(merged.decisions),
    )


def _checklist(run: Run, asked: AskedByStage, findings: list[Finding]) -> tuple[RowOutcome, ...]:
    outcomes = [outcome for result in run.output(CONFLICT) for outcome in result.checklist]
    answered = any(one.value for one in asked.get("specialist", ()) if one.scope.startswith("house_rules:"))
    return tuple(with_model_outcomes(outcomes, findings) if answered else outcomes)


def _asked(run: Run) -> AskedByStage:
    """What was put to a model, for each stage that this run has."""
    waves: tuple[AgentWave[Any], ...] = (*AGENT_WAVES, CHALLENGE)
    asked: AskedByStage = {wave.stage: run.output(wave) for wave in waves if wave.applies(run.config)}
    return asked | {"brain": list(run.output(MERGE).asked)} if run.config.mode == "agent" else asked


def _model_coverage(run: Run, asked: AskedByStage) -> Iterable[CheckCoverage]:
    """The RFI writer runs after the review, and adds its own entry."""
    verified = run.output(VERIFY)
    for stage in MODEL_STAGES:
        if run.config.models is None:
            yield stage_not_run(stage, "No model ran.")
        elif stage == "label":
            saw = "; ".join(dict.fromkeys(label.words for label in labelled_set(run).labels))
            yield stage_coverage(stage, asked[stage]).model_copy(update={"saw": saw and f"labels for {saw}"})
        elif stage in asked:
            yield stage_coverage(stage, asked[stage])
        elif stage == "verify":
            yield verifier_coverage([*verified.kept, *verified.suppressed], verified.failures)
        elif run.config.mode == "classic":
            yield stage_not_run(stage, "Classic mode leaves it out.")


def _summary(run: Run) -> Summary:
    notes = _notes(run.input)
    if run.config.models is None:
        return Summary(pipeline_mode=run.config.mode, notes=(*notes, NO_MODEL))
    return with_spending(Summary(pipeline_mode=run.config.mode, notes=notes), run.gateway.ledger.calls())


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
    return (*repairs, *copies)


BRAIN = BrainWave()
