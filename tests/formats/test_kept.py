"""Every later version opens what an earlier one stored."""

import json
import subprocess
import sys

import pytest
from django.core.management import call_command

from scripts.tooling import ROOT
from tests.e2e.app import App
from tests.formats.kept import VERSIONS, expect_whole, unpack

each_version = pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)


@each_version
def test_a_kept_data_folder_opens_whole(version, tmp_path):
    unpack(version, tmp_path)
    expect_whole(App(tmp_path))


@each_version
@pytest.mark.slow
def test_a_kept_report_serves_as_the_previous_issue(version, tmp_path):
    unpack(version, tmp_path)
    kept = json.loads((version / "conflicts.json").read_text())
    [file] = kept["project_input"]["files"]
    [stored] = (tmp_path / "data/files").rglob(file["sha256"])
    drawings = stored.rename(tmp_path / file["file"])
    options = "--no-model", "--no-ocr", "--only", "json"
    ended = App(tmp_path).run("check", drawings, "--out", "out", "--previous", version, *options)
    assert ended.returncode == 0, ended.stderr
    now = json.loads((tmp_path / "out/conflicts.json").read_text())
    assert "still_open" in {finding["change"] for finding in now["validated_issues"]}
    assert now["fixed_issues"] == []


def test_what_is_kept_is_not_overwritten_unasked():
    ended = subprocess.run([sys.executable, "-m", "scripts.keep_format"], cwd=ROOT, capture_output=True)
    assert (ended.returncode, b"--force" in ended.stderr) == (1, True)


@pytest.mark.django_db
def test_the_migrations_agree_with_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
