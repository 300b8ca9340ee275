import pytest
from django.db import transaction
from django.urls import reverse

from moderation.flags.service import flag
from moderation.queue.claims import claim
from pipeline.model.config import SheetFix
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote
from pipeline.model.sheet import Sheet
from pipeline.pdf.canvas import to_pdf
from pipeline.read.set import assemble
from pipeline.report.wording import report_state
from pipeline.run.waves.link import LINK
from pipeline.run.waves.read import READ
from pipeline.sample import kit
from review.amend.sheets import fix_sheet
from review.errors import Invalid, UndecidedItems, WrongState
from review.items.listing import gate_items
from review.lifecycle.cancel import cancellable
from review.lifecycle.submit import submit_job
from review.publishing.finalize import finalize_review
from review.reports.current import current_report, report_at
from review.worker.gate import open_gate
from tests.review.amend.steps import add, answer, correct, item_about, publish
from tests.review.factories import decide_on, gated_job, make_analysis, make_finding, make_user, run_worker
from tests.review.pages.browsing import item_of, read, text
from tests.review.published import flag_on, published_job


def titles(job):
    return {finding.issue_id: finding.title for finding in current_report(job).validated_issues}


@pytest.mark.slow
def test_a_new_number_closes_and_adds_findings_and_taking_it_back_restores_them(
    job, moderator, client, monkeypatch
):
    monkeypatch.setattr(READ, "work", lambda *_: pytest.fail("A page was read again."))
    before, other = titles(job), make_user()
    absent, door, held = (item_about(job, words) for words in ("S502 is referred", "Door 108", "Door 111"))
    answer(job, moderator, absent)
    answer(job, moderator, door, "reject", reason_code="other")
    claim(user=other, item=held)

    url = reverse("job-fix-sheet", args=[job.pk, 1, 7])
    assert client.post(url, {"number": "S502", "title": "STRUCTURAL DETAILS"}).status_code == 302
    assert "running again" in read(client, "job", job)
    run_worker(job)
    assert (job.status, job.run) == ("reviewing", 2)
    assert [(fix.number, fix.title) for fix in job.config.sheet_fixes] == [("S502", None)]
    suppressed = {f.issue_id: f.suppressed for f in current_report(job).suppressed_issues}
    assert all(item.ranking.items() <= vars(item).items() for item in gate_items(job))
    assert "corrected to “S502”" in suppressed[absent.finding.issue_id].comment
    added = titles(job).keys() - before.keys()
    assert added and min(added) > max(before)
    assert job.items.filter(finding__issue_id__in=added, status="pending").count() == len(added)
    assert (item_about(job, "Door 108").action, item_about(job, "Door 111").holder) == ("rejected", other)
    assert f"Closed {absent.finding.current.title}" in read(client, "job", job)
    assert "Closed by a corrected sheet" in read(client, "job-review", job)
    assert "corrected to “S502”" in text(client.get(reverse("job-item", args=[job.pk, absent.pk])))
    with pytest.raises(WrongState, match="closed when a sheet was corrected"):
        answer(job, moderator, absent)

    client.post(url, {"number": "S502", "take_back": ""})
    run_worker(job)
    assert job.config.sheet_fixes == ()
    assert titles(job) == {key: title for key, title in before.items() if key != door.finding.issue_id}
    assert item_about(job, "S502 is referred").action == "approved"
    assert not job.items.filter(finding__issue_id__in=added, blocking=True).exists()


@pytest.mark.slow
def test_a_superseded_page_is_in_no_check_and_its_findings_get_no_rfi(job, moderator, api):
    door = item_about(job, "Door 108")
    route = f"/api/v1/jobs/{job.pk}/sheets/1/5/correction"
    assert api.put(route, {"superseded": True}, format="json").status_code == 202
    assert api.delete(route).status_code == 409
    report = current_report(publish(run_worker(job), moderator))
    assert [entry.number for entry in report.sheet_index if entry.superseded] == ["A601"]
    assert all(quote.page != 5 for finding in report.validated_issues for quote in finding.evidence)
    assert door.finding.issue_id not in {rfi.issue_id for rfi in report.rfis}
    with pytest.raises(WrongState, match="closed when"):
        flag(user=moderator, job=job, issue_id=door.finding.issue_id, reason="wrong_verdict")


