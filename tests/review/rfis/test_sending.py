from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.urls import reverse
from django.utils import timezone

from pipeline.model.errors import PdfFailure
from review.errors import Invalid, WrongState
from review.lifecycle.deleting import delete_project
from review.pages.rfi_post import SendForm
from review.rfis.delivery import deliver, sweep_transmittals
from review.rfis.editing import edit_rfi, set_status
from review.rfis.letter import copies
from review.rfis.log import get_rfi
from review.rfis.post_models import Transmittal
from review.rfis.renumbering import renumber_rfi
from review.rfis.sending import send_rfi, stop_sending
from review.rfis.series import set_series
from review.storage.blobs import blobs
from tests.review.factories import make_finding, make_user
from tests.review.published import decide_late
from tests.review.rfis.jobs import one_rfi
from tests.smtp import smtp  # noqa: F401

TO, SENDER = "ann@design.example", "pat@builder.example"


@pytest.fixture(autouse=True)
def plain_pdfs(monkeypatch):
    """What would be printed stands for the PDF. The browser run reads a real one."""
    monkeypatch.setattr("review.downloads.builders.rfi_pdf", lambda rfi, *_: rfi.model_dump_json().encode())


@pytest.fixture
def server(smtp, settings):  # noqa: F811
    smtp.use_in(settings)
    return smtp


@pytest.fixture
def rfi(user):
    rfi = one_rfi(user)
    rfi.project.contacts.create(name="Ann Lée", firm="Design, Inc.", email=TO)
    set_series(project=rfi.project, user=user, firm="Builder", email=SENDER)
    return rfi


def mailed(rfi, user, **more):
    rfi.refresh_from_db()
    kept = send_rfi(rfi=rfi, user=user, version=rfi.version, **more)
    deliver(kept.pk)
    kept.refresh_from_db()
    rfi.refresh_from_db()
    return kept


def page_of(client, rfi, name="rfi"):
    return client.get(reverse(name, args=[rfi.pk])).text


def file_of(client, kept, kind):
    return client.get(reverse("rfi-sent-file", args=[kept.rfi_id, kept.pk, kind])).getvalue()


def test_a_double_click_sends_one_email_which_is_kept(client, user, rfi, server, sent_tasks):
    form = {"version": 1, "way": "mail", "cc": "Bo, Jr <bo@owner.example>", "note": "We pour on Friday."}
    answers = [client.post(reverse("rfi-email", args=[rfi.pk]), form) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 302]
    kept = rfi.transmittals.get()
    assert get_rfi(user, rfi.pk).status == "draft"
    with pytest.raises(WrongState, match="being emailed"):
        edit_rfi(rfi=rfi, user=user, version=2, subject="Another")

    deliver(kept.pk)
    deliver(kept.pk)

    [got] = server.received
    assert got.recipients == [TO, "bo@owner.example"]
    assert got.message["Reply-To"].addresses[0].addr_spec == SENDER
    assert "We pour on Friday." in got.message.get_body().get_content()
    assert got.data == file_of(client, kept, "eml")
    [pdf] = got.message.iter_attachments()
    assert (pdf.get_filename(), pdf.get_content()) == ("RFI-001.pdf", file_of(client, kept, "pdf"))
    assert b"Draft" not in pdf.get_content()
    rfi = get_rfi(user, rfi.pk)
    assert (rfi.status, rfi.sent_on, rfi.ball_with) == ("sent", timezone.localdate(), "Ann Lée, Design, Inc.")


@pytest.mark.parametrize(
    ("fault", "words"),
    [({"refusal": "552 Too large"}, "552 Too large"), ({"unknown": {TO}}, "nobody got it")],
)
def test_a_refusal_shows_and_leaves_a_draft_to_send_again(client, user, rfi, server, fault, words):
    vars(server).update(fault)
    assert mailed(rfi, user, cc=["bo@owner.example"]).state == "failed"
    assert (rfi.status, rfi.sent_on, rfi.may_be_out, server.received) == ("draft", None, False, [])
    assert words in page_of(client, rfi)
    assert "bo@owner.example" in page_of(client, rfi, "rfi-email")
    server.refusal, server.unknown = None, set()
    assert (mailed(rfi, user).state, rfi.status, len(server.received)) == ("done", "sent", 1)


def test_one_that_may_have_arrived_says_so_and_is_not_sent_again(user, rfi, server):
    server.hangs_up = True
    kept = mailed(rfi, user)
    sweep_transmittals()
    deliver(kept.pk)
    assert (kept.state, rfi.status, rfi.may_be_out, len(server.received)) == ("unknown", "draft", True, 1)


def test_the_sweep_asks_again_for_a_lost_task_but_not_after_a_lost_worker(
    user, rfi, server, sent_tasks, django_capture_on_commit_callbacks
):
    kept = send_rfi(rfi=rfi, user=user, version=1)
    for state, asked in (("waiting", [("review.send_rfi", kept.pk)]), ("sending", [])):
        rfi.transmittals.update(state=state, at=timezone.now() - timedelta(hours=1))
        sent_tasks.clear()
        with django_capture_on_commit_callbacks(execute=True):
            sweep_transmittals()
        assert sent_tasks == asked
    assert rfi.transmittals.get().state == "unknown"


