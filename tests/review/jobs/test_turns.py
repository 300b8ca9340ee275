"""Who is served when, by order alone."""

import pytest
from celery import current_app
from django.utils import timezone

from review.jobs import runs
from review.jobs.advance import advance
from review.jobs.steps import LEAD, take_step, wake_workers
from review.storage.blobs import blobs
from review.tasks import run_step_task
from review.worker.driver import run_step
from tests.review.factories import make_job
from tests.review.jobs.test_driver import heard, time_passes

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def queue(shout, monkeypatch):
    """The broker's messages, each as (queue, step)."""
    sent = []

    def send(task, args, queue, **options):
        sent.append((queue, *args))

    monkeypatch.setattr(current_app, "send_task", send)
    monkeypatch.setattr("review.worker.turns.READ", shout)
    monkeypatch.setattr("review.worker.turns.SHORT_TURN", 0)
    return sent


@pytest.fixture
def planned(shout):
    def planned(name, scopes, **config):
        shout.words = [f"{name}{n}" for n in range(scopes)]
        job = make_job(**config)
        advance(job.pk)
        run_step(take_step(job.pk))
        return job

    return planned


def drain(queue):
    while queue:
        run_step_task(queue.pop(0)[1])


@pytest.mark.slow
def test_a_small_job_ends_early_behind_a_huge_ones_many_messages(queue, planned, shout):
    huge = planned("huge", 40)
    for _ in range(3):
        time_passes(huge)
    assert len(queue) > 40
    small = planned("small", 2)
    drain(queue)
    assert shout.calls.index("small1") <= LEAD + 2
    gate = small.steps.get(phase="gate")
    ahead = huge.steps.filter(phase="work", finished_at__lt=gate.finished_at).count()
    assert ahead <= LEAD * small.steps.exclude(wave="shout", phase="plan").count() < 40
    assert (heard(small), len(heard(huge).split())) == ("SMALL0 SMALL1", 40)


def test_a_worker_stays_with_its_job_while_the_others_have_workers(queue, planned, shout):
    take_step(planned("other", 3).pk)
    job = planned("ours", 3)
    run_step_task(queue[-1][1])
    assert heard(job) == "OURS0 OURS1 OURS2"


def test_a_worker_makes_way_for_the_sweep_once_anothers_lease_has_lapsed(queue, planned, shout):
    other = planned("other", 3)
    other.steps.filter(pk=take_step(other.pk).pk).update(due_at=timezone.now())
    planned("ours", 3)
    run_step_task(queue[-1][1])
    assert shout.calls == ["ours0"]


def test_a_worker_that_runs_out_of_steps_joins_another_jobs_reading(queue, planned):
    other = planned("other", 3)
    take_step(other.pk)
    planned("ours", 2)
    ours = queue[-1][1]
    queue.clear()
    run_step_task(ours)
    assert other.steps.filter(pk=queue[-1][1], state="pending").exists()


def test_each_worker_keeps_to_its_queue_and_hands_the_rest_over(queue, shout, served, monkeypatch):
    shout.asks_models, shout.concurrency = True, lambda run: 2
    job = make_job(models=served.settings())
    advance(job.pk)
    wake_workers(job.pk)
    seen = []
    while queue:
        name, step = queue.pop(0)
        monkeypatch.setattr("review.jobs.steps.served_queues", lambda name=name: [name])
        run_step_task(step)
        seen.append((name, len(shout.calls), job.steps.filter(phase="fold", state="done").count()))
    assert list(dict.fromkeys(seen)) == [("pdf", 0, 0), ("model", 3, 0), ("pdf", 3, 2)]
    assert heard(job) == "B A C"


def test_a_worker_decodes_nothing_that_it_folded_and_then_frees_the_set(queue, planned, monkeypatch):
    job, read, plain = planned("w", 2), [], blobs.read
    monkeypatch.setattr(blobs, "read", lambda sha256: read.append(sha256) or plain(sha256))
    drain(queue)
    assert heard(job) == "W0 W1"
    assert job.steps.get(wave="shout", phase="fold").result not in read
    assert job.pk not in [key[0] for key in runs._runs]
