from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse

from pipeline.model.geometry import Box
from pipeline.model.report import UnreadPart
from pipeline.sample import kit
from review.decisions.decide import DecisionInput, decide
from review.jobs.models import Job
from review.lifecycle.submit import submit_job
from review.sheets.matching import searchable, span_of
from tests.drawn import save
from tests.drawn_manual import section
from tests.review.factories import make_analysis, make_job, open_job, run_worker
from tests.review.pages.browsing import read, stored_input, text


def sheet_url(job, page):
    return reverse("job-sheet", args=[job.pk, 1, page])


def marks(response, kind):
    return [mark for mark in response.context["marks"] if mark.kind == kind]


def search(client, job, words):
    return client.get(reverse("job-search", args=[job.pk]), {"q": words})


def test_a_callout_leads_to_its_view_and_a_dead_one_to_its_finding(client, user, job):
    plan = client.get(sheet_url(job, 2))
    [callout], [finding] = marks(plan, "callout"), marks(plan, "finding")
    target = urlsplit(callout.url)
    title = Box(*map(float, parse_qs(target.query)["box"][0].split(",")))
    assert (callout.label, target.path) == ("5/A501 HEAD DETAIL", sheet_url(job, 1))
    assert callout.box.holds(Box(400, 300, 400, 300))
    assert title.gap(Box(1200, 700, 1200, 700)) < 20
    assert finding.box.holds(Box(900, 300, 900, 300))
    assert "A777" in text(client.get(finding.url))
    assert (plan.context["previous"], plan.context["next"].name) == (None, "A501")
    assert "A777" in read(client, "job-sheets", job)

    item = job.items.get(pk=finding.url.rpartition("/")[2])
    rejection = DecisionInput(review_item_id=item.review_item_id, decision="reject", reason_code="duplicate")
    decide(job=job, user=user, decisions=[rejection])
    assert marks(client.get(sheet_url(job, 2)), "finding") == []
    assert "A777" not in read(client, "job-sheets", job)


def test_search_finds_text_however_it_is_spaced_and_takes_it_literally(client, job):
    found = search(client, job, "w12X26")
    hits = {leaf.name: hit for leaf, _, [hit] in found.context["results"]}
    assert {name: hit.found for name, hit in hits.items()} == {"A101": "W12 X 26", "A501": "W12x26"}
    assert 610 < hits["A101"].box.x0 < hits["A101"].box.x1 < 700
    assert "<b>" not in found.text
    assert [mark.box for mark in marks(client.get(sheet_url(job, 2), {"q": "w12x26"}), "hit")] == [
        hits["A101"].box
    ]
    totals = {words: search(client, job, words).context["total"] for words in ("%", "W_2", "' OR 1 --", " ")}
    assert totals == {"%": 1, "W_2": 0, "' OR 1 --": 0, " ": 0}
    assert [search(client, job, words).status_code for words in ("a\0", "x" * 201)] == [400, 400]


@pytest.mark.parametrize(
    ("asked", "line", "found"),
    [("3'-0\"", "DOOR 3\u2019 - 0\u201d WIDE", "3\u2019 - 0\u201d"), ("se 5", "Straße 5a", "ße 5")],
)
def test_a_hit_is_cut_from_the_line_as_it_is_printed(asked, line, found):
    start = searchable(line).index(searchable(asked))
    assert line[slice(*span_of(start, start + len(searchable(asked)), line))] == found


def job_with_sheets(*changes):
    job = make_job(input=stored_input())
    analysis = make_analysis(input=job.input)
    [first] = analysis.report.sheet_index
    index = tuple(first.model_copy(update={"page": at, **change}) for at, change in enumerate(changes, 1))
    report = analysis.report.model_copy(update={"sheet_index": index})
    return open_job(job, analysis.model_copy(update={"report": report}))


def test_unread_parts_and_superseded_pages_are_named_wherever_a_sheet_is(client, user):
    part = UnreadPart(reason="A picture was not read.", box=Box(10, 10, 90, 90))
    job = job_with_sheets({"unread": (part,)}, {"number": "A102"}, {"number": "A103", "superseded": True})
    listed = reverse("job-sheets", args=[job.pk])
    unread, superseded = (text(client.get(listed, {"show": show})) for show in ("unread", "superseded"))
    assert part.reason in unread
    assert "A102" not in unread + superseded
    assert "A103 PLAN Superseded Not checked" in superseded
    assert [mark.box for mark in marks(client.get(sheet_url(job, 1)), "unread")] == [part.box]
    assert "Superseded, and not checked" in text(client.get(sheet_url(job, 3)))
    assert "what was not read on 1 sheet" in text(search(client, job, "beam"))


@pytest.mark.parametrize("box", ["", "1,2,3", "a,b,c,d", "nan,0,1,1", "9,9,1,1"])
def test_a_bad_box_is_refused_and_the_sheet_still_shows(client, user, box):
    response = client.get(sheet_url(job_with_sheets({}), 1), {"box": box})
    assert response.status_code == 400
    assert "A box is four numbers" in text(response)
    assert "<sheet-view" in response.text


def test_a_page_that_the_job_lacks_is_not_found(client, user):
    assert client.get(sheet_url(job_with_sheets({}), 2)).status_code == 404


@pytest.mark.parametrize(
    ("status", "offered"),
    [("needs_review", True), ("done", True), ("finalizing", False), ("finalization_error", False)],
)
@pytest.mark.slow
def test_adding_a_finding_is_offered_only_while_the_job_takes_one(client, job, status, offered):
    Job.objects.filter(pk=job.pk).update(status=status)
    for url in (sheet_url(job, 2), reverse("job-item", args=[job.pk, job.items.first().pk])):
        response = client.get(url)
        assert response.status_code == 200
        assert (reverse("job-add-finding", args=[job.pk]) in response.text) == offered


@pytest.mark.slow
def test_a_specification_is_listed_apart_and_opens_in_the_viewer(client, user, job, tmp_path):
    papers = kit.sheet("A101", "FLOOR PLAN"), section("07 54 23", "TPO ROOFING", footer="07 62 00")
    bound = run_worker(submit_job(user=user, paths=[save(tmp_path / "bound.pdf", *papers)]))
    listing = reverse("job-sheets", args=[bound.pk])
    assert "TPO ROOFING" not in text(client.get(listing))
    assert "07 54 23 TPO ROOFING" in text(client.get(listing, {"show": "specification"}))
    assert marks(client.get(sheet_url(bound, 2)), "finding")
