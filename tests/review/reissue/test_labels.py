"""A model's labels in jobs: against the command line, in a reissue, and after a sheet is corrected."""

import pytest
from django.urls import reverse

import pipeline
from pipeline.checks.on_labels import RESTS
from review.reports.current import current_report
from tests.agents.comparing.foreign import DOORS, answer, plan, schedule
from tests.review.factories import make_user, run_worker

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def resting(report):
    return [finding for finding in report.validated_issues if RESTS in finding.description]


def test_both_drivers_label_alike_and_coverage_says_what(issuer, served, monkeypatch):
    served.on("label", answer())
    served.configure(monkeypatch)
    paths = issuer.paths(a=[plan(), schedule()])
    local, job = pipeline.check(paths), current_report(issuer.check(paths))
    assert [f.description for f in resting(job)] == [f.description for f in resting(local)] != []
    [entry] = [entry for entry in job.coverage if entry.check == "agent.label"]
    assert "TÜRLISTE on A601 (kind: door" in entry.saw


def test_a_reissue_pays_for_no_label_twice(issuer, served):
    served.on("label", answer(candidate=0))
    first = current_report(issuer.full(old=[plan(), schedule()]))
    second = current_report(issuer.full(new=[schedule(), plan()]))
    assert len(served.asked("label")) == 1
    assert [(f.fingerprint, f.change) for f in resting(second)] == [
        (resting(first)[0].fingerprint, "still_open")
    ]


@pytest.mark.parametrize("labelled_again", [True, False])
def test_a_finding_is_fixed_only_if_its_table_is_labelled_again(issuer, served, labelled_again):
    served.on("label", answer())
    [stray] = resting(current_report(issuer.full(old=[plan(), schedule()])))
    served.on("label", answer() if labelled_again else {"labels": []})
    report = current_report(issuer.full(new=[plan(), schedule(marks=[*DOORS, "109"])]))
    assert not resting(report)
    assert (stray.fingerprint in [f.fingerprint for f in report.fixed_issues]) == labelled_again


def test_labels_hold_once_a_sheet_is_corrected(issuer, served, client):
    served.on("label", answer())
    job = issuer.full(set=[plan(), schedule()])
    client.force_login(make_user("moderator"))
    url = reverse("job-fix-sheet", args=[job.pk, 1, 2])
    assert client.post(url, {"number": "A602", "title": "LISTEN"}).status_code == 302
    [stray] = resting(current_report(run_worker(job)))
    assert (job.run, "TÜRLISTE on A602" in stray.description) == (2, True)
