from pathlib import Path

import pytest
from django.urls import reverse

from pipeline.report.publish import unattended
from review.reports.current import current_report, load_analysis
from tests.review.factories import decide_on, finalize, make_user, run_worker
from tests.review.gate.claims import FINISH, INVENTED, claim
from tests.review.pages.browsing import item_of, item_url, read, text

MIXED = claim("The slab differs", "elevation_disagreement", 2, 5, 1, misread={2: "SLOPE SLAB TO DOOR"})


@pytest.fixture
def user(transactional_db, client):
    client.force_login(user := make_user())
    return user


def test_a_refuted_finding_is_offered_and_neither_blocks_nor_is_sampled(judged, user, client):
    job = judged([INVENTED])
    item = item_of(job)
    assert (item.blocking, item.sampled, item.reasons) == (False, False, ["refuted"])
    assert "Refuted by the verifier" in read(client, "job-review", job)
    assert "Confirm and restore" in text(client.get(item_url(job)))
    report = current_report(finalize(job, user))
    assert (report.validated_issues, report.rfis, len(report.suppressed_issues)) == ((), (), 1)


def test_deciding_other_findings_does_not_lead_on_to_it(judged, user, client):
    job = judged([FINISH, INVENTED])
    job.items.update(sampled=False)
    assert client.post(item_url(job), {"decision": "confirm"}).url == reverse("job-review", args=[job.pk])


def test_confirming_restores_it(judged, user):
    job = judged([INVENTED])
    decide_on(job, user)
    report = current_report(finalize(job, user))
    [restored] = report.validated_issues
    assert (restored.review_state, restored.verification.status) == ("confirmed", "refuted")
    assert (report.suppressed_issues, job.rfis.get().finding.issue_id) == ((), restored.issue_id)
    assert not hasattr(restored, "suppressed")


@pytest.mark.parametrize(
    "later",
    [
        {"decision": "unsure"},
        {"decision": "reject", "reason_code": "other"},
        {"decision": "needs_clarification", "clarification_answer": "Yes."},
    ],
)
def test_nothing_else_restores_it(judged, user, served, later):
    job = judged([INVENTED])
    decide_on(job, user)
    decide_on(job, user, **later)
    [finding] = current_report(finalize(job, user)).suppressed_issues
    assert (finding.suppressed.by, job.rfis.count(), served.requests) == ("verifier", 0, [])


def test_without_a_review_it_stays_suppressed_as_on_the_command_line(judged):
    job = run_worker(judged([INVENTED], require_review=False))
    local = unattended(load_analysis(job.analysis), job.config)
    assert (current_report(job), local.summary.counts["suppressed"]) == (local, 1)


def test_pages_show_each_verdict_and_that_a_model_found_it(judged, user, client):
    job = judged([MIXED])
    for page in (text(client.get(item_url(job))), read(client, "job-report", job)):
        assert "SLOPE SLAB TO DOOR Corrected The sheet says SLOPE SLAB TO DRAIN" in page
        assert "SLAB IS LEVEL Confirmed" in page
        assert "Found by a model" in page


def test_an_rfi_that_leaves_a_quote_out_still_shows_the_right_crop(judged, user, client, monkeypatch):
    job = judged([MIXED | {"quotes": [{"text": "NOWHERE AT ALL"}, *MIXED["quotes"][1:]]}])
    decide_on(job, user)
    [(_, [(_, evidence)])] = client.get(reverse("job-rfis", args=[finalize(job, user).pk])).context["rfis"]
    drawn = []
    monkeypatch.setattr(
        "review.pages.files.crop_file", lambda job, spot, _: drawn.append(spot[0]) or Path(__file__)
    )
    for place in evidence.pictured:
        client.get(place.crop_url)
    assert drawn == [place.quote for place in evidence.pictured] == list(item_of(job).payload.evidence[1:])
