import json

import pytest
from django.urls import reverse

from pipeline.model.checklist import ChecklistRow, RowOutcome
from pipeline.model.scope_note import ScopeNote
from review.reports.models import StoredRfi
from tests.review.factories import (
    decide_on,
    finalize,
    gated_job,
    make_analysis,
    make_finding,
    make_job,
    open_job,
)
from tests.review.pages.browsing import crop_url, item_url, read, stored_input, text

pytestmark = pytest.mark.usefixtures("moderator")


def test_gaps_come_first_and_rejected_findings_stay_with_their_reason(client, moderator):
    gap = make_finding(3, category="analysis_gap", severity="low", title="Page 9 was not read")
    job = gated_job([make_finding(1), make_finding(2), gap])
    decide_on(job, moderator, 1, "reject", reason_code="other", comment="Withdrawn.")
    page = read(client, "job-report", job)
    assert page.index("Page 9 was not read") < page.index("Callout 2") < page.index("Callout 1")
    assert "Rejected in review: Other Withdrawn." in page


def test_the_page_has_the_scope_list_and_the_checklist(client):
    note = ScopeNote(trade="08", kind="by_others", text="DOORS BY OTHERS", places=make_finding().evidence)
    row = RowOutcome(
        row=ChecklistRow(name="Roof warranty"), status="not_checked", reason="A501 was not read."
    )
    analysis = make_analysis()
    report = analysis.report.model_copy(update={"scope_notes": (note,), "checklist": (row,)})
    page = read(client, "job-report", open_job(make_job(), analysis.model_copy(update={"report": report})))
    assert "DOORS BY OTHERS" in page and "Roof warranty Not checked A501 was not read." in page


def test_a_report_with_no_findings_is_not_an_all_clear(client):
    assert "does not show that the set has no conflicts" in read(client, "job-report", gated_job([]))


def test_rfis_appear_only_after_finalizing_and_only_for_kept_findings(client, moderator):
    job = gated_job([make_finding(1), make_finding(2)])
    decide_on(job, moderator, 1)
    decide_on(job, moderator, 2, "reject", reason_code="duplicate")
    assert "No RFIs yet" in read(client, "job-rfis", job)
    response = client.get(reverse("job-rfis", args=[finalize(job, moderator).pk]))
    assert "RFI-001: Callout 1" in text(response)
    assert "Callout 2" not in text(response)
    assert f'src="{crop_url(job)}?entry={StoredRfi.objects.get().pk}"' in response.text


@pytest.mark.parametrize("route", [("job-report",), ("job-rfis",), ("job-file", "report.html")])
def test_there_is_no_report_before_the_set_is_checked(client, route):
    response = client.get(reverse(route[0], args=[make_job().pk, *route[1:]]))
    assert (response.status_code, "There is no report yet" in text(response)) == (409, True)


def test_each_side_of_a_finding_is_pictured_however_many_places_the_first_has(client):
    [quote] = make_finding().evidence
    places = [quote.model_copy(update={"page": page}) for page in range(1, 10)]
    job = gated_job(
        [make_finding(evidence=(*places, quote.model_copy(update={"page": 10, "role": "title"})))]
    )
    page = client.get(reverse("job-report", args=[job.pk])).text
    assert f'src="{crop_url(job, 9)}"' in page
    assert "7 more places" in page
    page = client.get(item_url(job)).text
    assert f'src="{crop_url(job, 9)}"' in page
    assert "6 more sheets" in page


def test_neighbouring_quotes_share_a_picture(client):
    [quote] = make_finding().evidence
    job = gated_job([make_finding(evidence=(quote, quote.model_copy(update={"source_text": "6/A501"})))])
    page = client.get(item_url(job)).text
    assert (page.count("<figure>"), "6/A501" in page) == (1, True)


def test_a_quote_that_repeats_on_a_sheet_is_listed_once_with_a_link_to_each_place(client):
    job = gated_job([make_finding(evidence=make_finding().evidence * 4)])
    response = client.get(reverse("job-report", args=[job.pk]))
    assert "3 more places A101 5/A501 ×3" in text(response)
    assert f'href="{crop_url(job, 3)}"' in response.text


def test_a_crop_is_a_private_png_that_a_browser_need_not_fetch_twice(client):
    url = crop_url(gated_job(input=stored_input()))
    response = client.get(url)
    assert response.content.startswith(b"\x89PNG")
    assert "private" in response["Cache-Control"]
    assert client.get(url, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_a_page_that_cannot_be_drawn_gives_a_picture_that_says_so(client):
    response = client.get(crop_url(gated_job(input=stored_input(b"no longer a PDF"))), follow=True)
    assert b"could not be drawn" in response.getvalue()


def test_an_unknown_quote_or_file_is_not_found(client):
    job = gated_job()
    assert client.get(crop_url(job, 1)).status_code == 404
    assert client.get(reverse("job-file", args=[job.pk, "set.pdf"])).status_code == 404


def test_the_three_files_download_as_attachments(client):
    job, contents = gated_job(input=stored_input()), {}
    for name in ("conflicts.json", "report.html", "marked-up.pdf", "findings.xlsx"):
        response = client.get(reverse("job-file", args=[job.pk, name]))
        assert response["Content-Disposition"] == f'attachment; filename="{name}"'
        contents[name] = response.getvalue()
    assert json.loads(contents["conflicts.json"])["validated_issues"][0]["issue_id"] == "AGENT-0001"
    assert b"Callout 1" in contents["report.html"]
    assert contents["marked-up.pdf"].startswith(b"%PDF")
    assert contents["findings.xlsx"].startswith(b"PK")
