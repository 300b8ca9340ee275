import pymupdf
import pytest
from django.urls import reverse

from moderation.stats.summary import stats
from pipeline.model.geometry import Box
from pipeline.model.page import Text
from review.amend.findings import PageBox, add_finding
from review.amend.pages_read import words_under
from review.decisions.undo import last_decision, undo
from review.errors import Invalid, WrongState
from review.reports.current import current_report, report_at
from tests.review.amend.steps import WORDING, add, answer, correct, publish, spot
from tests.review.downloading import output_file
from tests.review.factories import gated_job, make_job
from tests.review.pages.browsing import text


def own(report):
    return [finding for finding in report.validated_issues if finding.check == "reviewer"]


@pytest.mark.slow
def test_it_survives_a_new_pass_and_reaches_the_report_the_markup_and_an_rfi(job, moderator):
    item = add(job, moderator)
    assert (item.review_item_id, item.status) == ("finding:REVIEWER-0001", "resolved")
    assert [event.actor for event in item.events.filter(kind="finding_added")] == [moderator]
    with pytest.raises(WrongState, match="added already"):
        add(job, moderator)

    correct(job, moderator, "S501", number="S502")
    report = current_report(publish(job, moderator))
    [finding] = own(report)
    assert [(q.sheet, q.source_text) for q in finding.evidence] == [("S502", "W16X26"), ("M101", "SD-2")]
    assert (finding.review_state, finding.sheets) == ("confirmed", ("S502", "M101"))
    assert [rfi.subject for rfi in report.rfis if rfi.issue_id == finding.issue_id] == [WORDING["title"]]
    with pymupdf.open(output_file(job, "marked-up.pdf")) as marked:
        assert any("REVIEWER-0001" in str(note.info) for page in marked for note in page.annots())


@pytest.mark.slow
def test_on_a_done_job_it_makes_a_new_version_with_its_rfi(submit, moderator):
    job = submit(mode="classic")
    add(job, moderator)
    report = current_report(job)
    [amendment] = report.amendments
    assert (report.version, amendment.outcome, amendment.rfi_status) == (2, "added", "issued")
    assert job.rfis.filter(finding__issue_id="REVIEWER-0001").count() == len(own(report)) == 1
    assert not own(report_at(job, 1))


def test_it_counts_as_a_miss_until_it_is_rejected_and_in_no_precision(moderator):
    job = gated_job()
    item = add_finding(job=job, user=moderator, spots=[PageBox(1, 1, Box(1, 1, 9, 9))], **WORDING)
    assert (stats().misses.added, stats().precision_by_check) == (1, [])
    answer(job, moderator, item, "reject", reason_code="other")
    assert (stats().misses.added, stats().precision_by_check, stats().rejections_by_reason) == (0, [], {})
    assert not own(current_report(job))


def test_undoing_never_leaves_it_unreviewed(moderator):
    job = gated_job()
    item = add_finding(job=job, user=moderator, spots=[PageBox(1, 1, Box(1, 1, 9, 9))], **WORDING)
    assert last_decision(moderator, job) is None
    with pytest.raises(WrongState, match="reject it"):
        undo(user=moderator, item=item, decision_id=item.latest.pk)
    answer(job, moderator, item, "reject", reason_code="other")
    undo(user=moderator, item=item, decision_id=item.latest.pk)
    assert (own(current_report(job))[0].review_state, stats().misses.added) == ("confirmed", 1)


def test_a_quote_is_the_whole_words_in_the_box_in_reading_order():
    lines = [
        Text("SECOND LINE", Box(0, 12, 110, 22), 10),
        Text("RIGHT OUTSIDE", Box(70, 0, 200, 10), 10, read_by="ocr"),
        Text("LEFT", Box(0, 1, 40, 11), 10),
    ]
    quote = words_under(Box(0, 0, 125, 25), lines)
    assert (quote.text, quote.read_by) == ("LEFT RIGHT SECOND LINE", "ocr")


@pytest.mark.parametrize(
    ("spots", "wording", "said"),
    [
        ([], {}, "at least one box"),
        ([PageBox(1, 2, Box(1, 1, 9, 9))], {}, "no page 2"),
        ([PageBox(1, 1, Box(9, 9, 1, 1))], {}, "A box must be"),
        ([PageBox(1, 1, Box(1, 1, float("nan"), 9))], {}, "A box must be"),
        ([PageBox(1, 1, Box(1, 1, 9, 9 + n)) for n in range(21)], {}, "at most 20"),
        ([PageBox(1, 1, Box(1, 1, 9, 9))], {"title": " "}, "title is wrong"),
        ([PageBox(1, 1, Box(1, 1, 9, 9))], {"description": "a\0"}, "description is wrong"),
        ([PageBox(1, 1, Box(1, 1, 9, 9))], {"category": "analysis_gap"}, "analysis gap"),
    ],
)
def test_a_bad_finding_is_refused_and_stores_nothing(moderator, spots, wording, said):
    job = gated_job()
    with pytest.raises(Invalid, match=said):
        add_finding(job=job, user=moderator, spots=spots, **WORDING | wording)
    assert job.findings.count() == 1


def test_none_is_added_before_the_checks_end(moderator):
    with pytest.raises(WrongState):
        add_finding(job=make_job(), user=moderator, spots=[PageBox(1, 1, Box(1, 1, 9, 9))], **WORDING)


@pytest.mark.slow
def test_the_page_boxes_found_text_and_loses_nothing_when_it_refuses(job, moderator, client):
    url, typed = reverse("job-add-finding", args=[job.pk]), WORDING | {"title": "<b>Duct</b>"}
    found = client.post(url, typed | {"find": "w16 x 26", "look": ""})
    word = found.context["hits"][0].spot
    assert "&lt;b&gt;Duct" in found.text

    off_page = client.post(url, typed | {"box": word, "add": "1:7:9000,9000,9100,9100"})
    untitled = client.post(url, typed | {"box": word, "title": "", "save": ""})
    for refused in (off_page, untitled):
        assert refused.status_code == 400
        assert [kept for kept, _ in refused.context["drafted"]] == [word]
        assert WORDING["description"] in refused.text
    assert not client.post(url, {"box": word, "remove": word}).context["drafted"]

    saved = client.post(url, typed | {"box": word, "save": ""}, follow=True)
    assert "Your finding is added" in text(saved) and "<b>Duct" not in saved.text
    assert "W16X26" in own(current_report(job))[0].evidence[0].source_text

    boxes = [{"place": 1, "page": 8, "box": spot(job, "M101", "SD-2").box}]
    by_api = client.post(f"/api/v1/jobs/{job.pk}/findings", WORDING | {"boxes": boxes}, "application/json")
    payload = by_api.json()["payload"]
    assert (payload["issue_id"], payload["evidence"][0]["source_text"]) == ("REVIEWER-0002", "SD-2")


@pytest.mark.slow
def test_a_box_without_text_is_named_and_never_quoted_as_nothing(submit, moderator, client):
    job = submit(mode="classic")
    blank = PageBox(1, 7, Box(1, 1, 9, 9))
    item = add_finding(job=job, user=moderator, spots=[blank], **WORDING)
    urls = [reverse("job-item", args=[job.pk, item.pk])]
    urls += [reverse(name, args=[job.pk]) for name in ("job-report", "job-rfis")]
    pages = [client.get(url).text for url in urls]
    for page in (*pages, output_file(job, "report.html").read_text()):
        assert "an area with no text" in page
        assert "<q></q>" not in page
    assert "would ask" not in pages[0]
