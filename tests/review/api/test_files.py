import pytest

from pipeline.report.outputs import OUTPUTS
from review.rfis.downloads import FILES
from tests.review.factories import decide_on, finalize, gated_job, make_job, make_user
from tests.review.pages.browsing import stored_input


def files(job, name=None):
    return "/".join(filter(None, (f"/api/v1/jobs/{job.pk}/files", name)))


def test_the_list_names_every_file_and_another_name_is_told_them(api):
    job = gated_job()
    listed = {item["name"]: item["url"] for item in api.get(files(job)).json()["items"]}
    assert list(listed) == [*OUTPUTS, *FILES]
    assert api.get(listed["conflicts.json"]).getvalue().startswith(b"{")
    refused = api.get(files(job, "set.pdf"), HTTP_ACCEPT="application/pdf")
    assert refused.status_code == 404
    assert "marked-up.pdf" in refused.json()["detail"]


@pytest.mark.parametrize("name", [None, "marked-up.pdf", "rfis.zip"])
def test_a_job_has_no_files_until_it_is_checked(api, name):
    assert api.get(files(make_job(), name)).status_code == 409


def test_a_query_that_would_be_ignored_is_refused(api):
    job = gated_job()
    asked = {"report.html?trade=08": 400, "rfis.zip?version=1": 400, "conflicts.json?version=x": 400}
    asked["conflicts.json?version=9"] = 404
    assert {name: api.get(files(job, name)).status_code for name in asked} == asked


def test_comments_are_for_those_who_may_decide(client_of):
    moderator, owner = make_user(), make_user("submitter")
    job = gated_job(user=owner)
    decide_on(job, moderator, 1, "reject", reason_code="other", comment="PRIVATE")
    for user, reads in ((moderator, True), (owner, False)):
        assert (b"PRIVATE" in client_of(user).get(files(job, "conflicts.json")).getvalue()) == reads


@pytest.mark.slow
def test_one_request_gives_each_file_as_the_page_does(api, client):
    job, moderator = gated_job(input=stored_input()), make_user()
    decide_on(job, moderator)
    finalize(job, moderator)
    client.force_login(moderator)
    for name in (*OUTPUTS, *FILES):
        response = api.get(files(job, name), HTTP_ACCEPT="text/html")
        assert response["Content-Disposition"] == f'attachment; filename="{name}"'
        page = client.get(f"/jobs/{job.pk}/{'files' if name in OUTPUTS else 'rfis'}/{name}")
        # The log's workbook is written for each request, and holds the time.
        assert name == "rfi-log.xlsx" or response.getvalue() == page.getvalue()
    assert f"/{job.key}/AGENT-0001/".encode() in api.get(files(job, "marked-up.pdf")).getvalue()
    earlier = api.get(files(job, "findings.xlsx?version=1"))
    assert "version-1-findings.xlsx" in earlier["Content-Disposition"]
