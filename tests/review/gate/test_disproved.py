from io import BytesIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from pipeline.model.finding import DISPROVED, Challenge, Look, Suppression
from pipeline.reissue.findings import ANSWERED_NOW, compare
from pipeline.report.redaction import for_sending
from pipeline.rerun.recheck import recheck
from review.reports.current import current_report
from tests.report.made import quote
from tests.review.factories import (
    decide_on,
    finalize,
    make_analysis,
    make_finding,
    make_job,
    make_user,
    open_job,
)
from tests.review.pages.browsing import item_url, read, stored_input, text

REASON = "The duct runs <b>below</b> the beam."
CHALLENGE = Challenge(
    verdict="disproved",
    reason=REASON,
    evidence=(quote("B.O.D. 8'-0\"", (10, 20, 30, 40)),),
    looked_at=(
        Look(what='Searched for "duct"'),
        Look(what="Read section 2", file="set.pdf", page=1, sheet="A101", box=(50, 60, 70, 80)),
    ),
)
CLASH = make_finding(model="m", check="constructability", challenge=CHALLENGE, confidence_score=40)
GONE = CLASH.suppress(Suppression(by="verifier", reason=DISPROVED, comment=REASON))


@pytest.fixture
def user(db, client):
    user = make_user()
    client.force_login(user)
    return user


@pytest.fixture
def job(user):
    job = make_job(user, input=stored_input())
    return open_job(job, make_analysis(input=job.input, suppressed=[GONE]))


def test_the_pages_show_the_challenge_and_link_its_places(job, client):
    assert "Disproved by the challenger" in read(client, "job-review", job)
    sheet = reverse("job-sheet", args=[job.pk, 1, 1])
    for page in (client.get(item_url(job)), client.get(reverse("job-report", args=[job.pk]))):
        assert text(page).count(REASON) == 1
        assert 'Searched for "duct"' in text(page)
        assert not any(words in text(page) for words in ("looked up:", "bear out", "by the verifier"))
        for box in ("10.0,20.0,30.0,40.0", "50.0,60.0,70.0,80.0"):
            assert f'href="{sheet}?box={box}"' in page.text
    assert client.get(f"{sheet}?box=50.0,60.0,70.0,80.0").status_code == 200


@pytest.mark.slow
def test_it_is_restored_and_the_files_and_the_api_keep_its_challenge(job, user, client):
    decide_on(job, user)
    report = current_report(finalize(job, user))
    assert ([f.challenge for f in report.validated_issues], len(report.rfis)) == ([CHALLENGE], 1)
    assert "Restored. The challenger held" in text(client.get(item_url(job)))

    def file(name):
        return client.get(reverse("job-file", args=[job.pk, name])).getvalue()

    assert "The duct runs &lt;b&gt;below" in file("report.html").decode()
    [_, row] = load_workbook(BytesIO(file("findings.xlsx")))["Challenges"].values
    assert row[2:] == ("Disproved", REASON, "A101: B.O.D. 8'-0\"", 'Searched for "duct"\nRead section 2')
    [item] = client.get(f"/api/v1/jobs/{job.pk}/review").json()["queue"]
    assert item["payload"]["challenge"] == CHALLENGE.model_dump(mode="json")


def test_it_is_not_redacted_and_counts_as_a_change_in_a_recheck_and_as_no_fix_in_a_reissue():
    before, now = (
        make_analysis([CLASH.model_copy(update={"challenge": None})]),
        make_analysis(suppressed=[GONE]),
    )
    assert for_sending(now.report).suppressed_issues == (GONE,)
    assert recheck(before.report, now, "").changed == {CLASH.issue_id}
    reissued = compare(now.report, before.report, drawings=None)
    assert ([f.why_unchecked for f in reissued.unchecked_issues], reissued.fixed_issues) == (
        [ANSWERED_NOW],
        (),
    )
