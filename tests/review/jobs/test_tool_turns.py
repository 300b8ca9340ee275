"""A job whose agents call tools, with a worker that dies between turns."""

import json

import pytest

from pipeline.llm.gateway import Gateway
from pipeline.sample.draw import draw_sample
from review.jobs.ledger import calls_of
from review.lifecycle.submit import submit_job
from tests.review.factories import make_user, run_worker
from tests.review.jobs.test_driver import time_passes
from tests.scripted import calling

pytestmark = pytest.mark.django_db(transaction=True)


class Killed(BaseException):
    """Nothing handles it, so the step stays leased."""


def looks_twice(data):
    turns = [
        calling(("picture", {"sheet": data["areas"][0]["sheet"]})),
        calling(("search", {"words": "door"})),
    ]
    return [*turns, {"findings": []}][len(data.get("results", []))]


@pytest.mark.slow
def test_a_killed_worker_pays_for_no_turn_twice(tmp_path, pdf, served, monkeypatch):
    monkeypatch.setattr("review.jobs.runs.KEPT_RUNS", 0)
    served.on("constructability", looks_twice)
    turn = Gateway.turn

    def dying(gateway, question):
        if len(question.earlier) == 2:
            raise Killed
        return turn(gateway, question)

    job = submit_job(user=make_user(), paths=draw_sample(tmp_path, pdf))
    with monkeypatch.context() as patch:
        patch.setattr(Gateway, "turn", dying)
        with pytest.raises(Killed):
            run_worker(job)
    assert max(len(request.results) for request in served.asked("constructability")) == 1
    time_passes(job)
    assert run_worker(job).status == "needs_review"

    asked = served.asked("constructability")
    firsts = [request for request in asked if not request.results]
    assert len({json.dumps(request.data) for request in firsts}) == len(firsts) == len(asked) / 3
    assert not any("error" in result for request in asked for result in request.results)
    assert sum(call.reused for call in calls_of(job.pk) if call.stage == "specialist") >= 2
