from datetime import timedelta
from itertools import cycle, islice
from unittest import mock

import pytest
from botocore.exceptions import ClientError, EndpointConnectionError, IncompleteReadError
from django.db import InternalError, OperationalError
from django.utils import timezone
from psycopg.errors import IdleInTransactionSessionTimeout

from pipeline.run.waves.conflict import CONFLICT
from review.jobs.advance import advance
from review.jobs.runs import run_of
from review.jobs.steps import MAX_ATTEMPTS, MAX_FAILURES, take_step
from review.lifecycle.submit import submit_job
from review.reports.current import current_report
from review.worker.driver import run_step
from review.worker.retries import retry_or_fail
from review.worker.sweep import sweep_jobs
from tests.plain_files import pdf_bytes, put
from tests.review.factories import make_job, make_user, run_worker
from tests.stand_in_check import stand_in

pytestmark = pytest.mark.django_db(transaction=True)
BAD_LUCK = 3 * MAX_FAILURES


@pytest.fixture
def job(shout):
    job = make_job()
    advance(job.pk)
    return job


def lose_worker(job, after=timedelta(0)):
    step, now = take_step(job.pk), timezone.now()
    job.steps.filter(pk=step.pk).update(started_at=now - after, due_at=now)
    sweep_jobs()


@pytest.mark.parametrize(("phase", "steps_before"), [("plan", 0), ("work", 1), ("fold", 4), ("gate", 7)])
def test_a_sound_step_outlasts_many_lost_workers(job, phase, steps_before):
    for _ in range(steps_before):
        run_step(take_step(job.pk))
    for _ in range(BAD_LUCK):
        lose_worker(job)

    assert (run_worker(job).status, job.findings.get().original.title) == ("needs_review", "B A C")
    assert job.steps.get(attempt=BAD_LUCK + 1).phase == phase


def test_a_sound_step_outlasts_many_restarts_of_the_database(job, shout):
    shout.work = mock.Mock(side_effect=[*[OperationalError("shutting down")] * BAD_LUCK, "B", "A", "C"])
    assert run_worker(job).findings.get().original.title == "B A C"


def s3_answer(status, code):
    return ClientError({"ResponseMetadata": {"HTTPStatusCode": status}, "Error": {"Code": code}}, "PutObject")


def test_a_transaction_that_the_database_ended_is_not_the_steps_failure(job):
    step, ended = take_step(job.pk), InternalError()
    ended.__cause__ = IdleInTransactionSessionTimeout()
    retry_or_fail(step, ended)
    assert job.steps.values_list("state", "failures").get() == ("pending", 0)


def test_a_sound_step_outlasts_any_outage_of_the_bucket(job, monkeypatch):
    monkeypatch.setattr("review.worker.retries.sleep", sleep := mock.Mock())
    outages = cycle(
        [
            EndpointConnectionError(endpoint_url="the bucket"),
            IncompleteReadError(actual_bytes=1, expected_bytes=2),
            s3_answer(500, "InternalError"),
            s3_answer(503, "SlowDown"),
            s3_answer(400, "RequestTimeout"),
        ]
    )
    for outage in islice(outages, MAX_ATTEMPTS):
        retry_or_fail(take_step(job.pk), outage)
    lose_worker(job)

    assert job.steps.values_list("state", "failures").get() == ("pending", 0)
    assert sleep.call_count == MAX_ATTEMPTS


@pytest.mark.parametrize("away", [s3_answer(503, "SlowDown"), OperationalError()])
def test_a_check_that_meets_an_outage_is_no_gap(job, monkeypatch, away):
    check = stand_in("sound", mock.Mock(side_effect=away))
    monkeypatch.setattr("pipeline.run.waves.conflict.CHECKS", [check])
    monkeypatch.setattr("pipeline.run.waves.conflict.linked_set", mock.Mock())
    with pytest.raises(type(away)):
        CONFLICT.work(run_of(job), check.id)


def test_a_bucket_that_refuses_fails_the_job_and_makes_no_gap(job, shout):
    shout.work = mock.Mock(side_effect=s3_answer(403, "AccessDenied"))
    assert (run_worker(job).status, "AccessDenied" in job.error, job.findings.count()) == ("error", True, 0)


def test_a_step_that_hangs_until_the_time_limit_is_soon_given_up(job, settings):
    for _ in range(MAX_FAILURES):
        lose_worker(job, after=timedelta(seconds=settings.CELERY_TASK_TIME_LIMIT))
    job.refresh_from_db()
    assert job.status == "error"


@pytest.mark.parametrize(("page", "cause"), [("CRASH", "crashed"), ("HANG", "did not finish")])
@pytest.mark.slow
def test_a_page_that_always_defeats_its_reader_is_a_gap(tmp_path, monkeypatch, page, cause):
    monkeypatch.setattr("pipeline.run.waves.read.READER", "tests.faults:obedient_read")
    if page == "HANG":
        monkeypatch.setattr("pipeline.run.waves.read.PAGE_DEADLINE", 0.5)
    job = run_worker(submit_job(user=make_user(), paths=[put(tmp_path / "set.pdf", pdf_bytes(page))]))

    report = current_report(job)
    assert [(gap.category, gap.sheets) for gap in report.validated_issues] == [
        ("analysis_gap", ("set.pdf p. 1",))
    ]
    assert cause in report.sheet_index[0].unread[0].reason
