from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest

from pipeline.files.folder_store import FolderStore
from pipeline.intake.take_in import take_in
from pipeline.llm.gateway import Gateway
from pipeline.model.config import RunConfig
from pipeline.model.evidence import cite
from pipeline.model.report import ProjectInput
from pipeline.pdf.pool import PdfPool
from pipeline.plans.frames import Frames
from pipeline.run.local import analyse, no_progress
from pipeline.run.waves.conflict import CONFLICT
from pipeline.run.waves.fit import FIT
from pipeline.run.waves.read import READ
from pipeline.run.waves.sequence import waves_for
from pipeline.run.waves.wave import Failed, Run
from pipeline.sample import kit
from tests.drawn import save
from tests.stand_in_check import stand_in


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    plan = kit.sheet("A101", "FLOOR PLAN")
    kit.bubble(plan, (400, 300), "5", "A502")
    path = save(folder / "set.pdf", plan, kit.sheet("A501", "DETAILS"))
    store = FolderStore(folder / "store")
    with PdfPool(1) as pdf:
        yield ProjectInput(files=take_in([path], store, pdf)), RunConfig(), store, pdf


def analysis_of(project, config, store, pdf, progress=no_progress):
    with closing(Gateway.local(None, config.models)) as gateway:
        return analyse(project, config, store, pdf, progress, gateway)[0]


def rule(name, *cases):
    """A check with one finding for each (subject, severity, confidence, sheet's place, words to quote)."""

    def finding(drawings, subject, severity, confidence, place, words):
        sheet = drawings.sheets[place]
        quote = sheet.texts[0].quote
        return check.finding(
            subject=subject,
            values=[subject],
            severity=severity,
            confidence=confidence,
            title=subject,
            description="",
            question="",
            evidence=[cite(sheet, quote._replace(text=words or quote.text), "note")],
        )

    check = stand_in(name, lambda read: check.ran([finding(read, *c) for c in cases], 1))
    return check


@pytest.fixture
def report_of(given, monkeypatch):
    def run(*checks):
        monkeypatch.setattr("pipeline.run.waves.conflict.CHECKS", checks)
        return analysis_of(*given).report

    return run


def test_a_check_that_raises_is_a_gap_and_the_others_run(report_of):
    broken = stand_in("broken", lambda drawings: 1 / 0)
    report = report_of(rule("sound", ("worst", "critical", 90, 0, None)), broken)
    found = [(finding.issue_id, finding.check, finding.category) for finding in report.validated_issues]
    assert found == [("AGENT-0001", "broken", "analysis_gap"), ("AGENT-0002", "sound", "detail_gap")]
    assert [(c.check, c.status) for c in report.coverage[2:4]] == [("sound", "ran"), ("broken", "not_run")]


def test_findings_are_ranked_the_same_in_any_order(report_of):
    cases = [("d", "low", 99), ("b", "high", 60), ("a", "high", 90), ("c", "high", 60)]
    for order in (cases, cases[::-1]):
        report = report_of(rule("rule", *((*case, 0, None) for case in order)))
        assert [finding.title for finding in report.validated_issues] == ["a", "b", "c", "d"]


def test_one_fingerprint_is_one_finding_with_all_its_places(report_of):
    cases = ("same", "low", 90, 0, None), ("same", "high", 90, 1, None), ("same", "low", 90, 1, None)
    (finding,) = report_of(rule("rule", *cases)).validated_issues
    assert (finding.severity, len(finding.sheets), len(finding.evidence)) == ("high", 2, 2)
    assert [quote.verdict for quote in finding.verification.verdicts] == ["confirmed", "confirmed"]


def test_a_rules_finding_is_marked_but_kept_when_its_quote_is_not_found(report_of):
    (finding,) = report_of(rule("rule", ("misquoted", "low", 90, 0, "NEVER PRINTED"))).validated_issues
    assert finding.verification.status == "refuted"


def test_a_driver_that_stores_everything_as_json_gets_the_same_analysis(given):
    project, config, store, pdf = given
    stored = {}
    run = Run(config, project, store, pdf, lambda wave: wave.output_json.validate_json(stored[wave.name]))
    for wave in waves_for(config):
        saved = {scope: wave.result_json.dump_json(wave.work(run, scope)) for scope in wave.scopes(run)}
        results = {scope: wave.result_json.validate_json(data) for scope, data in saved.items()}
        stored[wave.name] = wave.output_json.dump_json(wave.fold(run, results))
    assert run.output(wave) == analysis_of(*given)


def test_scopes_that_a_driver_gave_up_become_gaps(given, monkeypatch):
    project, config, store, pdf = given
    monkeypatch.setattr("pipeline.run.waves.conflict.CHECKS", [rule("rule")])
    run = Run(config, project, store, pdf, fetch=None)
    drawings = READ.fold(run, dict.fromkeys(READ.scopes(run), Failed("worker lost")))
    assert [(s.ref.page, s.failure) for s in drawings.sheets] == [(1, "worker lost"), (2, "worker lost")]
    (outcome,) = CONFLICT.fold(run, {"rule": Failed("worker lost")})
    assert (outcome.coverage.status, outcome.findings[0].category) == ("not_run", "analysis_gap")


def test_progress_counts_the_pages(given):
    told = []
    analysis_of(*given, progress=lambda *step: told.append(step))
    assert told[:3] == [("Reading sheets", done, 2) for done in range(3)]


def test_the_heaviest_page_is_read_first(given):
    project, config, store, pdf = given
    run = Run(config, project, store, pdf, fetch=None)
    assert (
        READ.working_order(run, ["1:2", "1:1"]) == READ.working_order(run, ["1:1", "1:2"]) == ["1:1", "1:2"]
    )


def test_checks_that_need_no_frames_run_while_plans_are_fitted(given, monkeypatch):
    checked, fitted = Event(), []

    def asking(drawings):
        drawings.frames  # noqa: B018
        return framed.ran([], len(fitted))

    def plain(drawings):
        checked.set()
        return other.ran([], 1)

    framed, other = replace(rule("framed"), run=asking, uses_frames=True), replace(rule("other"), run=plain)
    monkeypatch.setattr("pipeline.run.waves.conflict.CHECKS", [framed, other])
    monkeypatch.setattr(FIT, "scopes", lambda run: ["0"])
    monkeypatch.setattr(FIT, "work", lambda run, scope: fitted.append((checked.wait(30), run.output(READ))))
    monkeypatch.setattr(FIT, "frames", lambda run: run.output(FIT) or Frames())
    examined = [(entry.check, entry.examined) for entry in analysis_of(*given).report.coverage[2:4]]
    assert (examined, fitted[0][0]) == ([("framed", 1), ("other", 1)], True)


def test_a_check_that_is_switched_off_says_so_and_finds_nothing(given, monkeypatch):
    project, _, store, pdf = given
    monkeypatch.setattr("pipeline.run.waves.conflict.CHECKS", [rule("rule", ("a", "high", 90, 0, None))])
    report = analysis_of(project, RunConfig(skipped_checks=("rule",)), store, pdf).report
    assert report.validated_issues == ()
    (coverage,) = (each for each in report.coverage if each.check == "rule")
    assert (coverage.status, "switched off" in coverage.reason) == ("not_run", True)


def test_a_sheet_without_findings_is_offered_for_audit(given, monkeypatch):
    monkeypatch.setattr("pipeline.run.waves.conflict.CHECKS", [rule("rule", ("a", "high", 90, 0, None))])
    assert [scope.sheets for scope in analysis_of(*given).clean if scope.kind == "clean_scope"] == [("A501",)]
