from datetime import timedelta
from smtplib import SMTPException
from unittest import mock

import pytest
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from moderation.flags.exchange import waiting_for, write_on
from moderation.flags.mail import SEND_FLAG_MAIL, send_flag_mail, sweep_flag_mail
from moderation.flags.models import FlagMessage
from review.accounts.tokens import issue_token
from review.errors import Invalid, WrongState
from review.lifecycle.deleting import delete_project
from tests.review.conftest import sent_tasks  # noqa: F401
from tests.review.factories import decide_on, make_user
from tests.review.pages.browsing import text
from tests.review.published import flag_on, published_job


@pytest.fixture
def raised(db, settings):
    job = published_job(1, user=make_user("submitter", "fay", email="fay@example.com"))
    settings.EMAIL_URL = "memorymail://"
    return flag_on(job, job.submitted_by).flags.get()


@pytest.fixture
def mo(db):
    return make_user("moderator", "mo", email="mo@example.com")


def test_a_moderator_asks_and_the_flagger_is_told_and_replies(client, raised, mo):
    url, item = reverse("flag-messages", args=[raised.pk]), reverse("moderation-item", args=[raised.item_id])
    own = reverse("job-flags", args=[raised.item.job_id])
    client.force_login(mo)
    for _ in range(2):
        assert client.post(url, {"text": "Which <b>door</b>?", "next": "//elsewhere"}).url == item
    assert "Asked fay" in text(client.get(reverse("moderation-queue")))

    client.force_login(raised.user)
    assert f'{own}#flag-{raised.pk}"' in client.get("/").text
    page = client.get(own).text
    assert (page.count("Which &lt;b&gt;door"), f'action="{url}"' in page) == (1, True)
    assert client.post(url, {"text": "Door 101."}).url == own
    assert not waiting_for(raised.user)

    client.force_login(mo)
    assert "fay replied" in text(client.get(reverse("moderation-queue")))
    assert "Door 101." in text(client.get(item))
    decide_on(raised.item.job, mo)
    client.force_login(raised.user)
    late = client.post(url, {"text": "And 102."})
    assert (late.status_code, "And 102.</textarea>" in late.text) == (409, True)
    assert "The finding stands, and your flag was not upheld" in text(client.get(own))


def test_scripts_ask_and_reply(client, raised, mo):
    asker, flagger = ({"Authorization": f"Token {issue_token(user)}"} for user in (mo, raised.user))
    url = f"/api/v1/moderation/flags/{raised.pk}/messages"
    client.post(url, {"text": "Which?"}, "application/json", headers=asker)
    [own] = client.get("/api/v1/moderation/flags", headers=flagger).json()["items"]
    assert (own["flag_id"], own["issue_id"], own["awaits_reply"]) == (raised.pk, "AGENT-0001", True)
    client.post(url, {"text": "101"}, "application/json", headers=flagger)
    [flag] = client.get(f"/api/v1/moderation/queue/{raised.item_id}", headers=asker).json()["flags"]
    assert [(said["author"], said["is_question"]) for said in flag["messages"]] == [
        ("mo", True),
        ("fay", False),
    ]


def test_what_is_refused(raised, mo, monkeypatch):
    for wrong in (" ", "\0", "x" * 2001):
        with pytest.raises(Invalid):
            write_on(user=mo, flag=raised, text=wrong)
    with pytest.raises(WrongState, match="Nobody has asked"):
        write_on(user=raised.user, flag=raised, text="Hello")
    project, colleague = raised.item.job.project, make_user("submitter")
    project.members.add(colleague)
    with pytest.raises(Http404):
        write_on(user=colleague, flag=raised, text="Hello")
    write_on(user=mo, flag=raised, text="Which?")
    project.members.clear()
    assert not waiting_for(raised.user)
    with pytest.raises(WrongState, match="no longer see"):
        write_on(user=mo, flag=raised, text="Well?")
    monkeypatch.setattr("moderation.flags.exchange.MOST_MESSAGES", 1)
    with pytest.raises(WrongState, match="at most"):
        write_on(user=mo, flag=raised, text="Well?")
    delete_project(project=project, user=make_user("admin"))
    assert not FlagMessage.objects.exists()


def test_each_message_is_mailed_once_and_again_after_a_failure(
    raised,
    mo,
    mailoutbox,
    sent_tasks,  # noqa: F811
    django_capture_on_commit_callbacks,
):
    asked = write_on(user=mo, flag=raised, text="Which door?")
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=SMTPException):
        send_flag_mail(asked.pk)
    send_flag_mail(asked.pk)
    assert not mailoutbox
    with (
        mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(minutes=2)),
        django_capture_on_commit_callbacks(execute=True),
    ):
        sweep_flag_mail()
        send_flag_mail(asked.pk)
        send_flag_mail(asked.pk)
    assert (SEND_FLAG_MAIL, asked.pk) in sent_tasks
    send_flag_mail(write_on(user=raised.user, flag=raised, text="101").pk)
    assert [mail.to for mail in mailoutbox] == [["fay@example.com"], ["mo@example.com"]]
    assert "Which door?" in mailoutbox[0].body
    assert f"/jobs/{raised.item.job_id}/flags#flag-{raised.pk}" in mailoutbox[0].body


def test_a_decision_ends_the_question_and_its_mail(raised, mo, mailoutbox):
    asked = write_on(user=mo, flag=raised, text="Which door?")
    decide_on(raised.item.job, mo)
    send_flag_mail(asked.pk)
    assert (mailoutbox, waiting_for(raised.user)) == ([], [])
