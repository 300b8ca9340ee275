import pytest

from conflict_checker.cli import main
from pipeline.agents.needs import NEEDS
from pipeline.llm.schema import schema_of
from pipeline.model.model_settings import ALL_STAGES
from tests.scripted import KEY, MODEL, Response, calling, error

PAINT = calling(("paint", {"thing": "door"}))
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
    scripted.on("doctor_tools", lambda data: data["results"][0] if "results" in data else PAINT)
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
    assert [len(request.pictures) for request in model.asked("doctor")] == [1, 0, 1, 0]


def test_a_server_needs_no_list_of_models(model):
    model.models = error(404)
    assert main(["doctor"]) == 0


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (error(401, f"Wrong key {KEY}"), "LLM_API_KEY"),
        (error(404), "unknown or retired"),
        (error(404, "No endpoints found matching your data policy"), "LLM_ZERO_RETENTION"),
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


def test_every_stages_schema_and_the_real_tools_are_tried(model, capsys):
    assert main(["doctor"]) == 0
    assert "Calls tools, and answers" in capsys.readouterr().out
    tried = [request.schema for request in model.asked("doctor_schema")]
    assert all(schema_of(NEEDS.answers[stage]) in tried for stage in ALL_STAGES)
    first, second = model.asked("doctor_tools")
    assert {"search", "paint"} <= {tool["function"]["name"] for tool in first.body["tools"]}
    assert (len(second.results), len(second.pictures)) == (1, 1)


@pytest.mark.parametrize(
    ("prompt", "answer", "status", "words"),
    [
        ("doctor_schema", error(400, "Invalid schema"), 1, "in the schema of verify"),
        ("doctor_tools", error(400, "llava does not support tools"), 0, "gets one-shot scopes"),
        ("doctor_tools", {"colour": "green"}, 1, "Called no tool"),
        ("doctor_tools", PAINT, 1, "did not answer from its result"),
    ],
)
def test_trouble_with_schemas_or_tools_is_named(model, capsys, prompt, answer, status, words):
    model.on(prompt, answer)
    assert main(["doctor"]) == status
    assert words in capsys.readouterr().out


def test_a_server_whose_schema_silences_tools_is_told_the_setting(model, monkeypatch, capsys):
    def answer(data):
        held = "response_format" in model.requests[-1].body
        return {"colour": "green"} if held or "results" in data else PAINT

    model.on("doctor_tools", answer)
    assert main(["doctor"]) == 1
    assert "LLM_SCHEMA_WITH_TOOLS=false" in capsys.readouterr().out
    model.configure(monkeypatch, LLM_SCHEMA_WITH_TOOLS="false")
    assert main(["doctor"]) == 0
