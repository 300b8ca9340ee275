from pathlib import Path

import pytest

import pipeline
from conflict_checker.cli import main
from pipeline.sample.draw import draw_sample
from tests.real import reading_once
from tests.scripted import COST, KEY, completion, error, rewording


@pytest.fixture(scope="module")
def files(tmp_path_factory, pdf):
    return [str(path) for path in draw_sample(tmp_path_factory.mktemp("sample"), pdf)]


@pytest.fixture(autouse=True)
def configured(scripted, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scripted.configure(monkeypatch)
    with reading_once():
        yield


@pytest.mark.slow
def test_every_call_is_in_the_costs_and_a_second_check_pays_nothing(files, scripted, monkeypatch, capsys):
    scripted.configure(monkeypatch, LLM_CACHE="cache", LLM_RAW_DUMP="raw")
    scripted.on("rfi", rewording({"question": "Which governs?"}))
    assert main(["check", *files, "--out", "out", "--only", "json", "--no-review", "--no-ocr"]) == 0
    first, calls = pipeline.load_report("out"), len(scripted.requests)
    assert sum(first.summary.cost_by_stage.values()) == pytest.approx(calls * COST)
    assert {rfi.question for rfi in first.rfis if rfi.kind != "cleanup"} == {"Which governs?"}
    assert "Cost of model calls: $" in capsys.readouterr().out
    assert not any(KEY in file.read_text() for file in Path().rglob("*.json"))

    second = pipeline.check(files, review=False, ocr=False)
    assert len(scripted.requests) == calls
    assert set(second.summary.cost_by_stage.values()) == {0}
    assert second.validated_issues == first.validated_issues


@pytest.mark.slow
def test_without_credit_the_rules_findings_stand_beside_a_gap(files, scripted):
    rules = pipeline.check(files, model=False, ocr=False)
    assert not scripted.requests
    scripted.on("*", error(402))
    report = pipeline.check(files, ocr=False)
    assert 1 <= len(scripted.requests) <= 4
    known = {finding.fingerprint for finding in rules.validated_issues}
    assert known < {finding.fingerprint for finding in report.validated_issues}
    assert [f.category for f in report.validated_issues if f.fingerprint not in known] == ["analysis_gap"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("usage", "said"),
    [({"cost": 1}, "the budget was spent"), ({"prompt_tokens": 50}, "read only part of the prompt")],
)
def test_the_default_budget_ends_and_a_cut_prompt_is_a_gap(files, scripted, usage, said):
    scripted.on("*", completion({"findings": []}, usage=usage))
    report = pipeline.check(files[:1], ocr=False)
    assert any(said in finding.title for finding in report.validated_issues)
    assert {each.check: each.status for each in report.coverage}["agent.specialist"] != "ran"


def test_an_estimate_spends_and_writes_nothing(files, scripted, monkeypatch, capsys):
    scripted.configure(monkeypatch, LLM_BUDGET_USD=0.001)
    assert main(["check", *files, "--estimate", "--no-ocr"]) == 0
    out = capsys.readouterr().out
    assert "specialist" in out
    assert "from LLM_BUDGET_USD" in out
    assert "would go unjudged" in out
    assert not scripted.requests
    assert not list(Path().iterdir())


def test_a_bad_setting_is_one_line(files, scripted, monkeypatch, capsys):
    scripted.configure(monkeypatch, LLM_TIMEOUT="soon")
    assert main(["check", *files, "--out", "out"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "LLM_TIMEOUT=soon" in line
