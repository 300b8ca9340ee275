import pymupdf
import pytest
from openpyxl import load_workbook

import pipeline
from pipeline.agents.brain.account import JUDGED, NO_ANSWER, NO_MODEL
from pipeline.model.model_settings import MODEL_STAGES
from tests.agents.brain import story
from tests.scripted import MODEL, USAGE, completion, error, scripted_server


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    folder = tmp_path_factory.mktemp("story")
    with scripted_server() as scripted, pytest.MonkeyPatch.context() as patch:
        story.tell(scripted)
        scripted.on("brain", lambda data: completion(story.merges(data), usage=USAGE | {"cost": None}))
        scripted.configure(patch)
        return pipeline.check(story.drawn(folder), folder / "out", review=False, ocr=False), folder / "out"


def stages(report):
    return {entry.check: entry.status for entry in report.coverage if entry.check.startswith("agent.")}


def test_every_finding_has_an_id_of_its_own_and_none_is_lost(told):
    report, _ = told
    everything = (*report.validated_issues, *report.suppressed_issues)
    assert [f.issue_id for f in everything] == [f"AGENT-{n:04}" for n in range(1, len(everything) + 1)]
    assert [f.title for f in report.suppressed_issues if f.suppressed.by == "verifier"] == [
        "No sprinklers <b>"
    ]
    assert [f.title for f in report.validated_issues if f.model] == [
        "The beam is too low",
        "P4 is both wood and metal",
    ]
    assert len({finding.title for finding in everything if finding.model}) == 4
    assert [decision.action for decision in report.brain_decisions].count("merged") == 1


def test_the_summary_accounts_for_the_models(told):
    summary = told[0].summary
    assert (summary.cost_by_stage["agent.brain"], summary.cost_by_stage["agent.rfi"] > 0) == (None, True)
    assert summary.models == dict.fromkeys(
        ["agent.specialist", "agent.brain", "agent.challenge", "agent.rfi"], MODEL
    )
    assert (summary.notes, summary.prompt_versions["brain"] > 0) == ((JUDGED,), True)
    assert list(stages(told[0])) == [f"agent.{stage}" for stage in MODEL_STAGES]


def test_the_page_and_the_workbook_show_verdicts_and_costs(told):
    page, book = (told[1] / "report.html").read_text(), load_workbook(told[1] / "findings.xlsx")
    for words in ("Found by a model", ">Corrected<", "Follow the plan.", "Not known", "sprinklers &lt;b&gt;"):
        assert words in page
    cells = {sheet.title: " ".join(str(cell) for row in sheet.values for cell in row) for sheet in book}
    assert "[Corrected: the sheet says “PROVIDE (5) 2X6" in cells["Findings"]
    assert f"Model: {MODEL}" in cells["Findings"]
    assert "OMIT SPRINKLERS THROUGHOUT [" in cells["Suppressed"]
    assert "Not known" in cells["Models"]


def test_the_marked_up_set_passes_no_misreading_on(told):
    with pymupdf.open(told[1] / "marked-up.pdf") as document:
        bookmarks = str(document.get_toc())
        comments = " ".join(mark.info["content"] for mark in document[0].annots())
    assert "(2) 2X6" not in bookmarks
    assert "Corrected: the sheet says “PROVIDE (5) 2X6" in comments


def test_a_dead_account_is_one_gap_and_the_rules_findings_stand(scripted, monkeypatch, tmp_path):
    scripted.on("*", error(402))
    scripted.configure(monkeypatch)
    report = pipeline.check(story.drawn(tmp_path), review=False, ocr=False)
    gap, broken = report.validated_issues
    assert (gap.category, "no credit" in gap.title, "A101" in gap.sheets) == ("analysis_gap", True, True)
    assert [rfi.issue_id for rfi in report.rfis] == [broken.issue_id]
    assert (stages(report)["agent.specialist"], report.summary.notes) == ("not_run", (NO_ANSWER,))


def test_with_no_model_every_stage_says_that_it_did_not_run(tmp_path):
    report = pipeline.check(story.drawn(tmp_path), model=False, ocr=False)
    assert stages(report) == {f"agent.{stage}": "not_run" for stage in MODEL_STAGES}
    assert (report.summary.notes, report.summary.cost_by_stage) == ((NO_MODEL,), {})
