"""The driver with a wave that asks a model, whatever it asks."""

from threading import Barrier

import pytest
from django.urls import reverse
from pydantic import BaseModel

from pipeline.llm.prompt_files import prompt_versions
from pipeline.llm.question import ModelFailure, Question
from review.jobs.advance import advance
from review.jobs.runs import run_of
from review.jobs.steps import take_step
from review.worker.driver import AHEAD, run_step, work_on
from tests.review.factories import make_job, run_worker
from tests.review.jobs.test_driver import at_once, heard, time_passes
from tests.review.pages.browsing import read
from tests.scripted import COST, USAGE, completion, error

pytestmark = pytest.mark.django_db(transaction=True)


class Said(BaseModel):
    word: str


@pytest.fixture
def start(shout, served):
    def work(run, scope):
        try:
            return run.gateway.ask(Question("verify", scope, "verify", {"word": scope}, Said)).word
        except ModelFailure as failure:
            return failure.cause

    def start(words=3, **models):
        shout.words = [f"w{n}" for n in range(words)]
        job = make_job(models=served.settings(**models))
        advance(job.pk)
        return job

    shout.work, shout.asks_models, shout.concurrency = work, True, lambda run: 4
    served.on("verify", lambda data: {"word": data["word"].upper()})
    return start


def test_one_worker_has_a_stages_calls_in_hand_together(start, served):
    together = Barrier(4, timeout=20)
    served.on("verify", lambda data: {"word": str(together.wait() >= 0)})
    assert heard(run_worker(start(8))).split() == ["True"] * 8


def test_a_worker_leaves_a_wave_whose_places_are_taken(start):
    job = start(10)
    run_step(take_step(job.pk))
    assert [bool(take_step(job.pk)) for _ in range(5 + AHEAD)] == [True] * (4 + AHEAD) + [False]


def test_the_next_steps_get_ready_while_every_place_is_taken(start, shout, served):
    ready, ask, seen = Barrier(4 + AHEAD, timeout=20), shout.work, []

    def work(run, scope):
        seen.append(ready.wait())
        return ask(run, scope)

    shout.work = work
    assert len(heard(run_worker(start(4 + AHEAD))).split()) == len(seen) == len(served.requests)


def test_a_turn_that_ends_in_a_wave_leaves_a_message_for_the_rest(start, sent_tasks, monkeypatch):
    monkeypatch.setattr("review.worker.turns.LONG_TURN", 0)
    job = start()
    work_on(job.pk)
    sent_tasks.clear()
    work_on(job.pk)
    assert (job.calls.count(), bool(sent_tasks)) == (1, True)


def test_a_resumed_step_pays_nothing_twice(start, shout, served):
    job = start(1)
    run_step(take_step(job.pk))
    shout.work(run_of(job), take_step(job.pk).scope)
    time_passes(job)
    assert (heard(run_worker(job)), len(served.requests)) == ("W0", 1)


@pytest.mark.parametrize("cost", [0.02, 0.3], ids=["as priced", "dearer than priced"])
def test_the_budget_holds_with_several_workers(start, served, monkeypatch, cost):
    # Each step has a gateway of its own, as in a process of its own.
    monkeypatch.setattr("review.jobs.runs.KEPT_RUNS", 0)
    served.on("verify", lambda data: completion({"word": "paid"}, usage={"cost": cost}))
    job = start(20, budget_usd=7.5 * cost)
    run_step(take_step(job.pk))
    at_once(lambda: work_on(job.pk))
    assert sorted(heard(job).split()) == ["budget"] * 13 + ["paid"] * 7
    assert (len(served.requests), job.reservations.count()) == (7, 0)


def test_a_final_error_stops_the_calls_until_the_review(start, served):
    served.on("verify", error(401))
    job = run_worker(start(12))
    assert (set(heard(job).split()), job.status, job.calls_stopped) == ({"wrong_key"}, "needs_review", "")
    assert len(served.requests) <= 4


def test_a_worker_with_no_server_calls_nothing(start, settings, monkeypatch):
    settings.MODEL_SERVER = None
    monkeypatch.setattr("pipeline.llm.client.complete", lambda *_: pytest.fail("A call was made."))
    assert set(heard(run_worker(start())).split()) == {"no_model"}


def test_a_queued_job_runs_without_models_once_its_project_forbids_them(start, served):
    job = start()
    job.project.forbid_models = True
    job.project.save()
    config = run_worker(job).config
    assert (config.models, config.use_model, job.prompt_versions, served.requests) == (None, False, {}, [])


def test_steps_share_a_run_and_jobs_do_not(start):
    job = start()
    assert run_of(job) is run_of(take_step(job.pk).job)
    assert run_of(job) is not run_of(start())


def test_the_page_and_the_api_give_the_same_sums(start, served, client):
    usage = USAGE | {"prompt_tokens_details": {"cached_tokens": 400}}
    served.on("verify", completion({"word": "a"}, usage=usage))
    job = run_worker(start(budget_usd=2))
    client.force_login(job.submitted_by)
    page, answer = read(client, "job", job), client.get(f"/api/v1/jobs/{job.pk}").json()
    assert "Verify 3 3,000 1,200 300 $0.0030 0" in page
    assert "By scripted/model. The budget is $2.00." in page
    sums = answer["model_calls"]["stages"]["agent.verify"]
    assert [sums[name] for name in ("calls", "prompt_tokens", "completion_tokens")] == [3, 3000, 300]
    assert sums["cached_tokens"] == 1200
    assert (sums["cost"], answer["model_calls"]["total"]) == (pytest.approx(3 * COST), sums)
    assert answer["prompt_versions"] == prompt_versions()


def test_a_cost_that_the_server_did_not_give_is_not_shown_as_known(start, served, client):
    served.on("verify", completion({"word": "a"}, usage={"prompt_tokens": 10**6, "completion_tokens": 0}))
    job = run_worker(start(1))
    client.force_login(job.submitted_by)
    assert "about $0.50" in client.get(reverse("job", args=[job.pk])).text
