"""A second PDF library marks up a job's own marked-up.pdf, and the file comes back."""

import pymupdf
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pypdf.generic import RectangleObject

from pipeline.model import limits
from pipeline.sample.draw import draw_sample
from review.amend.pages_read import lines_at
from review.items.models import Decision
from review.lifecycle.submit import submit_job
from review.reports.current import added_findings, current_report
from tests.review.downloading import output_file
from tests.review.factories import gated_job, make_user, run_worker
from tests.review.markups.editor import Editor
from tests.review.pages.browsing import item_of, sheet_pdf, stored_input, text

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


def send(api, job, upload, query="", **form):
    return api.post(f"/api/v1/jobs/{job.pk}/markups{query}", {"file": upload, **form}, format="multipart")


def opened(job):
    return Editor(output_file(job, "marked-up.pdf"))


def turned_and_cropped(sample, out):
    """Each page looks as before, but is stored turned, and inside a margin. The second has comments."""
    with pymupdf.open(sample) as source, pymupdf.open() as turned:
        for page in source:
            angle, (width, height) = page.number % 4 * 90, page.rect[2:]
            across, down = (height, width) if angle % 180 else (width, height)
            copy = turned.new_page(width=across + 100, height=down + 100)
            inner = pymupdf.Rect(30, 70, 30 + across, 70 + down)
            copy.show_pdf_page(inner, source, page.number, rotate=angle)
            copy.set_cropbox(inner)
            copy.set_rotation(angle)
        editor = Editor(turned.tobytes())
    editor.reply(editor.cloud(1, (5, 5, 30, 30), author="Architect", Contents="Revised"), "Seen", "Owner")
    editor.add(1, "Square", editor.stored(1, (40, 5, 60, 15)), "AutoCAD SHX Text", Contents="NORTH")
    out.write_bytes(editor.saved())
    return out


def box_of(job, page, words):
    line = next(line for line in lines_at(job, 1, page) if words in line.text)
    start = line.text.index(words)
    return line.part(start, start + len(words)).box.grown(1)


def test_states_replies_and_a_cloud_come_back_on_turned_and_cropped_pages(api, pdf, tmp_path):
    [sample] = draw_sample(tmp_path, pdf)
    paths = [turned_and_cropped(sample, tmp_path / "turned.pdf")]
    job = run_worker(submit_job(user=make_user(), paths=paths))
    editor = opened(job)
    assert send(api, job, editor.upload()).json()["entries"] == []
    ids = [finding.issue_id for finding in current_report(job).validated_issues]
    turned = [one for one in ids if sum(editor.pdf.pages[at].rotation > 0 for at, _ in editor.marks(one)) > 1]
    accepted, rejected, torn = turned[:3]
    for mark in editor.marks(accepted):
        editor.state(mark, "Accepted")
    mark = next(mark for mark in editor.marks(rejected) if editor.pdf.pages[mark[0]].rotation)
    editor.state(editor.state(mark, "Accepted"), "Rejected")
    editor.reply(mark, "Siehe Detail 5 – <b>größer</b>")
    for mark, state in zip(editor.marks(torn), ("Accepted", "Rejected"), strict=False):
        editor.state(mark, state)
    girder = box_of(job, 7, "W16X26")
    cloud = editor.cloud(6, girder)
    editor.add(6, "FreeText", [400, 400, 500, 420], IRT=cloud[1], RT="/Group", Contents="Too deep")
    editor.reply(cloud, "The duct will not pass.")
    editor.add(6, "Line", [90, 90, 200, 95], Contents="12'-0\"", IT="/LineDimension")
    editor.add(6, "Link", [90, 90, 200, 95])

    counts = {"confirm": 1, "reject": 1, "add": 1, "unchanged": 0, "left": 2}
    assert send(api, job, editor.upload(), "?dry_run=true").json()["counts"] == counts
    assert send(api, job, editor.upload(), "?dry_run").json()["dry_run"]
    assert send(api, job, editor.upload(), dry_run="1").json()["counts"] == counts
    assert send(api, job, editor.upload(), "?dryrun=1").status_code == 400
    assert not Decision.objects.exists()
    assert send(api, job, editor.upload()).json()["counts"] == counts
    made = Decision.objects.values_list(
        "item__finding__issue_id", "decision", "comment", "reviewer__username"
    )
    assert set(made) == {
        (accepted, "confirm", "", "mod"),
        (rejected, "reject", "Siehe Detail 5 – <b>größer</b>", "mod"),
        ("REVIEWER-0001", "confirm", "", "mod"),
    }
    [own] = (row.current for row in added_findings(job))
    assert (own.title, own.description) == ("Too deep", "Too deep\nThe duct will not pass.")
    [quote] = own.evidence
    assert (quote.sheet, quote.source_text, quote.box) == ("S501", "W16X26", pytest.approx(girder, abs=0.2))

    events = job.events.count()
    assert send(api, job, editor.upload()).json()["counts"]["unchanged"] == 3
    assert job.events.count() == events

    # Saved again with a cloud at each other turn. The reviewer also turns one page, and drops another.
    editor = Editor(editor.saved())
    more = {5: "DOOR", 6: "FRAMING", 8: "SD-2"}
    for page, words in more.items():
        editor.cloud(page - 1, box_of(job, page, words))
    editor.pdf.pages[7].rotate(90).cropbox = RectangleObject([200, 200, 900, 900])
    editor.pdf.remove_page(2)
    entries = send(api, job, editor.upload()).json()["entries"]
    quotes = [entry["quotes"][0] for entry in entries if entry["outcome"] not in ("unchanged", "left")]
    assert {quote["page"]: quote["source_text"] for quote in quotes} == more
    assert Decision.objects.count() == 6


