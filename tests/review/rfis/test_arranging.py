"""Joining, splitting and renumbering drafts."""

import pytest
from django.urls import reverse

from pipeline.report.rfi_count import rfi_count
from review.errors import Invalid, WrongState
from review.lifecycle.deleting import delete_project
from review.reports.current import current_report, report_at
from review.rfis.editing import StaleRfi, edit_rfi, set_status
from review.rfis.joining import join_rfis, split_rfi
from review.rfis.log import project_log, project_rfi_count
from review.rfis.models import LoggedRfi
from review.rfis.renumbering import renumber_drafts, renumber_rfi
from review.rfis.series import set_series
from tests.review.factories import make_finding, make_user
from tests.review.pages.browsing import text
from tests.review.published import decide_late
from tests.review.rfis.jobs import numbers, published, slip
from tests.review.rfis.test_downloads import fetched, words

FINDINGS = [make_finding(n, question=f"Where is detail {n}/A501?") for n in (1, 2, 3)]


@pytest.fixture
def job(user):
    return published(user, FINDINGS)


def join(job, user, *rfi_ids):
    rows = job.project.rfis.filter(rfi_id__in=rfi_ids or ("RFI-001", "RFI-002"))
    return join_rfis(project=job.project, user=user, versions={row.pk: row.version for row in rows})


def post(client, route, **body):
    return client.post(f"/api/v1/{route}", body, content_type="application/json")


def test_a_proposed_group_is_joined_counts_as_one_and_is_split_with_its_edits(client, user, job):
    second = edit_rfi(rfi=job.project.rfis.all()[1], user=user, version=1, question="Mine?", cost_impact="$9")
    route = f"projects/{job.project_id}/rfi-groups"
    [group] = client.get(f"/api/v1/{route}").json()
    joined = post(client, route, rfis=group["rfis"]).json()
    assert (joined["rfi_id"], joined["joined"], joined["cost_impact"]) == ("RFI-001", True, "$9")
    assert [each["question"] for each in joined["findings"]][:2] == [FINDINGS[0].question, "Mine?"]
    assert project_rfi_count(job.project).active == rfi_count(current_report(job)).active == 1
    assert client.get(f"/rfis/{second.pk}").url == f"/rfis/{joined['id']}"
    assert 'id="RFI-002"' in client.get(f"/jobs/{job.pk}/rfis").text
    apart = post(client, f"rfis/{joined['id']}/split", version=joined["version"]).json()["items"]
    assert [rfi["question"] for rfi in apart] == [FINDINGS[0].question, "Mine?", FINDINGS[2].question]
    assert (apart[1]["id"], apart[0]["cost_impact"]) == (second.pk, "To be determined")
    assert numbers(job) == {1: "RFI-001", 2: "RFI-002", 3: "RFI-003"}


@pytest.mark.slow
def test_a_joined_rfi_prints_each_finding_even_when_one_is_left(client, user, job):
    rfi = join(job, user)
    printed = words(fetched(client, "rfi-pdf", rfi.pk))
    assert (FINDINGS[0].question in printed, FINDINGS[1].question in printed) == (True, True)
    assert "RFI-001</span> (2 of 2)" in fetched(client, "job-file", job.pk, "report.html").decode()
    decide_late(job, user, 1, "reject", reason_code="duplicate")
    printed = words(fetched(client, "rfi-pdf", rfi.pk))
    assert (FINDINGS[1].question in printed, "Callout 1" in printed) == (True, False)


def test_a_joined_rfi_follows_each_finding_through_a_reissue_and_a_split(user, job):
    rfi = join(job, user)
    later = published(user, FINDINGS[1:], fixed_issues=(FINDINGS[0],))
    assert (numbers(later)[2], project_log(job.project)[0].reissue) == ("RFI-001", "1 of 2 fixed")
    split_rfi(rfi=rfi, user=user, version=rfi.version)
    assert (numbers(later)[2], [rfi.fixed for rfi in project_log(job.project)]) == (
        "RFI-002",
        [True, False, False],
    )


def test_two_joined_rfis_can_be_joined_and_deleted_with_their_project(user):
    job = published(user, [make_finding(n) for n in (1, 2, 3, 4)])
    join(job, user, "RFI-003", "RFI-004")
    edit_rfi(rfi=join(job, user), user=user, version=2, subject="Mine")
    rfi = join(job, user, "RFI-001", "RFI-003")
    assert (rfi.subject, len(rfi.items)) == ("Mine", 4)
    assert len(split_rfi(rfi=rfi, user=user, version=rfi.version)) == 4
    join(job, user)
    delete_project(project=job.project, user=make_user("admin"))
    assert not LoggedRfi.with_joined.exists()


