"""A model that calls tools: well, without end, or not at all."""

from dataclasses import replace

import pytest

from pipeline.agents.brain import model_gaps
from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import contents_of
from pipeline.agents.investigation import CALLS_A_STEP, NO_ROOM
from pipeline.agents.specialists import Specialists
from pipeline.agents.verifier import verify_findings
from pipeline.model.page import PageRef
from tests.agents.specialist_sets import line_of
from tests.scripted import calling, error

SEARCH = ("search", {"words": "kitchen"})


@pytest.fixture
def brief(office_set):
    contents = contents_of(office_set.drawings)
    own, other = (tuple(contents.entries(PageRef("set.pdf", page))) for page in (2, 4))
    return Brief("ducts", "completeness", "the ducts", entries=own, unasked=other)


def looks_then_answers(data):
    if "results" not in data:
        return calling(SEARCH, ("picture", {"sheet": "M601", "part": "FAN SCHEDULE"}))
    quote = {"text": "EF-2", "lines": [line_of(data["results"][0], "EF-2|KITCHEN|600")]}
    return {"findings": [{"category": "missing_element", "title": "EF-2 is on no plan.", "quotes": [quote]}]}


def test_a_finding_can_quote_what_a_tool_gave(office, scripted, brief):
    scripted.on("completeness", looks_then_answers)
    context = office()
    (finding,) = verify_findings(context, Specialists(context).work_on(brief).value.findings).kept
    assert (finding.sheets, finding.verification.status) == (("M601",), "confirmed")
    first, second = scripted.requests
    assert second.body["messages"][:2] == first.body["messages"], "Providers cache only an unchanged start."
    assert len(second.pictures) == 1


def test_a_conversation_that_starts_again_pays_for_no_turn_twice(office, scripted, brief):
    scripted.on("completeness", lambda data: error(400) if "results" in data else looks_then_answers(data))
    context = office()
    assert Specialists(context).work_on(brief).failure == "refused"
    scripted.on("completeness", looks_then_answers)
    assert Specialists(context).work_on(brief).value.findings
    assert [bool(request.results) for request in scripted.requests] == [False, True, True]


@pytest.mark.parametrize("call", [SEARCH, ("delete_everything", {}), ("read", "{")])
def test_a_model_that_never_answers_costs_only_its_steps(office, scripted, brief, call):
    scripted.on("completeness", calling(*[call] * 500))
    context = office(steps=2)
    asked = Specialists(context).work_on(brief)
    assert [request.body["tool_choice"] for request in scripted.requests] == ["auto", "auto", "none"]
    assert scripted.requests[1].results[CALLS_A_STEP] == NO_ROOM
    assert "went on calling tools" in model_gaps([asked])[0].title
    scripted.on("completeness", {"findings": []})
    assert Specialists(context).work_on(replace(brief, title="the next scope")).value.clean


def test_a_scope_stops_at_its_tokens_before_its_steps(office, scripted, brief):
    scripted.on("completeness", calling(("read", {"sheet": "M601"})))
    Specialists(office(steps=40, scope_tokens=15_000)).work_on(brief)
    assert 2 <= len(scripted.requests) <= 5
    assert scripted.requests[-1].results[-1]["steps_left"] == 0


@pytest.mark.parametrize(
    "refusal",
    [error(404, "No endpoints found that support tool use."), error(400, "llava does not support tools")],
)
def test_a_model_without_tools_is_shown_more_and_asked_once(office, scripted, brief, refusal):
    scripted.on("completeness", lambda data: refusal if "steps" in data else {"findings": []})
    finder = Specialists(office())
    assert all(finder.work_on(replace(brief, title=title)).value.clean for title in "ab")
    assert ["tools" in request.body for request in scripted.requests] == [True, False, False]
    assert ["KITCHEN" in str(request.data) for request in scripted.requests] == [False, True, True]


def test_a_signature_of_the_models_reasoning_goes_back_with_its_calls(office, scripted, brief):
    turn = calling(SEARCH)
    message = turn.body["choices"][0]["message"]
    message["reasoning_details"] = [{"type": "reasoning.encrypted", "data": "abc"}]
    message["tool_calls"][0]["extra_content"] = {"google": {"thought_signature": "xyz"}}
    scripted.on("completeness", lambda data: {"findings": []} if "results" in data else turn)
    Specialists(office()).work_on(brief)
    assert scripted.requests[1].body["messages"][2] == message
