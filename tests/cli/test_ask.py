import json

import pytest

from conflict_checker.cli import main
from pipeline.sample import kit
from tests.agents.test_answering import saying
from tests.drawn import save
from tests.scripted import error


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([".", "What size?"], "needs a model"),
        (["What size?"], "then a question"),
        ([".", "."], "then a question"),
        ([".", "x" * 501], "at most 500"),
        ([".", "-q", " "], "Type a question"),
    ],
)
def test_what_cannot_be_asked_is_refused_in_a_line(arguments, words, capsys):
    assert main(["ask", *arguments]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.slow
def test_answers_come_with_their_sheets_and_quotes(scripted, monkeypatch, tmp_path, capsys):
    scripted.configure(monkeypatch)
    sheet = kit.sheet("A501", "DETAILS")
    sheet.text((500, 400), "2x6 FURRING")
    start = ["ask", str(save(tmp_path / "set.pdf", sheet)), "--no-ocr"]
    scripted.on("ask", saying("It is 2x6.\x1b[2J", "2x6 FURRING"))
    assert main([*start, "What size is the furring?"]) == 0
    printed = capsys.readouterr()
    assert ('    A501: "2x6 FURRING"' in printed.out, "\x1b" in printed.out) == (True, False)
    assert "Linking" not in printed.err

    told = saying("It is 2x6.", "2x6 FURRING")
    scripted.on("ask", lambda data: told(data) if "furring" in data["context"]["question"] else error(400))
    assert main([*start, "--json", "-q", "Which furring?", "-q", "Which pool?"]) == 1
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [answer["outcome"] for answer in answers] == ["answered", "failed"]
