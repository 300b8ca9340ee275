import csv
import json
import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest
from PIL import Image

import pipeline
from conflict_checker.cli import main
from pipeline.model.evidence import cite
from tests.plain_files import pdf_bytes, put
from tests.stand_in_check import stand_in

NOTE = "ALL DIMENSIONS ARE TO THE FACE OF STUD"


def _every_note(drawings):
    findings = [
        RULE.finding(
            subject=sheet.name,
            values=[],
            severity="high",
            confidence=90,
            title="[/bold] \x1b[2J :smile:",
            description="A note.",
            question="Is it right?",
            evidence=[cite(sheet, sheet.texts[0].quote, "note")],
        )
        for sheet in drawings.sheets
    ]
    return RULE.ran(findings, len(findings))


RULE = stand_in("every.note", _every_note)
CHECK = ["check", "set.pdf", "--out", "out"]


@pytest.fixture(autouse=True)
def a_folder_with_a_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pipeline.run.waves.conflict.CHECKS", [RULE])
    monkeypatch.delenv("AGENT_REQUIRE_REVIEW", raising=False)
    put(tmp_path / "set.pdf", pdf_bytes(NOTE))


def written():
    return {path.name for path in Path("out").iterdir()}


def test_a_check_writes_a_preliminary_report_and_shows_drawing_text_as_text(capsys):
    assert main(CHECK) == 0
    assert written() >= {"conflicts.json", "report.html", "marked-up.pdf", "findings.xlsx", "schedules.xlsx"}
    report = pipeline.load_report("out")
    assert (report.summary.agent_status, report.summary.review.required) == ("needs_review", 1)
    assert not report.rfis
    assert any("No model ran" in note for note in report.summary.notes)
    out, err = capsys.readouterr()
    assert "Reading sheets" in err and "Reading sheets" not in out
    assert "[/bold] \ufffd[2J :smile:" in out


def test_a_file_left_out_as_an_exact_copy_is_noted():
    put(Path("set - Copy.pdf"), Path("set.pdf").read_bytes())
    assert main([*CHECK, "set - Copy.pdf", "--only", "json"]) == 0
    notes = pipeline.load_report("out").summary.notes
    assert "set - Copy.pdf was left out: it is an exact copy of set.pdf." in notes


@pytest.mark.parametrize(
    ("flags", "env_file"),
    [
        (["--no-review"], ""),
        (["--mode", "classic"], ""),
        ([], '\ufeffAGENT_REQUIRE_REVIEW="False" # trial\r\nAGENT_REVIEW_AUDIT_SAMPLE=\r\n'),
    ],
)
def test_skipping_the_gate_drafts_unreviewed_rfis(flags, env_file):
    Path(".env").write_bytes(env_file.encode())
    assert main([*CHECK, "--only", "json", *flags]) == 0
    assert written() == {"conflicts.json"}
    assert [rfi.review_state for rfi in pipeline.load_report("out").rfis] == ["unreviewed"]


def test_the_environment_outranks_the_env_file(monkeypatch):
    Path(".env").write_text("AGENT_REQUIRE_REVIEW=false")
    monkeypatch.setenv("AGENT_REQUIRE_REVIEW", "true")
    assert main([*CHECK, "--only", "json", "--no-ocr", "--no-model"]) == 0
    report = pipeline.load_report("out")
    assert report.summary.agent_status == "needs_review"
    assert "OCR was switched off" in report.coverage[0].reason


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (["check", "gone.pdf", "--out", "out"], "gone.pdf: there is no such file"),
        (["check", "set.pdf", "--out", "set.pdf"], "set.pdf: cannot be written"),
        (["check", "set.pdf", "--out", "set.pdf/out"], "set.pdf/out: cannot be written"),
        (["check", "set.pdf"], "--out"),
        ([*CHECK, "--mode", "fast"], "--mode"),
        ([*CHECK, "--bogus"], "--bogus"),
        (["inspect", "set.pdf", "--page", "2"], "set.pdf: has no page 2"),
        (["inspect", "set.pdf", "--page", "0"], "set.pdf: has no page 0"),
    ],
)
def test_bad_input_or_usage_is_one_line_and_status_2(capsys, args, named):
    assert main(args) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert named in err
    assert not Path("out").exists()


