from io import BytesIO

import pytest
from PIL import Image

from pipeline.model.errors import HelperLost
from pipeline.pdf.pool import PdfPool
from pipeline.sample import kit
from review.jobs.models import Job
from tests.review.api.conftest import client_of  # noqa: F401
from tests.review.factories import make_user
from tests.review.reissue.issuing import sheet

MARKUP = "<b>BEAM</b> W12x30"


@pytest.fixture
def job(issuer, client):
    same = sheet("A102", "NOTE", title="ROOF PLAN")
    issuer.full(set=[sheet("A101", "<b>BEAM</b> W12x26"), same, sheet("A103", title="SECTIONS")])
    client.force_login(issuer.user)
    return issuer.full(again=[same, sheet("A101", MARKUP), sheet("A104", title="DETAILS")])


def test_a_sheet_is_compared_when_first_asked_for_and_then_kept(job, client, monkeypatch):
    def lost(*args, **options):
        raise HelperLost("the PDF reader crashed")

    listing, page = f"/jobs/{job.pk}/changes", f"/jobs/{job.pk}/changes/1/2"
    assert "1 sheet changed, 1 added, 1 absent and 1 the same" in client.get(listing).text
    assert "Not compared yet" in client.get(listing).text
    with monkeypatch.context() as patch:
        patch.setattr(PdfPool, "call", lost)
        failed = client.get(page).text
    assert "Nothing on this sheet was compared" in failed
    assert "No change" not in failed

    shown = client.get(page).text
    assert "&lt;b&gt;BEAM&lt;/b&gt; W12x30" in shown
    assert MARKUP not in shown
    assert "No new revision cloud was found" in shown
    assert Image.open(BytesIO(client.get(f"{page}/2/0_0.png").content)).size == (306, 198)
    assert client.get(f"{page}/2/9_0.png").status_code == 404

    monkeypatch.setattr(PdfPool, "call", lost)
    assert "W12x30" in client.get(page).text
    assert "Not compared" not in client.get(listing).text


@pytest.mark.slow
def test_the_api_gives_the_same_to_those_who_may_read_the_job(job, issuer, client, client_of):  # noqa: F811
    api, route = client_of(issuer.user), f"/api/v1/jobs/{job.pk}/changes"
    sheets = api.get(route).json()
    assert [(s["new"]["number"], s["place"], s["page"]) for s in sheets["changed"]] == [("A101", 1, 2)]
    assert [sheets[key][0]["number"] for key in ("same", "added", "absent")] == ["A102", "A104", "A103"]
    [change] = api.get(f"{route}/1/2").json()["texts"]
    assert (change["kind"], change["new"], change["clouded"]) == ("value", MARKUP, False)
    assert api.get(f"{route}/1/1").status_code == 404
    assert api.get(f"/api/v1/jobs/{job.previous_id}/changes").status_code == 409

    stranger = make_user("submitter", "stranger")
    client.force_login(stranger)
    assert client_of(stranger).get(f"{route}/1/2").status_code == 404
    assert {client.get(f"/jobs/{job.pk}/changes/1/2{end}").status_code for end in ("", "/2/0_0.png")} == {404}


def test_markup_in_names_titles_and_schedules_stays_text(issuer, client):
    planted = '"><img src=x onerror=alert(1)>'

    def issue(width, *others):
        paper = sheet("A101", f"{planted} {width}", title=f"PLAN {planted}")
        rows = [(f"D1 {planted}", width), ("D2", "900"), ("D3", "900")]
        kit.table(paper, (200, 350), f"{planted} SCHEDULE", ("MARK", f"WIDTH {planted}"), rows)
        job = issuer.full(**{f"{planted}{width}": [paper, *others]})
        Job.objects.filter(pk=job.pk).update(name=planted)
        return job

    issue("800", sheet("A102", title=f"ROOF {planted}"))
    job = issue("850", sheet("S101", title=f"FRAMING {planted}"))
    client.force_login(issuer.user)
    for end in ("/1/1", "/1/1?row", ""):
        page = client.get(f"/jobs/{job.pk}/changes{end}").text
        assert "&lt;img src=x" in page and "<img src=x" not in page