@pytest.mark.slow
def test_an_added_finding_is_closed_while_a_page_that_it_quotes_is_superseded(job, moderator):
    issue_id = add(job, moderator).finding.issue_id
    report = current_report(correct(job, moderator, "M101", superseded=True))
    assert issue_id not in titles(job)
    assert {f.issue_id: f.suppressed.reason for f in report.suppressed_issues}[issue_id] == "sheet_corrected"
    report = current_report(correct(job, moderator, "M101"))
    assert {f.issue_id: f.review_state for f in report.validated_issues}[issue_id] == "confirmed"
    correct(job, moderator, "M101", superseded=True)
    assert issue_id not in {rfi.issue_id for rfi in current_report(publish(job, moderator)).rfis}


@pytest.mark.slow
def test_a_title_that_the_sheet_does_not_print_is_not_refuted_and_a_failed_pass_loses_nothing(job, moderator):
    answer(job, moderator, item_about(job, "Door 108"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LINK, "fold", lambda *_: 1 / 0)
        assert correct(job, moderator, "M101", title="LANDSCAPE DETAILS").status == "error"
    assert correct(job, moderator, "M101", title="LANDSCAPE DETAILS").status == "reviewing"
    item = item_about(job, "Sheet M101")
    assert not item.refuted
    assert ("LANDSCAPE DETAILS", "reviewer") in [(q.source_text, q.read_by) for q in item.payload.evidence]
    assert item_about(job, "Door 108").action == "approved"


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_no_model_call_is_paid_for_twice(served, moderator, tmp_path):
    papers = [kit.sheet(number, "FLOOR PLAN", size=(1224, 792)) for number in ("A101", "S107")]
    for paper in papers:
        kit.general_notes(paper, (60, 80), ["EXIT DOORS SHALL BE 36 INCHES WIDE.", "SEE S101 FOR FRAMING."])
    (tmp_path / "set.pdf").write_bytes(to_pdf(papers))
    job = run_worker(submit_job(user=moderator, paths=[tmp_path / "set.pdf"]))
    first = [request.body for request in served.requests]
    job = run_worker(fix_sheet(job=job, user=moderator, place=1, page=2, number="S101"))
    second = [request.body for request in served.requests[len(first) :]]
    assert first and second and not any(body in first for body in second)
    job = run_worker(fix_sheet(job=job, user=moderator, place=1, page=2))
    assert (job.status, len(served.requests)) == ("reviewing", len(first) + len(second))


def test_changed_evidence_blocks_until_a_person_decides_again(moderator):
    job = gated_job([make_finding(severity="low")])
    decide_on(job, moderator, 1, "reject", reason_code="other")
    quote = make_finding().evidence[0].model_copy(update={"source_text": "6/A501"})
    analysis = make_analysis([make_finding(severity="low", evidence_hash="new", evidence=(quote,))])
    for number in ("A102", "A103"):
        with transaction.atomic():
            job = fix_sheet(job=job, user=moderator, place=1, page=1, number=number)
            job.steps.all().delete()
            open_gate(job, analysis=analysis, stored="")
        assert (item_of(job).status, item_of(job).reasons) == ("pending", ["evidence_changed"])
        with pytest.raises(UndecidedItems):
            finalize_review(job=job, user=moderator)
    assert item_of(job).finding.original.evidence_hash == "e1"
    decide_on(job, make_user())
    assert finalize_review(job=job, user=moderator).status == "finalizing"


@pytest.mark.parametrize(
    "fix", [{}, {"number": "A101"}, {"number": "--"}, {"number": "A" * 41}, {"title": "a\0"}, {"page": 2}]
)
def test_a_bad_or_empty_correction_starts_no_pass(moderator, fix):
    job = gated_job()
    with pytest.raises(Invalid):
        fix_sheet(**{"job": job, "user": moderator, "place": 1, "page": 1} | fix)
    job.refresh_from_db()
    assert (job.run, job.status) == (1, "needs_review")


def test_a_refusal_keeps_what_was_typed(moderator, client):
    job = published_job()
    refused = client.post(reverse("job-fix-sheet", args=[job.pk, 1, 1]), {"number": "A<102", "not_void": ""})
    assert refused.status_code == 400
    assert "Only a page that was left out" in text(refused) and "A&lt;102" in refused.text


def checked_again(job, user, findings, number="A102"):
    with transaction.atomic():
        job = fix_sheet(job=job, user=user, place=1, page=1, number=number)
        job.steps.filter(run=job.run).delete()
        open_gate(job, analysis=make_analysis(findings), stored="")
    return run_worker(job)


def test_a_done_job_gets_a_new_version_and_keeps_its_rfis_and_its_queue(moderator):
    job = published_job()
    first = current_report(job)
    flag_on(job, number=2)
    job = checked_again(job, moderator, [make_finding(2), make_finding(3, check="reference.subject")])
    report = current_report(job)
    assert (job.status, report.version, report_at(job, 1)) == ("done", 2, first)
    assert [a.outcome for a in report.amendments] == ["sheet_corrected", "found", "closed"]
    assert [(r.status, r.issued_in) for r in report.rfis] == [("withdrawn", 1), ("issued", 1), ("issued", 2)]
    assert report.rfis[1] == first.rfis[1] and job.project.rfis.count() == 3
    assert job.items.get(finding__issue_id="AGENT-0002").status == "pending"
    assert report_state(report)[0] != "Partly reviewed"


def test_only_a_new_blocking_finding_reopens_the_review_of_a_done_job(moderator):
    old, new = make_finding(1, severity="high"), make_finding(2, severity="high")
    job = gated_job([old])
    decide_on(job, moderator, 1)
    job = checked_again(run_worker(finalize_review(job=job, user=moderator)), moderator, [old])
    assert (job.status, current_report(job).version) == ("done", 2)
    job = checked_again(job, moderator, [old, new], "A103")
    assert (job.status, current_report(job).version, cancellable(job)) == ("needs_review", 2, False)
    decide_on(job, moderator, 2)
    report = current_report(run_worker(finalize_review(job=job, user=moderator)))
    assert [f.review_state for f in report.validated_issues] == ["confirmed", "confirmed"]
    assert [(a.outcome, a.rfi_status) for a in report.amendments if a.issue_id] == [("confirmed", "issued")]


@pytest.mark.slow
def test_a_published_set_is_corrected_and_the_correction_taken_back(job, moderator, client):
    first = current_report(job := publish(job, moderator))
    door = item_about(job, "Door 108").finding.issue_id
    for fix, statuses in (({"superseded": True}, ["withdrawn"]), ({}, ["withdrawn", "issued"])):
        job = correct(job, moderator, "A601", **fix)
        report = current_report(job if job.status == "done" else publish(job, moderator))
        assert [rfi.status for rfi in report.rfis if rfi.issue_id == door] == statuses
        assert "Sheet corrected, and the checks run again" in read(client, "job-report", job)
    assert titles(job) == {finding.issue_id: finding.title for finding in first.validated_issues}


def test_a_sheet_that_was_read_as_void_can_be_put_back():
    def in_force(*fixes):
        sheet = Sheet(PageRef("set.pdf", 1), void=Quote("VOID", Box(0, 0, 9, 9)))
        return len(assemble([sheet], fixes).sheets)

    assert (in_force(), in_force(SheetFix(file="set.pdf", page=1, not_void=True))) == (0, 1)
