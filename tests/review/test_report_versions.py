import json
from functools import partial
from zipfile import ZipFile

import pytest
from django.urls import reverse

from review.reports.current import current_report, report_at
from review.rfis.editing import set_status
from tests.review.downloading import output_file
from tests.review.factories import decide_on, finalize, gated_job, make_finding, make_user, run_worker
from tests.review.pages.browsing import crop_url, read, stored_input, text
from tests.review.published import at_once, decide_late, flag_on, published_job

pytestmark = pytest.mark.django_db
WORDING = {"rfi_id", "subject", "references", "background", "evidence", "question"}


@pytest.fixture
def analyst(client):
    user = make_user(username="analyst")
    client.force_login(user)
    return user


def rfis_of(job):
    return [(rfi.rfi_id, rfi.issue_id[-1], rfi.status) for rfi in current_report(job).rfis]


def test_a_correction_makes_a_version_and_marks_the_rfi_revised_without_rewording_it(analyst):
    job = published_job()
    first = current_report(job)
    retitled = {"title": {"from": first.validated_issues[0].title, "to": "A501 was never issued"}}
    decision = decide_late(job, analyst, severity_correction="low", corrections=retitled)
    second = current_report(job)
    [made] = json.loads(output_file(job, "conflicts.json").read_text())["amendments"]
    assert (made["badge"], made["analyst"], made["version"]) == ("Verified by analyst", "analyst", 2)
    assert made["changes"][0] == {"field": "severity", "before": "high", "after": "low"}
    assert second.amendments[0].decided_at == decision.reviewed_at
    assert [finding.title for finding in second.validated_issues][1] == "A501 was never issued"
    assert (second.rfis[0].status, second.rfis[0].priority, second.rfis[1]) == (
        "revised",
        "low",
        first.rfis[1],
    )
    assert second.rfis[0].model_dump(include=WORDING) == first.rfis[0].model_dump(include=WORDING)
    assert report_at(job, 1) == first


def test_a_confirmation_verifies_a_finding_and_revises_nothing(client, analyst):
    job = published_job(1)
    decide_late(job, analyst)
    assert rfis_of(job) == [("RFI-001", "1", "issued")]
    page = read(client, "job-report", job)
    assert ("Verified by analyst analyst," in page, "No person has checked" in page) == (True, False)


def test_an_unsure_analyst_verifies_nothing_and_an_open_question_changes_nothing(client, analyst):
    job = published_job()
    decide_late(job, analyst, 1, "needs_clarification", comment="Which sheet?")
    assert job.versions.count() == 1
    decide_late(job, analyst, 2, "unsure")
    assert [status for *_, status in rfis_of(job)] == ["issued", "revised"]
    page = read(client, "job-report", job)
    assert ("Marked unsure" in page, "Verified by analyst" in page) == (True, False)


def test_a_rejection_withdraws_an_rfi_and_restoring_the_finding_issues_a_new_one(client, analyst):
    job = published_job()
    decide_late(job, analyst, 1, "reject", reason_code="duplicate")
    assert current_report(job).summary.counts["rfis"] == 1
    assert "Rejected: Duplicate of another finding. RFI-001 was withdrawn." in read(client, "job-rfis", job)
    decide_late(job, analyst, 1)
    assert rfis_of(job) == [
        ("RFI-001", "1", "withdrawn"),
        ("RFI-002", "2", "issued"),
        ("RFI-003", "1", "issued"),
    ]
    assert [made.outcome for made in current_report(job).amendments] == ["rejected", "restored"]
    stored = job.rfis.values_list("version__number", "withdrawn_in__number")
    assert list(stored) == [(1, 2), (1, None), (3, None)]


def test_a_finding_rejected_at_the_gate_gets_the_next_number_when_it_is_restored(analyst):
    job = gated_job([make_finding(1), make_finding(2)])
    decide_on(job, analyst, 1, "reject", reason_code="other")
    decide_on(job, analyst, 2)
    decide_late(finalize(job, analyst), analyst, 1)
    assert rfis_of(job) == [("RFI-001", "2", "issued"), ("RFI-002", "1", "issued")]


@pytest.mark.django_db(transaction=True)
def test_late_decisions_made_at_once_are_all_in_the_last_version():
    job = published_job(4)
    for number in range(1, 5):
        flag_on(job, number=number)
    at_once([partial(decide_on, job, make_user(), n, "reject", reason_code="other") for n in range(1, 5)])
    assert [len(report_at(job, n).suppressed_issues) for n in range(1, 6)] == [0, 1, 2, 3, 4]
    assert {status for *_, status in rfis_of(job)} == {"withdrawn"}


def test_an_earlier_version_can_be_read_and_downloaded(client, analyst):
    job = published_job(input=stored_input())
    decide_late(job, analyst, 1, "reject", reason_code="other", comment="<i>See the addendum</i>")
    report, first = reverse("job-report", args=[job.pk]), {"version": 1}
    page = client.get(report, first)
    assert "version 1, which has been superseded" in text(page)
    assert ("addendum" in page.text, "Flag this" in page.text) == (False, False)
    download = reverse("job-file", args=[job.pk, "report.html"])
    assert f'href="{download}?version=1"' in page.text
    old, new = (client.get(download, query).getvalue().decode() for query in (first, {}))
    for words in ("Verified by analyst", "was withdrawn"):
        assert (words in old, words in new) == (False, True)
    assert "addendum" not in new
    assert {client.get(report, {"version": n}).status_code for n in (0, 3, "x", 10**30)} == {404}


def test_a_sent_rfi_and_an_earlier_version_keep_the_picture_of_a_quote_that_was_removed(client, analyst):
    [kept] = make_finding().evidence
    gone = kept.model_copy(update={"box": kept.box._replace(x1=300), "source_text": "6/A501"})
    job = run_worker(gated_job([make_finding(evidence=(gone, kept))], mode="classic", input=stored_input()))
    before = client.get(crop_url(job)).content
    set_status(rfi=job.project.rfis.get(), user=analyst, version=1, status="sent")
    decide_late(job, analyst, corrections={"evidence": {"removed": [gone.model_dump(mode="json")]}})
    assert "Evidence removed: A101 “6/A501”" in read(client, "job-rfis", job)
    asked = [(1, "AGENT-0001"), (2, "RFI-001"), (2, "AGENT-0001")]
    crops = [client.get(crop_url(job), {"version": n, "of": name}).content for n, name in asked]
    assert [crop == before for crop in crops] == [True, True, False]


def test_the_workbook_lists_what_changed_and_marks_the_rfi(analyst):
    job = published_job()
    decide_late(job, analyst, severity_correction="low")
    with ZipFile(output_file(job, "findings.xlsx")) as book:
        cells = book.read("xl/sharedStrings.xml").decode()
    assert ("RFI-001 (revised)" in cells, "Severity: high → low" in cells) == (True, True)
