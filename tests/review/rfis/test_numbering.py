from functools import partial

import pytest

from review.errors import Invalid
from review.reports.current import current_report
from review.rfis.editing import set_status
from review.rfis.log import project_log
from review.rfis.series import series_of, set_series
from tests.review.factories import make_finding, make_job, make_user, run_worker
from tests.review.published import at_once, decide_late
from tests.review.rfis.jobs import finalizing, numbers, one_rfi, published, slip


def test_a_second_job_goes_on_in_the_series_that_was_set(user):
    set_series(project=make_job(user).project, user=user, prefix="LIB ", next_number=41)
    first = published(user, [make_finding(1), make_finding(2)])
    second = published(user, [make_finding(3)])
    assert (numbers(first), numbers(second)) == ({1: "LIB 041", 2: "LIB 042"}, {3: "LIB 043"})


def test_a_number_in_the_log_is_refused_as_the_next_and_passed_over_when_reached(user):
    project = make_job(user).project
    set_series(project=project, user=user, next_number=2)
    one_rfi(user)
    for bad in ({"next_number": 2}, {"next_number": 2, "prefix": "rfi-"}, {"prefix": "a/b"}):
        with pytest.raises(Invalid):
            set_series(project=project, user=user, **bad)
    set_series(project=project, user=user, next_number=1)
    assert numbers(published(user, [make_finding(2), make_finding(3)])) == {2: "RFI-001", 3: "RFI-003"}


def test_a_later_project_starts_with_its_owners_firm_and_nobody_elses(user):
    job = make_job(user)
    set_series(project=job.project, user=user, firm="A firm")
    mine = make_job(user, input=job.input.model_copy(update={"name": "School"})).project
    assert (series_of(mine).firm, series_of(make_job().project).firm) == ("A firm", "")


@pytest.mark.django_db(transaction=True)
def test_jobs_that_finalize_at_once_double_neither_a_number_nor_a_finding():
    user = make_user()
    jobs = [finalizing(user, [make_finding(1), make_finding(own)]) for own in (2, 3, 4)]
    at_once([partial(run_worker, job) for job in jobs])
    assert [numbers(job)[1] for job in jobs] == ["RFI-001"] * 3
    assert [rfi.rfi_id for rfi in jobs[0].project.rfis.all()] == [f"RFI-00{n}" for n in (1, 2, 3, 4)]


def test_a_step_that_fails_after_numbering_takes_no_number(user, monkeypatch):
    faults = [OSError("The disk is full")]

    def fail_once(job, kind):
        if faults:
            raise faults.pop()

    monkeypatch.setattr("review.publishing.finalize.queue_email", fail_once)
    job = run_worker(published(user, [make_finding()]))
    assert (faults, numbers(job), job.project.rfis.count()) == ([], {1: "RFI-001"}, 1)


def test_clean_up_is_one_list_a_consultant_and_each_finding_still_has_its_entry(user):
    job = published(user, [slip(1), slip(2, "Structural"), make_finding(3), slip(4), slip(5, "Structural")])
    assert numbers(job) == {3: "RFI-001", 1: "RFI-002", 4: "RFI-002", 2: "RFI-003", 5: "RFI-003"}
    assert current_report(job).summary.counts["rfis"] == 3
    assert job.project.rfis.last().subject == "Drafting clean-up: Structural"


def test_later_clean_up_joins_a_draft_list_but_never_one_that_was_sent(user):
    rfi = published(user, [slip(1), slip(2)]).project.rfis.get()
    assert numbers(published(user, [slip(3)])) == {3: "RFI-001"}
    set_status(rfi=rfi, user=user, version=2, status="sent")
    assert numbers(published(user, [slip(1), slip(4), slip(5)])) == {1: "RFI-001", 4: "RFI-002", 5: "RFI-002"}


def test_a_list_is_withdrawn_only_with_its_last_line(user):
    job = published(user, [slip(1), slip(2)])
    marks = []
    for number in (1, 2):
        decide_late(job, user, number, "reject", reason_code="duplicate")
        marks += [rfi.mark for rfi in project_log(job.project)]
    assert marks == ["", "withdrawn"]


@pytest.mark.parametrize("merged_first", [True, False])
def test_a_finding_with_an_rfi_gets_no_second_even_when_merged(user, merged_first):
    both = [make_finding(1, merged_fingerprints=("v1:7",)), make_finding(1, fingerprint="v1:7")]
    published(user, [both[not merged_first]])
    report = current_report(published(user, [both[merged_first], make_finding(2)]))
    assert [(rfi.rfi_id, rfi.carried) for rfi in report.rfis] == [("RFI-001", True), ("RFI-002", False)]
    assert report.summary.counts["rfis"] == 1


def test_a_withdrawn_rfi_covers_nothing_and_a_restored_finding_takes_the_projects_next_number(user):
    first = published(user, [make_finding(1), make_finding(2)])
    for number in (1, 2):
        decide_late(first, user, number, "reject", reason_code="duplicate")
    assert numbers(published(user, [make_finding(1)])) == {1: "RFI-003"}
    decide_late(first, user, 2)
    assert (numbers(first)[2], current_report(first).amendments[-1].rfi_id) == ("RFI-004", "RFI-004")


def test_the_log_shows_what_a_reissue_fixed_and_takes_it_back_when_it_returns(user):
    findings = [make_finding(1), make_finding(2), make_finding(3), slip(4), slip(5)]
    project = published(user, findings).project
    second = published(user, findings[1:2], fixed_issues=(findings[0], findings[3]))
    job = f"in job {second.pk}"
    assert [s.reissue for s in project_log(project)] == [
        f"Fixed {job}",
        f"Still open {job}",
        "",
        "1 of 2 fixed",
    ]
    published(user, findings[:1])
    assert [rfi.fixed for rfi in project_log(project)] == [False] * 4
