import pytest

from tests.review.factories import gated_job, make_clean, make_finding, make_job, run_worker

CONFIRM = {"review_item_id": "finding:AGENT-0001", "decision": "confirm"}


@pytest.fixture
def job(db):
    return gated_job(clean=[make_clean()])


@pytest.fixture
def url(job):
    return f"/api/v1/jobs/{job.pk}"


def test_the_queue_holds_each_item_with_its_payload(api, job, url):
    review = api.get(f"{url}/review").json()
    finding, clean = review["queue"]
    assert finding["payload"] == make_finding().model_dump(mode="json")
    assert (finding["queue_id"], finding["reasons"]) == (job.items.first().pk, ["severity_high"])
    assert (clean["kind"], clean["blocking"], clean["payload"]["title"]) == ("clean_cluster", False, "Door 1")
    assert review["progress"] == {"required": 1, "completed": 0, "remaining": 1, "total": 2}
    assert api.get(url).json()["review"] == review["progress"]


def test_a_script_decides_finalizes_and_reads_the_rfis(api, job, url):
    refused = api.post(f"{url}/finalize-review")
    assert (refused.status_code, refused.json()["undecided"]) == (409, ["finding:AGENT-0001"])
    decision = CONFIRM | {"severity_correction": "low", "reason_code": None, "reviewer": "someone else"}
    saved = api.post(f"{url}/review-decisions", {"decisions": [decision]}, format="json")
    assert (saved.status_code, saved.json()["progress"]["remaining"]) == (200, 0)
    [entry] = api.get(f"{url}/review").json()["queue"][0]["history"]
    assert (entry["reviewer"], entry["corrections"]) == ("mod", {"severity": {"from": "high", "to": "low"}})
    accepted = api.post(f"{url}/finalize-review")
    assert (accepted.status_code, accepted.json()["status"]) == (202, "finalizing")
    run_worker(job)
    assert [rfi["priority"] for rfi in api.get(f"{url}/report").json()["rfis"]] == ["low"]
    assert api.post(f"{url}/finalize-review").status_code == 202
    assert api.post(f"{url}/review-decisions", {"decisions": [CONFIRM]}, format="json").status_code == 409


@pytest.mark.parametrize(
    "body",
    [
        [],
        {},
        {"decisions": "all"},
        {"decisions": [None]},
        {"decisions": [CONFIRM, CONFIRM | {"decision": "reject"}]},
        {"decisions": [CONFIRM | {"review_item_id": "finding:none"}]},
        {"decisions": [CONFIRM | {"comment": "a\0b"}]},
    ],
)
def test_a_bad_body_is_a_400_and_saves_nothing(api, url, body):
    assert api.post(f"{url}/review-decisions", body, format="json").status_code == 400
    assert api.get(url).json()["status"] == "needs_review"


def test_a_job_with_no_report_yet_answers_409(api):
    assert api.get(f"/api/v1/jobs/{make_job().pk}/report").status_code == 409


def test_the_queue_costs_the_same_queries_however_long_it_is(api, django_assert_max_num_queries):
    job = gated_job([make_finding(n) for n in range(1, 41)])
    decisions = [CONFIRM | {"review_item_id": item.review_item_id} for item in job.items.all()]
    api.post(f"/api/v1/jobs/{job.pk}/review-decisions", {"decisions": decisions}, format="json")
    with django_assert_max_num_queries(12):
        assert api.get(f"/api/v1/jobs/{job.pk}/review").json()["progress"]["completed"] == 40
