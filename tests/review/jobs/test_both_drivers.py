"""Every real wave, on the sample set, against a scripted model."""

import pytest

import pipeline
from pipeline.sample.draw import draw_sample
from review.lifecycle.submit import submit_job
from review.projects.house_rules import OwnCheck
from review.reports.current import current_report
from review.worker.driver import AHEAD, work_on
from tests.review.factories import make_user, run_worker
from tests.review.jobs.test_driver import at_once
from tests.scripted import completion, rewording

pytestmark = pytest.mark.django_db(transaction=True)


def claims(data):
    """One claim that quotes its first line truly, and one that alters it."""
    line, _, _, text, *_ = next(line for area in data["areas"] for line in area["lines"])
    said = {"category": "note_or_spec_contradiction", "severity": "high", "title": data["task"]}
    return {
        "findings": [
            said | {"subject": words, "quotes": [{"text": words, "lines": [line]}]}
            for words in (text, "NOT ON THE SHEET 99")
        ]
    }


@pytest.fixture
def paths(tmp_path, pdf, served):
    for prompt in ("critic", "code", "constructability"):
        served.on(prompt, claims)
    return draw_sample(tmp_path, pdf)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "review"), [("agent", True), ("agent", False), ("classic", True)])
def test_both_drivers_give_the_same_report(paths, served, monkeypatch, settings, mode, review):
    served.configure(monkeypatch)
    served.on("rfi", rewording({"question": "Which governs?"}))
    settings.AGENT_REQUIRE_REVIEW = review
    local = pipeline.check(paths, mode=mode, review=review)
    asked = len(served.requests)
    job = run_worker(submit_job(user=make_user(), paths=paths, name=paths[0].stem, mode=mode))
    assert current_report(job).model_dump() == local.model_dump()
    assert any(finding.model for finding in local.validated_issues)
    assert any(rfi.question == "Which governs?" for rfi in local.rfis) == (not review)
    assert len(served.requests) == 2 * asked
    assert not job.steps.exclude(attempt=1).exists()
    threaded = set(job.steps.filter(at_once=4 + AHEAD).values_list("wave", flat=True))
    assert ({"agent": "specialists", "classic": "critic"}[mode] in threaded, "read" in threaded) == (
        True,
        False,
    )


@pytest.mark.slow
def test_a_spent_budget_ends_in_a_review_with_a_gap(paths, served, settings):
    settings.MODEL_SETTINGS = served.settings(budget_usd=0.1)
    served.answers = {"*": completion("", usage={"cost": 0.02})}
    job = submit_job(user=make_user(), paths=paths)
    at_once(lambda: work_on(job.pk))
    job.refresh_from_db()
    assert job.status == "needs_review"
    assert 0 < len(served.requests) * 0.02 <= 0.1
    assert any("budget" in finding.title for finding in current_report(job).validated_issues)


@pytest.mark.slow
def test_a_firms_own_check_reaches_the_model_and_the_key_reaches_no_row(paths, served):
    OwnCheck.objects.create(name="Door hardware", instruction="Every rated door has a closer.")
    job = run_worker(submit_job(user=make_user(), paths=paths))
    assert "Every rated door has a closer." in str(served.asked("house_rules")[0].data)
    rows = [type(job).objects.values(), job.calls.values(), job.steps.values(), job.events.values()]
    assert served.server.api_key.get_secret_value() not in str([list(each) for each in rows])