def test_nothing_goes_that_was_stopped_or_has_no_pdf(user, rfi, server, monkeypatch):
    def fail(*_):
        raise PdfFailure("a damaged page")

    kept = send_rfi(rfi=rfi, user=user, version=1)
    stop_sending(rfi=rfi, user=user)
    deliver(kept.pk)
    monkeypatch.setattr("review.downloads.builders.rfi_pdf", fail)
    assert "a damaged page" in mailed(rfi, user).error
    assert (rfi.status, server.received) == ("draft", [])


def test_without_a_mail_server_the_page_says_so_and_gives_a_draft(client, user, rfi):
    page, url = page_of(client, rfi, "rfi-email"), reverse("rfi-email", args=[rfi.pk])
    assert "No mail server is set up" in page
    assert "Send the email" not in page
    assert client.post(url, {"version": 1, "way": "mail"}).status_code == 409
    client.post(url, {"version": 1, "way": "eml"})
    draft = message_from_bytes(file_of(client, rfi.transmittals.get(), "eml"), policy=policy.default)
    assert (draft["X-Unsent"], draft["From"], draft["To"].addresses[0].addr_spec) == ("1", None, TO)
    assert b"Draft" not in next(draft.iter_attachments()).get_content()


def test_text_stays_text_in_headers(user, rfi, server):
    planted = "Door\r\nBcc: x@other.example =?utf-8?q?=0ABcc:_y@other.example?= é\u2028, <z@other.example>"
    edit_rfi(rfi=rfi, user=user, version=1, subject=planted)
    rfi.project.contacts.update(name=planted)
    mailed(rfi, user)
    [got] = server.received
    assert (got.recipients, got.message["Bcc"]) == ([TO], None)
    assert [each.addr_spec for each in got.message["To"].addresses] == [TO]
    assert "Door Bcc: x@other.example" in got.message["Subject"]


@pytest.mark.parametrize("address", ["ann", "a@b.example\nBcc: c@d.example", "=?utf-8?q?a?=@b.example"])
def test_a_copy_goes_only_to_a_plain_address(address):
    with pytest.raises(Invalid):
        copies([address])


def test_copies_are_read_as_a_mail_program_lists_them():
    form = SendForm({"version": 1, "way": "mail", "cc": "a@b.example, Lee, Ann <c@d.example>; e@f.example"})
    assert form.is_valid()
    assert form.cleaned_data["cc"] == ["a@b.example", "c@d.example", "e@f.example"]


def test_marking_it_sent_and_each_revision_are_kept_until_the_project_goes(
    client, user, rfi, server, django_capture_on_commit_callbacks
):
    set_status(rfi=rfi, user=user, version=1, status="sent")
    edit_rfi(rfi=rfi, user=user, version=2, subject="Wider doors", reason="A slip")
    assert get_rfi(user, rfi.pk).revision_unsent
    mailed(rfi, user)
    assert not rfi.revision_unsent
    assert "rev 1: Wider doors" in server.received[0].message["Subject"]
    kept = [(each.way, b"Wider doors" in file_of(client, each, "pdf")) for each in rfi.transmittals.all()]
    assert kept == [("marked", False), ("revised", True), ("mail", True)]

    message = blobs.path(rfi.transmittals.last().message.blob)
    with django_capture_on_commit_callbacks(execute=True):
        delete_project(project=rfi.project, user=make_user("admin"))
    assert not Transmittal.objects.exists()
    assert not message.exists()


@pytest.mark.parametrize(
    ("decision", "title", "state", "mark"),
    [("confirm", "", "done", ""), ("confirm", "New", "failed", ""), ("reject", "", "failed", "withdrawn")],
)
def test_a_waiting_email_stops_if_its_finding_changes(user, rfi, server, decision, title, state, mark):
    kept = send_rfi(rfi=rfi, user=user, version=1)
    with pytest.raises(WrongState, match="is being sent"):
        renumber_rfi(rfi=rfi, user=user, version=2)
    fields = {"corrections": {"title": {"from": make_finding().title, "to": title}}} if title else {}
    decide_late(rfi.job, user, 1, decision, **fields, **({"reason_code": "other"} if mark else {}))
    deliver(kept.pk)
    now = get_rfi(user, rfi.pk)
    assert (now.last_transmittal.state, now.mark, now.subject) == (state, mark, title or rfi.subject)
    assert now.status == ("sent" if state == "done" else "draft")


def test_the_send_page_warns_of_a_doubt_that_came_after_drafting(client, user, rfi):
    assert "is unsure" not in page_of(client, rfi, "rfi-email")
    decide_late(rfi.job, user, 1, "unsure")
    assert "is unsure" in page_of(client, rfi, "rfi-email")
