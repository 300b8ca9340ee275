import re

import pytest

from review.decisions.offers import offers
from review.items.listing import review_items
from review.jobs.models import Job
from review.lifecycle.submit import submit_job
from review.reports.current import current_report
from tests.real import DRAWINGS, PERMIT_SET, needs_real_sets, reading_once
from tests.review.factories import decide_on, make_user, run_worker
from tests.review.precedents.steps import set_threshold
from tests.review.reissue.issuing import faulty, sheet


def about(findings):
    return sorted(finding.evidence[0].sheet for finding in findings)


def reject(job, user, finding):
    decide_on(job, user, int(finding.issue_id[-4:]), "reject", reason_code="not_a_contradiction")


def test_findings_are_new_still_open_fixed_or_not_rechecked(issuer, client):
    first = issuer.full(a=[faulty("A101"), faulty("A102"), faulty("A103"), sheet("A104")])
    second = issuer.full(b=[faulty("A104"), sheet("A102"), faulty("A101")])
    report = current_report(second)
    assert (second.previous, current_report(first).reissue) == (first, None)
    assert {f.evidence[0].sheet: f.change for f in report.validated_issues} == {
        "A101": "still_open",
        "A104": "new",
    }
    assert (about(report.fixed_issues), about(report.unchecked_issues)) == (["A102"], ["A103"])
    client.force_login(issuer.user)
    counts = dict(re.findall(r"<dt>([\w ]+)</dt><dd>(\d+)</dd>", client.get(f"/jobs/{second.pk}").text))
    assert [counts[name] for name in ("New", "Still open", "Fixed", "Not rechecked")] == ["1"] * 4
    assert "Still open" not in client.get(f"/jobs/{first.pk}").text


@pytest.mark.slow
def test_a_job_that_has_no_report_is_passed_over(issuer):
    paths = issuer.paths(a=[faulty("A101")])
    first = issuer.check(paths)
    waiting, failed = (submit_job(user=issuer.user, paths=paths, project="Library") for _ in range(2))
    Job.objects.filter(pk=failed.pk).update(status="error")
    last = submit_job(user=issuer.user, paths=paths, project="Library")
    assert last.previous == waiting
    assert run_worker(last).previous == first
    assert issuer.check(paths, project="School").previous is None


@pytest.mark.parametrize("gold", [True, False], ids=["applied", "offered"])
@pytest.mark.slow
def test_a_rejection_follows_its_finding_to_another_file_page_and_spot(issuer, gold):
    other = make_user()
    set_threshold(0 if gold else 200)
    first = issuer.full(a=[faulty("A101"), sheet("A102")])
    reject(first, issuer.user, current_report(first).validated_issues[0])
    second = issuer.full(b=[sheet("A102"), faulty("A101", at=(400, 300))])
    [item] = review_items(second).filter(finding__isnull=False).exclude(kind="second_opinion")
    assert (item.decided, len(offers(second, other))) == (gold, int(not gold))
    assert about(current_report(second).suppressed_issues) == ["A101"] * gold


@needs_real_sets
@reading_once()
def test_from_the_permit_set_to_its_next_issue(issuer):
    first = issuer.check([DRAWINGS / PERMIT_SET], use_ocr=False)
    notes = [f for f in current_report(first).validated_issues if f.check == "note.value"]
    anchors, flues, pressure = sorted(notes, key=lambda finding: finding.title)
    assert (anchors.sheets, flues.sheets, pressure.sheets) == (("S401",), ("M.000",), ("P1.05",))
    for finding in current_report(first).validated_issues:
        if finding == flues or finding.check == "text.placeholder":
            reject(first, issuer.user, finding)
    second = issuer.check([DRAWINGS / "downtowner-2017-05-19"], use_ocr=False)
    report = current_report(second)
    [repeated] = [f for f in report.validated_issues if f.check == "index.duplicate"]
    assert (repeated.location, repeated.change) == ("M.000", "still_open")
    assert "member.size" in {f.check for f in report.fixed_issues}
    # Two sheets have gained a tag with no value. The template text is only on fewer sheets.
    [asked] = [f for f in report.validated_issues if f.check == "text.placeholder"]
    assert asked.change == "still_open" and {"A402", "S403"} <= set(asked.sheets)
    assert {entry.number for entry in report.reissue.absent} >= {"A200", "A300", "S300"}
    [again] = [f for f in report.suppressed_issues if f.fingerprint == flues.fingerprint]
    assert again.review_state == "rejected"
    assert review_items(second).get(finding__issue_id=again.issue_id).decided
