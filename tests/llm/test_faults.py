import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.llm.asking import FOUND, cause, in_turn, question, with_stage
from tests.scripted import COST, Response, completion, error

INSIDE_CHOICE = completion(FOUND, finish_reason="error", error={"code": 502, "message": "Upstream."})
AT_THE_TOP = Response({"error": {"code": 502, "message": "Upstream."}, "choices": None, "usage": None})
PASSING = [
    INSIDE_CHOICE,
    AT_THE_TOP,
    completion(FOUND, finish_reason="error"),
    *map(error, (404, 408, 429, 500, 502, 503, 504)),
    error(402, Retry_After=0),
    Response("<html>A proxy's page</html>"),
    Response({"choices": 7, "usage": "much"}),
    Response("{", manner="cut"),
]


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_retried_and_recorded(scripted, fault):
    scripted.on("doctor", in_turn(fault, FOUND))
    gateway = scripted.gateway(max_retries=1)
    assert gateway.ask(question()).findings == ["one"]
    assert [bool(call.failure) for call in gateway.ledger.calls()] == [True, False]


def test_the_wait_that_a_server_asks_for_is_kept_within_bounds(scripted, monkeypatch):
    waits = []
    monkeypatch.setattr("pipeline.llm.gateway.wait", lambda _, seconds: waits.append(seconds))
    scripted.on("doctor", in_turn(error(429, Retry_After=7), error(429, Retry_After=86400), FOUND))
    scripted.gateway(max_retries=2).ask(question())
    assert waits == [7, 60]


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (error(401), "wrong_key"),
        (error(402), "no_credit"),
        (Response({"error": {"code": 402}, "choices": None, "usage": None}), "no_credit"),
        (error(400, "scripted/model is not a valid model ID"), "no_model"),
        (error(429, "insufficient_quota"), "no_credit"),
    ],
)
def test_a_final_error_is_the_last_call(scripted, fault, expected):
    scripted.on("doctor", fault)
    gateway = scripted.gateway(with_stage(scripted, concurrency=1), max_retries=3)
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(lambda scope: cause(gateway, scope), "abcdef")) == {expected}
    assert cause(gateway, stage="brain") == expected
    assert len(scripted.requests) == 1


def test_a_missing_model_stops_only_its_own_stages(scripted):
    scripted.on("doctor", in_turn(error(400, "Unknown model"), FOUND))
    gateway = scripted.gateway(with_stage(scripted, model="retired"))
    assert cause(gateway, "a") == cause(gateway, "b") == "no_model"
    assert gateway.ask(question(stage="brain")).findings == ["one"]


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (completion(None, finish_reason="content_filter"), "refused"),
        (error(400, "This model's maximum context length is 8 tokens"), "refused"),
        (error(403, "Flagged"), "refused"),
        (error(307, Location="/v1/elsewhere"), "refused"),
        (completion(None, finish_reason="tool_calls"), "bad_answer"),
        *(
            (completion(content), "bad_answer")
            for content in (
                None,
                "",
                "The drawings look fine to me.",
                'I cannot see them, so: {"findings": []}',
                '{"findings": ["on',
                "[" * 5000,
                {},
                [],
                {"conflicts": ["one"]},
                {"findings": None},
                {"findings": "none"},
            )
        ),
    ],
)
def test_what_is_no_answer_costs_its_own_question_only(scripted, fault, expected):
    scripted.on("doctor", in_turn(fault, FOUND))
    gateway = scripted.gateway(max_retries=2)
    assert cause(gateway) == expected
    assert gateway.ask(question()).findings == ["one"]


@pytest.mark.parametrize("fault", [INSIDE_CHOICE, completion(None, finish_reason="content_filter")])
def test_a_failed_answer_is_still_paid_for(scripted, fault):
    scripted.on("doctor", fault)
    gateway = scripted.gateway()
    cause(gateway)
    assert [call.cost for call in gateway.ledger.calls()] == [COST]


@pytest.mark.parametrize(
    ("stage", "first", "second"),
    [
        ({}, {"effort": "low"}, {"effort": "minimal"}),
        ({"reasoning_tokens": 4000}, {"max_tokens": 4000}, {"max_tokens": 1000}),
    ],
)
def test_a_truncated_answer_is_asked_again_with_less_reasoning(scripted, stage, first, second):
    scripted.on("doctor", in_turn(completion(None, finish_reason="length"), FOUND))
    assert scripted.gateway(with_stage(scripted, **stage)).ask(question()).findings == ["one"]
    assert [request.body["reasoning"] for request in scripted.requests] == [first, second]


def test_a_truncated_answer_is_never_no_findings(scripted):
    scripted.on("doctor", completion({"findings": []}, finish_reason="length"))
    assert cause(scripted.gateway(max_retries=5)) == "truncated"
    assert len(scripted.requests) == 2


@pytest.mark.parametrize("slow", [Response(manner="stall"), Response(manner="dribble")])
def test_a_call_ends_at_its_deadline_and_counts_against_the_budget(scripted, slow):
    scripted.on("doctor", slow)
    gateway = scripted.gateway(timeout=0.3)
    assert cause(gateway) == "unreachable"
    [call] = gateway.ledger.calls()
    assert call.cost is None
    assert call.charge > 0


def test_closing_frees_a_thread_that_waits_for_an_answer(scripted):
    arrived = threading.Event()
    scripted.on("doctor", lambda data: arrived.set() or Response(manner="stall"))
    gateway = scripted.gateway(timeout=3600, max_retries=2)
    with ThreadPoolExecutor(1) as threads:
        asked = threads.submit(cause, gateway)
        arrived.wait()
        gateway.close()
        assert asked.result() == "unreachable"


def test_a_provider_is_dead_once_it_has_failed_three_questions_in_a_row(scripted):
    scripted.on("doctor", lambda data: FOUND if data["text"] == "c" else error(503))
    gateway = scripted.gateway(max_retries=1)
    assert {cause(gateway, scope) for scope in "ab"} == {"unreachable"}
    gateway.ask(question("c"))
    assert {cause(gateway, scope) for scope in "defghij"} == {"unreachable"}
    assert "".join(request.data["text"] for request in scripted.requests) == "aabbcddeeff"


def test_a_server_that_takes_no_connection_is_dead_after_one_question(scripted):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        gateway = scripted.gateway(base_url=f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", max_retries=1)
        assert {cause(gateway, scope) for scope in "abc"} == {"unreachable"}
    assert [call.scope for call in gateway.ledger.calls()] == ["a", "a"]


def test_a_server_that_rejects_openrouters_fields_is_asked_without_them(scripted):
    scripted.on("doctor", in_turn(error(422, "Unexpected keys: {'provider', 'reasoning'}"), FOUND, FOUND))
    gateway = scripted.gateway()
    gateway.ask(question("a"))
    gateway.ask(question("b"))
    assert ["provider" in request.body for request in scripted.requests] == [True, False, False]
