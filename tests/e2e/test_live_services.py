"""The schedule, mail and claims, with the real scheduler, worker and web server on PostgreSQL and Redis.

The app runs on this test's own database, so the test makes rows as others do, and moves their times.
"""

import json
import os
from datetime import timedelta
from functools import partial
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.db import connection
from django.utils import timezone

from moderation.queue.claims import claim
from moderation.queue.models import TuningRun
from review.accounts.tokens import issue_token
from review.gate.policy import Policy, Tuning, triage_rules
from review.items.models import ReviewItem
from tests.e2e.app import PATIENCE, App, wait_for
from tests.review.conftest import sent_tasks  # noqa: F401
from tests.review.factories import gated_job, make_finding, make_user
from tests.review.published import at_once, flag_on, published_job
from tests.smtp import smtp  # noqa: F401

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(300),
    pytest.mark.skipif(
        connection.vendor != "postgresql" or "CELERY_BROKER_URL" not in os.environ,
        reason="Needs PostgreSQL and Redis, which scripts/test starts.",
    ),
]


@pytest.fixture
def live(transactional_db, settings, tmp_path, worker_id):
    """Not yet started. It sweeps every second."""
    database = urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"])
    # A Redis database that no other test's worker takes messages from.
    number = 15 - int(worker_id.removeprefix("gw").replace("master", "0"))
    broker = urlsplit(os.environ["CELERY_BROKER_URL"])._replace(path=str(number))
    given = {"DATABASE_URL": database.geturl(), "CELERY_BROKER_URL": broker.geturl(), "JOB_LEASE": "3"}
    with App(tmp_path, given | {"DATA_DIR": str(settings.DATA_DIR)}) as app:
        yield app


def post(app, token, route, **body):
    """The status, and the answer where there is one."""
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    request = Request(f"{app.url}/api/v1/moderation/{route}", json.dumps(body).encode(), headers)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return response.status, json.loads(response.read() or "null")
    except HTTPError as refusal:
        with refusal:
            return refusal.status, None


def let_lapse(item):
    """Ends its lease, and waits until the sweep has written that off."""
    lapses = item.events.filter(kind="lapsed")
    before = lapses.count()
    ReviewItem.objects.filter(pk=item.pk).update(lease_until=timezone.now())
    wait_for(lambda: lapses.count() > before)


def test_a_missed_auto_tune_is_run_when_the_scheduler_is_back_and_not_again_after_a_restart(live):
    item, moderator = gated_job().items.get(), make_user()
    Policy.objects.update(created_at=timezone.now() - timedelta(days=3))
    live.start()
    wait_for(Tuning.objects.exists)
    assert triage_rules().confidence_threshold == 65
    first = TuningRun.objects.earliest("due_at")
    assert timedelta(0) <= first.ran_at - first.due_at < timedelta(days=1, minutes=1)

    assert live.stop() == 0
    # A second run would now log a change.
    gated_job([make_finding(number) for number in range(5)])
    live.start()
    for _ in range(2):
        let_lapse(claim(user=moderator, item=item))
    # The test may itself run over 03:00, when another is rightly due.
    later = TuningRun.objects.filter(due_at__gt=first.ran_at).count()
    assert (TuningRun.objects.count(), Tuning.objects.count()) == (1 + later, 1 + later)
    assert "Traceback" not in live.output


def test_mail_outlasts_a_lost_message_and_a_refusing_server_and_arrives_once(live, smtp, settings):  # noqa: F811
    owner = make_user("submitter", email="owner@example.com")
    flag = flag_on(published_job(1, user=owner), owner).flags.get()
    moderator = make_user(email="moderator@example.com")
    settings.EMAIL_URL = live.environment["EMAIL_URL"] = smtp.url
    # This process hands nothing to the broker, so only the sweep can find the email.
    emails = gated_job(user=owner, name="Café set").emails
    emails.update(updated_at=timezone.now() - timedelta(minutes=1))
    smtp.refusal = "451 Try later"
    live.start()
    wait_for(emails.filter(state="retrying").exists)
    assert "451" in emails.get().error

    smtp.refusal = None
    emails.update(retry_at=timezone.now(), updated_at=timezone.now() - timedelta(minutes=1))
    wait_for(emails.filter(state="sent").exists)
    for user, text in ((moderator, "Which door?"), (owner, "Door 101.")):
        assert post(live, issue_token(user), f"flags/{flag.pk}/messages", text=text)[0] == 201
        wait_for(lambda: not flag.messages.filter(mail_at__isnull=False).exists())

    assert [(mail.message["Subject"], mail.recipients) for mail in smtp.received] == [
        ("Review required: Café set", ["moderator@example.com", "owner@example.com"]),
        ("A question about your flag: Permit set", ["owner@example.com"]),
        ("A reply about a flag: Permit set", ["moderator@example.com"]),
    ]
    assert "Which door?" in smtp.received[1].message.get_content()


def test_claims_sent_at_once_have_one_winner_and_a_lapsed_one_goes_to_another(live):
    job = gated_job([make_finding(number) for number in range(6)])
    item, tokens = job.items.first(), [issue_token(make_user()) for _ in range(8)]
    live.start()

    def all_post(route):
        return at_once([partial(post, live, token, route) for token in tokens])

    statuses = [status for status, _ in all_post(f"queue/{item.pk}/claim")]
    assert sorted(statuses) == [200, *[409] * 7]
    taken = [entry["queue_id"] for _, entry in all_post("queue/next") if entry]
    assert sorted(taken) == sorted(job.items.exclude(pk=item.pk).values_list("pk", flat=True))

    let_lapse(item)
    assert post(live, tokens[statuses.index(200)], f"queue/{item.pk}/renew")[0] == 409
    assert post(live, tokens[statuses.index(409)], f"queue/{item.pk}/claim")[0] == 200
    trail = item.events.filter(kind__in=("claimed", "lapsed")).values_list("kind", flat=True)
    assert list(trail) == ["claimed", "lapsed", "claimed"]
