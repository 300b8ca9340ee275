import pytest

from conflict_checker.cli import main
from tests.scripted import KEY, MODEL, Response, error

LISTED = {
    "id": MODEL,
    "architecture": {"input_modalities": ["text", "image"]},
    "pricing": {"prompt": "0.000001", "completion": "0.000005"},
    "reasoning": {"mandatory": True},
}


@pytest.fixture
def model(scripted, monkeypatch):
    scripted.configure(monkeypatch)
    scripted.models = Response({"data": [LISTED]})
    scripted.on("doctor", {"colour": "Green"})
    return scripted


def test_without_a_model_it_says_how_to_get_one(capsys):
    assert main(["doctor"]) == 0
    assert "LLM_API_KEY" in capsys.readouterr().out


def test_each_model_is_tried_once_and_never_from_the_cache(model, monkeypatch, tmp_path, capsys):
    model.configure(monkeypatch, AGENT_RFI_MODEL="unlisted", LLM_CACHE=tmp_path)
    assert main(["doctor"]) == main(["doctor"]) == 0
    out = capsys.readouterr().out
    for words in ("Exists", "Takes pictures", "$1 and $5", "LLM_PRICE_IN", "unlisted (rfi)", "not in the"):
        assert words in out
    assert [len(request.pictures) for request in model.requests] == [1, 0, 1, 0]


def test_a_server_needs_no_list_of_models(model):
    model.models = error(404)
    assert main(["doctor"]) == 0


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (error(401, f"Wrong key {KEY}"), "LLM_API_KEY"),
        (error(404), "unknown or retired"),
        ("\x1b[2JProse.", "not the JSON"),
        ({"colour": "none"}, "Did not name the colour"),
    ],
)
def test_a_problem_is_named(model, capsys, answer, words):
    model.on("doctor", answer)
    assert main(["doctor"]) == 1
    out = capsys.readouterr().out
    assert words in out
    assert KEY not in out
    assert "\x1b" not in out


def test_what_the_list_rules_out_is_a_problem(model, monkeypatch, capsys):
    model.configure(monkeypatch, AGENT_BRAIN_REASONING_EFFORT="none")
    model.models = Response({"data": [LISTED | {"architecture": {"input_modalities": ["text"]}}]})
    assert main(["doctor"]) == 1
    out = capsys.readouterr().out
    assert "taking no pictures" in out
    assert "Must reason" in out
