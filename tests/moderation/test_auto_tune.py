from datetime import UTC, datetime, timedelta

import pytest

from moderation.queue.models import TuningRun
from moderation.queue.tuning import auto_tune
from moderation.tasks import sweep_task
from pipeline.policy.triage import TriageRules
from review.gate.policy import Policy, Tuning, current_policy, triage_rules
from review.items.models import ReviewItem
from tests.review.factories import gated_job, make_finding, make_user

pytestmark = pytest.mark.django_db


def pending(count):
    ReviewItem.objects.update(priority=None)
    gated_job([make_finding(number) for number in range(count)])


def new_policy(**values):
    policy = current_policy()
    policy.pk = None
    vars(policy).update(values)
    policy.save()


@pytest.mark.parametrize(
    ("count", "rules"),
    [
        (4, TriageRules(confidence_threshold=65)),
        (5, TriageRules()),
        (50, TriageRules()),
        (51, TriageRules(grey_zone_categories=())),
    ],
)
def test_triage_follows_the_queue_and_the_gate_does_not(count, rules):
    pending(count)
    gate = current_policy().rules
    auto_tune()
    assert (triage_rules(), current_policy().rules) == (rules, gate)


def test_each_change_is_logged_once_and_shown_to_admins(client):
    new_policy(quiet_under=1, busy_over=2)
    for count in (0, 0, 3, 4, 2):
        pending(count)
        auto_tune()
    assert [(change.pending, change.effect) for change in Tuning.objects.reverse()] == [
        (0, "The confidence threshold is raised from 50 to 65."),
        (3, "The sensitive-topic rule is dropped."),
        (2, "The policy's own values hold."),
    ]
    assert triage_rules() == TriageRules()
    client.force_login(make_user("admin"))
    assert "raised from 50 to 65" in client.get("/admin/review/tuning/").text
    assert client.post(f"/admin/review/tuning/{Tuning.objects.first().pk}/delete/").status_code == 403


def test_a_higher_threshold_is_never_lowered():
    new_policy(confidence_threshold=80)
    assert (auto_tune(), triage_rules().confidence_threshold) == (None, 80)


def test_switching_it_off_undoes_its_change_at_once():
    assert auto_tune()
    new_policy(auto_tune=False)
    assert triage_rules() == TriageRules()
    assert (auto_tune(), triage_rules()) == (None, TriageRules())


THREE = datetime(2026, 7, 1, 3, tzinfo=UTC)


@pytest.fixture
def sweep_at(monkeypatch):
    """Sweeps that many minutes after THREE, and gives the day of each run so far."""
    Policy.objects.filter(pk=current_policy().pk).update(created_at=THREE - timedelta(hours=5))

    def sweep(minutes):
        monkeypatch.setattr("django.utils.timezone.now", lambda: THREE + timedelta(minutes=minutes))
        sweep_task()
        return [(run.due_at - THREE).days for run in TuningRun.objects.order_by("due_at")]

    return sweep


def test_it_is_due_at_three_utc_in_any_time_zone(settings, sweep_at):
    settings.TIME_ZONE = "America/Chicago"
    assert [sweep_at(minutes) for minutes in (-1, 0, 1439, 1440)] == [[], [0], [0], [0, 1]]


def test_missed_days_give_one_late_run(sweep_at):
    assert (sweep_at(3 * 1440 + 600), triage_rules().confidence_threshold) == ([3], 65)
    pending(5)
    assert (sweep_at(3 * 1440 + 601), triage_rules().confidence_threshold) == ([3], 65)


def test_a_policy_saved_since_the_missed_run_holds_until_the_next(sweep_at):
    Policy.objects.update(created_at=THREE + timedelta(hours=1))
    assert (sweep_at(120), sweep_at(1440)) == ([], [1])


def test_a_run_that_fails_is_made_again(sweep_at, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("moderation.queue.tuning.pending_items", lambda: 1 / 0)
        sweep_at(0)
    assert (sweep_at(1), Tuning.objects.count()) == ([0], 1)
