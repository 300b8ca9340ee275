import pytest

from tests.review.factories import gated_job, run_worker


@pytest.fixture
def owner(script):
    return script("submitter")


@pytest.fixture
def published(owner):
    return run_worker(gated_job(user=owner.user, mode="classic"))


def test_a_flag_leads_to_a_new_version_and_the_first_can_still_be_read(owner, pat, published):
    flagged = owner.post(
        "flag", job_id=published.pk, issue_id="AGENT-0001", reason="wrong_verdict", notes="No"
    )
    queue_id = flagged.json()["queue_id"]
    assert (flagged.status_code, pat.listed("priority=1&reason=flagged")) == (201, [queue_id])
    entry = pat.resolve(queue_id, action="rejected", reason_code="duplicate").json()
    assert [flag["notes"] for flag in entry["flags"]] == ["No"]

    url = f"/api/v1/jobs/{published.pk}/report"
    reports = [owner.client.get(url + query).json() for query in ("", "?version=2", "?version=1")]
    assert [(one["version"], len(one["validated_issues"])) for one in reports] == [(2, 0), (2, 0), (1, 1)]
    assert [owner.client.get(f"{url}?version={bad}").status_code for bad in (3, "last")] == [404, 400]


def test_the_sixth_flag_of_a_day_is_a_429(owner, published):
    answers = [owner.post("flag", job_id=published.pk, reason="missing_finding") for _ in range(6)]
    assert [answer.status_code for answer in answers] == [201] * 5 + [429]


def test_a_report_that_is_not_final_cannot_be_flagged(pat, job):
    assert pat.post("flag", job_id=job.pk, issue_id="AGENT-0001", reason="other").status_code == 409
