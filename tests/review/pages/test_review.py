import pytest
from django.urls import reverse

from tests.review.factories import decide_on, finalize, gated_job, make_clean, make_finding, make_user
from tests.review.pages.browsing import item_of, item_url, read, text

pytestmark = pytest.mark.usefixtures("moderator")


def press(client, job, decision, number=1, **fields):
    return client.post(item_url(job, number), {"decision": decision, **fields})


def test_the_list_groups_items_and_gives_every_reason(client, settings):
    settings.AGENT_REVIEW_AUDIT_SAMPLE = 1
    real = {"check": "schedule.width", "category": "schedule_disagreement"}
    lesser = [make_finding(number, severity="low", **real) for number in (2, 3)]
    page = read(client, "job-review", gated_job([make_finding(1, category="egress"), *lesser]))
    assert page.index("Blocking 1") < page.index("Audit sample 1") < page.index("Other findings 1")
    assert "High severity, Sensitive category" in page


def test_a_decision_moves_to_the_next_open_item_then_to_skipped_ones_then_to_the_list(client):
    job = gated_job([make_finding(number) for number in (1, 2, 3)])
    assert press(client, job, "confirm", 2).url == item_url(job, 3)
    assert press(client, job, "unsure", 3).url == item_url(job, 1)
    assert press(client, job, "confirm", 1).url == reverse("job-review", args=[job.pk])


def test_nobody_is_led_on_to_findings_that_neither_block_nor_were_sampled(client, settings):
    settings.AGENT_REVIEW_AUDIT_SAMPLE = 0
    job = gated_job([make_finding(1), make_finding(2, severity="low"), make_finding(3, severity="low")])
    assert press(client, job, "confirm", 1).url == reverse("job-review", args=[job.pk])
    assert press(client, job, "confirm", 2).url == item_url(job, 3)


def test_a_rejection_without_a_reason_is_refused_and_keeps_the_comment(client):
    job = gated_job()
    response = press(client, job, "reject", comment="It is on the addendum.")
    assert (response.status_code, item_of(job).decided) == (400, False)
    assert "A rejection needs a reason." in text(response)
    assert "It is on the addendum." in text(response)


def test_a_reason_left_selected_does_not_go_with_a_confirmation(client):
    job = gated_job()
    press(client, job, "confirm", reason_code="duplicate")
    assert item_of(job).latest.reason_code == ""


def test_an_answer_is_not_dropped_by_pressing_another_button(client):
    response = press(client, gated_job(), "confirm", clarification_answer="Use 4/A501.")
    assert (response.status_code, "Use 4/A501." in text(response)) == (400, True)


def test_a_clarification_stays_open_until_it_has_an_answer(client):
    job = gated_job()
    press(client, job, "needs_clarification", comment="Which detail?")
    assert "Open question" in read(client, "job-review", job)
    press(client, job, "needs_clarification", clarification_answer="Use 4/A501.")
    assert "1 of 1 blocking item decided" in read(client, "job-review", job)


def test_the_history_shows_corrections_and_a_change_of_mind_newest_first(client):
    job = gated_job()
    press(client, job, "confirm", severity_correction="low", category_correction="detail_gap")
    press(client, job, "reject", reason_code="extraction_misread")
    history = text(client.get(item_url(job))).split("History")[1]
    assert history.index("The sheet was misread") < history.index("Severity: high → low")
    assert "Category: Broken reference → Incomplete information" in history


def test_a_clean_scope_can_be_decided_but_not_corrected(client):
    job = gated_job([], [make_clean()])
    url = reverse("job-item", args=[job.pk, job.items.get().pk])
    assert "severity_correction" not in client.get(url).text
    client.post(url, {"decision": "reject", "reason_code": "other"})
    assert job.items.get().action == "rejected"


def test_another_moderators_decision_is_shown_without_the_form(client):
    job = gated_job()
    decide_on(job, make_user(username="first"))
    assert "Only first or a senior moderator can change" in text(client.get(item_url(job)))


def test_finalizing_is_refused_with_the_undecided_items(client, moderator):
    job = gated_job([make_finding(1), make_finding(2)])
    decide_on(job, moderator, 1)
    response = client.post(reverse("job-finalize", args=[job.pk]))
    assert response.status_code == 409
    assert "still undecided. Callout 2 points to a missing sheet AGENT-0002 1 of 2" in text(response)


def test_a_decision_after_the_review_has_ended_is_a_conflict(client, moderator):
    job = gated_job()
    decide_on(job, moderator)
    finalize(job, moderator)
    response = press(client, job, "unsure", comment="Second thoughts")
    assert (response.status_code, "Second thoughts" in text(response)) == (409, True)
    assert "this item is closed" in text(response)