def test_a_bad_setting_is_named(capsys, monkeypatch):
    monkeypatch.setenv("AGENT_REVIEW_AUDIT_SAMPLE", "some")
    assert main(CHECK) == 2
    assert "AGENT_REVIEW_AUDIT_SAMPLE=some" in capsys.readouterr().err


def test_an_input_is_never_overwritten():
    source = put(Path("out/marked-up.pdf"), pdf_bytes(NOTE))
    assert main(["check", str(source), "--out", "out"]) == 2
    assert source.read_bytes() == pdf_bytes(NOTE)


@pytest.mark.parametrize(
    ("flags", "unused"), [([], set()), (["--only", "json"], {"PIL", "jinja2", "xlsxwriter"})]
)
def test_check_imports_only_what_it_uses(flags, unused):
    script = f"import sys; from conflict_checker.cli import main; main({CHECK + flags}); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    modules = set(printed.stdout.splitlines()[-1].split())
    assert "pipeline.run.waves.brain" in modules
    assert not modules & {"django", "celery", "kombu", "pymupdf", "numpy", "openai", "mcp", *unused}


@pytest.mark.parametrize(("flags", "picture"), [([], "set-p1.png"), (["--out", "a/b.png"], "a/b.png")])
def test_inspect_draws_a_page_and_prints_where(capsys, flags, picture):
    assert main(["inspect", "set.pdf", "--page", "1", *flags]) == 0
    assert capsys.readouterr().out == f"{picture}\n"
    with Image.open(picture) as image:
        assert image.format == "PNG"


def test_the_version_is_shown(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("conflict-checker 0.")


def test_the_python_api_returns_what_it_writes():
    report = pipeline.check("set.pdf", "out", only_json=True)
    assert report == pipeline.load_report("out/conflicts.json")
    assert isinstance(report, pipeline.Report) and isinstance(report.validated_issues[0], pipeline.Finding)
    with pytest.raises(pipeline.InputError, match=r"set\.pdf: not a conflicts\.json"):
        pipeline.load_report("set.pdf")


def test_a_report_that_cannot_be_read_names_the_field():
    report = pipeline.check("set.pdf", only_json=True).model_dump(mode="json")
    report["validated_issues"][0]["severity"] = "dire"
    Path("edited.json").write_text(json.dumps(report))
    with pytest.raises(pipeline.InputError, match=r"validated_issues\.0\.severity: Input should be"):
        pipeline.load_report("edited.json")


def test_a_stated_fact_is_in_the_report():
    assert main([*CHECK, "--fact", "place=Austin, TX", "--fact", "sprinklered=no"]) == 0
    place = pipeline.load_report("out").jurisdiction.place
    assert ("Austin" in place.value, place.stated_by) == (True, "submitter")
    assert "Stated by the submitter" in Path("out/report.html").read_text()


@pytest.mark.parametrize(
    ("option", "value", "named"),
    [("--fact", "colour=red", "colour"), ("--fact", "use=castle", "use"), ("--skip", "no.such", "no.such")],
)
def test_an_unknown_fact_or_check_is_refused_by_name(option, value, named, capsys):
    assert main([*CHECK, option, value]) == 2
    assert named in capsys.readouterr().err


@pytest.mark.slow
def test_without_review_the_rfis_and_their_log_are_written_and_are_no_input_of_the_next_check():
    put(Path("out/rfis/RFI-002.pdf"), pdf_bytes("An earlier check's"))
    assert main([*CHECK, "--no-review", "--no-ocr"]) == 0
    assert written() >= {"rfis", "rfi-log.xlsx", "rfi-log.csv"}
    [pdf] = Path("out/rfis").iterdir()
    with pymupdf.open(pdf) as document:
        assert "RFI-001" in (text := document[0].get_text()) and "Is it right?" in text
    [row] = csv.DictReader(Path("out/rfi-log.csv").read_text("utf-8-sig").splitlines())
    assert (row["RFI"], row["Mark"], row["Question"]) == ("RFI-001", "Unreviewed", "Is it right?")
    assert main(["check", ".", "--out", "out", "--only", "json", "--no-ocr"]) == 0
    assert [file.file for file in pipeline.load_report("out").project_input.files] == ["set.pdf"]
