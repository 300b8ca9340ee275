"""A job with a model, as a release left it that had fewer waves and named its scopes otherwise."""

import pytest
from django.db.models import Value
from django.db.models.functions import Concat

from pipeline.run.waves.agents import SPECIALISTS
from review.amend.sheets import fix_sheet
from review.jobs.models import Phase, StepState
from review.jobs.progress import wave_progress
from review.lifecycle.submit import submit_job
from review.questions.answering import work_on_question
from review.questions.asking import ask_question
from review.reports.current import current_report
from tests.agents.test_answering import saying
from tests.agents.test_whole_runs import COLUMN, DUCT, claiming, plans
from tests.drawn import save
from tests.review.factories import decide_on, finalize, make_user, run_worker
from tests.review.jobs.test_driver import time_passes

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
CAME_SINCE = ("fit", "label", "challenge")


@pytest.fixture
def job(tmp_path, served, monkeypatch):
    monkeypatch.setattr("review.jobs.runs.KEPT_RUNS", 0)
    served.on("constructability", claiming((DUCT, DUCT), (COLUMN, COLUMN)))
    served.on("challenger", {"verdict": "doubtful"})
    return submit_job(user=make_user(), paths=[save(tmp_path / "set.pdf", *plans())])


def in_review(job):
    assert run_worker(job).status == "needs_review"
    job.steps.filter(wave__in=CAME_SINCE).delete()
    return job


def clash(job):
    (found,) = (finding for finding in current_report(job).validated_issues if finding.model)
    return found


@pytest.mark.parametrize("same_scopes", [True, False])
def test_it_is_asked_about_and_finalized_with_an_answer(job, served, monkeypatch, same_scopes):
    user = make_user()
    assert not set(CAME_SINCE) & {wave.name for wave in wave_progress(in_review(job))}
    served.on("ask", saying("The duct is 24x12.", DUCT))
    work_on_question(ask_question(job=job, user=user, text="What size is the duct?").pk)
    assert job.questions.get().answer.outcome == "answered"

    if not same_scopes:
        monkeypatch.setattr("pipeline.agents.specialists.LONGEST_KEY", 3)
    number = int(clash(job).issue_id[-4:])
    decide_on(job, user, number, "needs_clarification", comment="Which?", clarification_answer="The duct.")
    assert (finalize(job, user).status, clash(job).clarification) == ("done", "The duct.")
    assert any("clarification" in request.data for request in served.requests) == same_scopes
    assert not any(found.category == "analysis_gap" for found in current_report(job).validated_issues)


def test_a_corrected_sheet_takes_it_through_every_wave(job):
    before = clash(in_review(job)).issue_id
    fix_sheet(job=job, user=make_user(), place=1, page=2, title="FIRST FLOOR DUCT PLAN")
    assert (run_worker(job).in_review, clash(job).issue_id) == (True, before)
    assert job.steps.filter(run=2, wave__in=CAME_SINCE, phase=Phase.FOLD).count() == len(CAME_SINCE)


def test_one_in_the_middle_of_a_wave_plans_that_wave_again(job, monkeypatch):
    def killed(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(SPECIALISTS, "work", killed)
        run_worker(job)
    job.steps.filter(wave__in=CAME_SINCE).delete()
    job.steps.filter(wave=SPECIALISTS.name, phase=Phase.WORK).update(scope=Concat(Value("old "), "scope"))
    time_passes(job)
    assert (run_worker(job).status, clash(job).challenge.verdict) == ("needs_review", "doubtful")
    assert not job.steps.exclude(state=StepState.DONE, failures=0).exists()
    assert not job.steps.filter(wave="label").exists(), "Its links were made without labels."