def test_the_page_previews_and_then_confirms_without_the_file(client, moderator):
    job, other = gated_job(input=stored_input()), gated_job(input=stored_input())
    url, editor = reverse("job-markups", args=[job.pk]), opened(job)
    assert url in client.get(reverse("job", args=[job.pk])).text
    editor.state(editor.marks("AGENT-0001")[0], "Rejected")
    editor.reply(editor.marks("AGENT-0001")[0], "<b>No</b>")
    preview = client.post(url, {"file": editor.upload()})
    assert "Save 1 change" in text(preview)
    assert "&lt;b&gt;No" in preview.text
    assert not Decision.objects.exists()
    form = {"read": preview.context["read"], "previewed": preview.context["plan"].token}
    assert client.post(reverse("job-markups", args=[other.pk]), form).status_code == 400
    assert "From checked.pdf: 1 finding rejected." in text(client.post(url, form, follow=True))
    assert "has nothing new" in text(client.post(url, form, follow=True))
    assert [decision.comment for decision in item_of(job).history] == ["<b>No</b>"]


def test_a_file_that_cannot_be_taken_is_refused_by_name(api, monkeypatch):
    job, other = gated_job(input=stored_input()), gated_job(input=stored_input(), name="Bid set")
    editor, locked, mixed = opened(job), opened(job), opened(job)
    editor.state(editor.marks("AGENT-0001")[0], "Accepted")
    editor.cloud(0, (10, 10, 50, 50))
    locked.pdf.encrypt("secret", algorithm="RC4-128")
    mixed.pdf.add_page(opened(other).pdf.pages[0])

    def refusal(content):
        response = send(api, job, SimpleUploadedFile("back.pdf", content))
        assert response.status_code == 400
        assert response.json()["detail"].startswith("back.pdf: ")
        return response.json()["detail"]

    this = f"job {job.pk} (Permit set)"
    assert f"set of job {other.pk} (Bid set), not of {this}" in refusal(opened(other).saved())
    assert f"not a marked-up set of {this}" in refusal(sheet_pdf())
    assert "mixes pages" in refusal(mixed.saved())
    assert "password" in refusal(locked.saved())
    assert "not a PDF" in refusal(b"Dear Ann")
    assert "damaged" in refusal(b"%PDF-1.7\nDear Ann")
    assert "damaged" in refusal(editor.saved()[:-400])
    for limit in (limits.OWN_MARKS, limits.ANNOTATIONS, limits.PAGES):
        monkeypatch.setattr(limit, "most", 0)
        assert f"past the limit of {limit}" in refusal(editor.saved())
    assert not Decision.objects.exists()
