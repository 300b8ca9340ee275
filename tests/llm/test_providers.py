"""Where providers differ, and what passes."""

import json
from dataclasses import replace
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from pipeline.llm.question import Exchange, ModelFailure, ToolSpec
from pipeline.llm.request import request_for
from pipeline.llm.schema import schema_of
from pipeline.model.model_settings import Server, StageSettings
from tests.llm.asking import FOUND, cause, in_turn, question
from tests.scripted import calling, completion, error

WITH_TOOLS = replace(question(), tools=[ToolSpec("look", "Looks.", {"type": "object", "properties": {}})])
NOT_BOTH = [
    "Function calling with a response mime type: 'application/json' is unsupported",
    "json mode cannot be combined with tool/function calling",
]


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr("pipeline.llm.gateway.FIRST_WAIT", 1)
    monkeypatch.setattr("pipeline.llm.gateway.wait", lambda _, seconds: asked.append(seconds))
    return asked


def test_a_model_that_refuses_max_tokens_gets_the_newer_name_and_none_a_temperature(scripted):
    words = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
    scripted.on("doctor", in_turn(error(400, words), FOUND, FOUND))
    gateway = scripted.gateway()
    gateway.ask(question("a"))
    gateway.ask(question("b"))
    names = {"max_tokens", "max_completion_tokens", "temperature"}
    sent = [names & request.body.keys() for request in scripted.requests]
    assert sent == [{"max_tokens"}, {"max_completion_tokens"}, {"max_completion_tokens"}]


def test_a_refusal_that_outlasts_its_remedy_ends_the_question(scripted):
    scripted.on("doctor", error(400, "Unknown parameter: 'provider'"))
    assert (cause(scripted.gateway()), len(scripted.requests)) == ("refused", 2)


def test_a_schema_has_only_what_strict_providers_take():
    class Item(BaseModel):
        title: str = Field("", min_length=1, max_length=9, description="Its name.")
        kind: Literal["door"]
        at: tuple[int, int] | None

    class Items(BaseModel):
        items: list[Item | None]

    pair = {"type": "array", "items": {"type": "integer"}, "description": "At most 2 items."}
    assert schema_of(Items)["properties"]["items"]["items"] == {
        "type": "object",
        "properties": {
            "title": {"type": "string", "description": "Its name. At most 9 characters."},
            "kind": {"type": "string", "enum": ["door"]},
            "at": {"anyOf": [pair, {"type": "null"}]},
        },
        "required": ["title", "kind", "at"],
        "additionalProperties": False,
    }


@pytest.mark.parametrize("server", [{"zero_retention": False}, {"data_collection": "allow"}])
def test_zero_retention_can_be_waived(scripted, server):
    scripted.gateway(**server).ask(question())
    assert "zdr" not in scripted.requests[0].body["provider"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [("Not found", "no_model"), ("No endpoints found matching your data policy", "no_provider")],
)
def test_a_model_is_missing_once_three_questions_have_not_found_it(scripted, words, expected):
    scripted.on("doctor", error(404, words))
    gateway = scripted.gateway(max_retries=1)
    assert {cause(gateway, scope) for scope in "abcde"} == {expected}
    assert "".join(request.data["text"] for request in scripted.requests) == "aabbcc"


def test_a_model_that_has_answered_is_never_missing(scripted):
    scripted.on("doctor", lambda data: FOUND if data["text"] in "az" else error(404))
    gateway = scripted.gateway()
    gateway.ask(question("a"))
    assert {cause(gateway, scope) for scope in "bcdef"} == {"no_model"}
    assert gateway.ask(question("z")).findings == ["one"]


def test_a_minute_of_rate_limits_costs_no_question(scripted, waits):
    scripted.on("doctor", lambda data: error(429, Retry_After=0) if sum(waits) < 60 else FOUND)
    assert scripted.gateway().ask(question()).findings == ["one"]
    assert waits == [1, 2, 4, 8, 16, 32]


def test_a_rate_limit_that_never_lifts_ends_the_calls_after_ten_questions(scripted, waits):
    scripted.on("doctor", error(429))
    gateway = scripted.gateway(rate_limit_wait=1)
    assert {cause(gateway, str(scope)) for scope in range(12)} == {"rate_limited"}
    assert len(scripted.requests) == 20


@pytest.mark.parametrize("words", NOT_BOTH)
def test_a_server_that_refuses_tools_beside_a_schema_gets_the_schema_in_words(scripted, words):
    scripted.on("doctor", in_turn(error(400, words), calling(("look", {})), FOUND))
    gateway = scripted.gateway()
    assert gateway.turn(WITH_TOOLS).calls[0].name == "look"
    gateway.ask(question())
    assert ["response_format" in request.body for request in scripted.requests] == [True, False, True]
    assert scripted.requests[1].schema == scripted.requests[0].schema
    resumed = scripted.gateway()
    resumed.ledger = gateway.ledger
    assert (resumed.turn(WITH_TOOLS).calls[0].name, len(scripted.requests)) == ("look", 3)


def test_prose_from_a_model_that_no_schema_held_sends_that_scope_to_one_shot(scripted):
    scripted.on("doctor", in_turn("All is well.", FOUND))
    gateway = scripted.gateway(schema_with_tools=False)
    with pytest.raises(ModelFailure, match="no_tools"):
        gateway.turn(WITH_TOOLS)
    assert gateway.turn(WITH_TOOLS).findings == ["one"]


def test_signatures_of_reasoning_go_back_as_they_came(scripted):
    turn = calling(("look", {}))
    message = turn.body["choices"][0]["message"]
    message |= {"reasoning_details": [{"data": "x", "id": None}], "reasoning_content": "Hm."}
    message["tool_calls"][0]["extra_content"] = {"google": {"thought_signature": "y"}}
    scripted.on("doctor", in_turn(turn, FOUND))
    gateway = scripted.gateway()
    gateway.turn(replace(WITH_TOOLS, earlier=[Exchange(gateway.turn(WITH_TOOLS), [{}])]))
    assert scripted.requests[1].body["messages"][2] == message


@pytest.mark.parametrize(
    ("model", "asked", "marks"),
    [
        ("anthropic/any", WITH_TOOLS, 2),
        ("anthropic/any", replace(WITH_TOOLS, must_answer=True), 1),
        ("anthropic/any", question(), 1),
        ("google/any", WITH_TOOLS, 0),
    ],
)
def test_claude_is_asked_to_cache_what_will_be_sent_again(model, asked, marks):
    request = request_for(asked, StageSettings(model=model), Server())
    assert json.dumps(request["messages"]).count("cache_control") == marks


@pytest.mark.parametrize("counted", [1000, 100], ids=["with the cached", "without"])
def test_cached_tokens_are_recorded_under_anthropics_name_too(scripted, counted):
    scripted.on("doctor", completion(FOUND, usage={"prompt_tokens": counted, "cache_read_input_tokens": 900}))
    gateway = scripted.gateway()
    gateway.ask(question())
    assert [(call.prompt_tokens, call.cached_tokens) for call in gateway.ledger.calls()] == [(1000, 900)]