def test_what_cannot_be_joined_split_or_renumbered(user):
    job = published(user, [*FINDINGS, slip(4), slip(5)])
    first, second, third, _ = job.project.rfis.all()
    set_status(rfi=third, user=user, version=1, status="sent")
    for other, why in (("RFI-003", "has been sent"), ("RFI-004", "clean-up list")):
        with pytest.raises(WrongState, match=why):
            join(job, user, "RFI-001", other)
    with pytest.raises(WrongState, match="has been sent"):
        renumber_rfi(rfi=third, user=user, version=2)
    with pytest.raises(WrongState, match="was not joined"):
        split_rfi(rfi=first, user=user, version=1)
    with pytest.raises(StaleRfi):
        join_rfis(project=job.project, user=user, versions={first.pk: 1, second.pk: 7})
    with pytest.raises(Invalid):
        join_rfis(project=job.project, user=user, versions={first.pk: 1, second.pk + 99: 1})
    sent = set_status(rfi=join(job, user), user=user, version=2, status="sent")
    with pytest.raises(WrongState, match="has been sent"):
        split_rfi(rfi=sent, user=user, version=sent.version)


def test_all_drafts_are_renumbered_in_order_and_the_report_follows_in_a_new_version(client, user, job):
    decide_late(job, user, 3)
    set_status(rfi=job.project.rfis.all()[1], user=user, version=1, status="sent")
    set_series(project=job.project, user=user, prefix="LIB-", next_number=41)
    renumber_drafts(project=job.project, user=user)
    assert numbers(job) == {1: "LIB-041", 2: "RFI-002", 3: "LIB-042"}
    assert (current_report(job).amendments[0].rfi_id, report_at(job, 1).rfis[0].rfi_id) == (
        "LIB-042",
        "RFI-001",
    )
    assert "LIB-042" in text(client.get(reverse("job-rfis", args=[job.pk])))
    assert numbers(published(user, [FINDINGS[0], make_finding(4)])) == {1: "LIB-041", 4: "LIB-043"}


def test_no_number_goes_to_a_second_rfi(user, job):
    first, _, third = job.project.rfis.all()
    first = renumber_rfi(rfi=join(job, user), user=user, version=2, rfi_id="RFI-004")
    for taken in ("rfi-001", "RFI-002", "RFI-004", "a/b"):
        with pytest.raises(Invalid):
            renumber_rfi(rfi=third, user=user, version=1, rfi_id=taken)
    assert renumber_rfi(rfi=third, user=user, version=1).rfi_id == "RFI-005"
    assert renumber_rfi(rfi=first, user=user, version=3, rfi_id="RFI-001").former_ids == ["RFI-004"]


def test_a_double_click_does_it_once_and_shows_no_error(client, job):
    rfi = job.project.rfis.first()
    for name, body in (("rfi-number", {"version": 1}), ("rfi-status", {"version": 2, "status": "sent"})):
        for _ in range(2):
            page = client.post(reverse(name, args=[rfi.pk]), body | {"csrfmiddlewaretoken": "a"}, follow=True)
            assert (page.status_code, "has changed since" in page.text) == (200, False)
    rfi.refresh_from_db()
    assert (rfi.rfi_id, rfi.status, rfi.version) == ("RFI-004", "sent", 3)
    from_another_tab = body | {"csrfmiddlewaretoken": "b"}
    assert client.post(reverse("rfi-status", args=[rfi.pk]), from_another_tab).status_code == 409


def test_the_second_of_a_double_click_is_told_the_refusal_too(client, job):
    body = {"version": 1, "rfi_id": "RFI-002", "csrfmiddlewaretoken": "a"}
    for _ in range(2):
        page = client.post(reverse("rfi-number", args=[job.project.rfis.first().pk]), body, follow=True)
        assert "Choose one that is free" in page.text


def test_joining_two_consultants_drafts_says_who_gets_it(client, user, job):
    first, second, _ = job.project.rfis.all()
    edit_rfi(rfi=first, user=user, version=1, discipline="Civil")
    edit_rfi(rfi=second, user=user, version=1, discipline="Plumbing")
    group = {"group": f"{first.pk}:2 {second.pk}:2"}
    page = client.post(reverse("rfi-join", args=[job.project_id]), group, follow=True)
    assert "goes to Civil, and none to Plumbing" in page.text
