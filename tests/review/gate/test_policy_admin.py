from collections import Counter
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from pipeline.model.finding import SuppressedFinding, Suppression
from review.gate.policy import Policy, current_policy, triage_rules
from review.items.models import StoredFinding
from review.items.policy_preview import outcome, recent_findings
from review.jobs.models import Job
from tests.review.factories import (
    gated_job,
    make_analysis,
    make_finding,
    make_job,
    make_user,
    open_job,
    run_worker,
)

POLICIES = "/admin/review/policy/"
ADD = f"{POLICIES}add/"


@pytest.fixture
def admin(db, client):
    user = make_user("admin")
    client.force_login(user)
    return user


def form_of(answer):
    return answer.context["adminform"].form


def shown(client):
    return {field.name: field.value() for field in form_of(client.get(ADD))}


def amend(client, **changes):
    return client.post(ADD, shown(client) | changes)


def test_the_form_starts_from_the_policy_in_force(admin, client):
    amend(client, lease_minutes=30, auto_tune=False)
    values = shown(client)
    assert values["blocking_severities"] == ["critical", "high"]
    assert (values["lease_minutes"], values["auto_tune"]) == (30, False)


def test_saving_makes_a_version_that_holds_at_once_and_says_who_changed_what(admin, client):
    old = current_policy()
    amend(client, blocking_severities=["critical"], confidence_threshold=70, grey_zone_categories=[])
    new = current_policy()
    assert (new.created_by, new.rules.blocking_severities) == (admin, ("critical",))
    assert (triage_rules().confidence_threshold, triage_rules().grey_zone_categories) == (70, ())
    assert Policy.objects.get(pk=old.pk).rules == old.rules
    for page in (client.get(POLICIES).text, client.get(f"{POLICIES}{new.pk}/change/").text):
        assert "Blocking severities: <b>removed High</b>" in page
        assert "Confidence threshold: <b>50 → 70</b>" in page
        assert "Audit sample: <b>" not in page


@pytest.mark.parametrize(
    "change",
    [
        {"blocking_severities": ["huge"]},
        {"grey_zone_categories": ["analysis_gap"]},
        {"confidence_threshold": 101},
        {"grey_zone_from": 61},
        {"grey_zone_to": ""},
        {"quiet_under": 51},
        {"lease_minutes": 0},
        {"gold_threshold": 10**30},
    ],
)
def test_a_senseless_value_is_refused_at_its_field(admin, client, change):
    assert list(form_of(amend(client, **change)).errors) == list(change)
    assert Policy.objects.count() == 1


def test_an_admin_is_told_before_replacing_a_version_that_they_have_not_seen(admin, client):
    mine = shown(client) | {"flags_a_day": 9}
    amend(client, flags_a_day=2)
    form = form_of(client.post(ADD, mine))
    assert "meanwhile" in form.non_field_errors()[0]
    assert current_policy().flags_a_day == 2
    client.post(ADD, {field.name: field.value() for field in form})
    assert (current_policy().flags_a_day, current_policy().blocking_severities) == (9, ["critical", "high"])


def test_an_old_version_can_be_read_but_not_changed(admin, client):
    url = f"{POLICIES}{current_policy().pk}/change/"
    assert (client.get(url).status_code, client.post(url, {"audit_sample": 0}).status_code) == (200, 403)


def mixed_findings():
    return [
        make_finding(1),
        make_finding(2, severity="low", confidence_score=40),
        make_finding(3, severity="low", confidence_score=60),
        make_finding(4, severity="medium", confidence_score=75, category="egress"),
    ]


def test_a_preview_counts_the_last_30_days_and_saves_nothing(admin, client):
    Policy.objects.filter(pk=current_policy().pk).update(spare_lesser=False)
    old = gated_job(mixed_findings())
    Job.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=31))
    gated_job(mixed_findings())
    gated_job(mixed_findings(), mode="classic")
    answer = amend(client, _preview="1", confidence_threshold=61, sensitive_categories=[])
    preview = answer.context["preview"]
    counts = {label: [count for count, _ in cells] for label, cells in preview["rows"].items()}
    assert preview["total"] == 8
    assert counts["Blocking their job"] == [3, 2]
    assert counts["… for low confidence"] == [1, 3]
    assert counts["… for a sensitive topic"] == [1, 2]
    assert counts["Queued in all"] == [5, 7]
    assert (counts["By triage, with a quiet queue"], counts["By triage, with a busy queue"]) == (
        [4, 5],
        [1, 3],
    )
    assert (Policy.objects.count(), form_of(answer)["confidence_threshold"].value()) == (1, "61")


def test_a_preview_opens_no_document_and_leaves_out_what_was_refuted(db, django_assert_num_queries):
    why = Suppression(by="verifier", reason="extraction_misread")
    refuted = SuppressedFinding(**dict(make_finding(9)), suppressed=why)
    open_job(make_job(mode="classic", flagged=True), make_analysis(mixed_findings(), suppressed=[refuted]))
    StoredFinding.objects.update(document="")
    with django_assert_num_queries(1):
        findings = recent_findings()
    assert (sum(alike.findings for alike in findings), outcome(findings, current_policy()).blocked) == (4, 2)


@pytest.mark.parametrize(("stages", "spared"), [(["code"], [True, False]), ([], [False])])
def test_the_upgrade_spares_lesser_findings_unless_an_admin_has_set_the_gate(db, stages, spared):
    older = {"spare_lesser": False, "flags_a_day": 2, "blocking_stages": stages}
    Policy.objects.filter(pk=current_policy().pk).update(**older)
    import_module("review.migrations.0008_lesser_findings").renew_policy(apps, None)
    assert [policy.spare_lesser for policy in Policy.objects.all()] == spared
    assert (current_policy().flags_a_day, current_policy().blocking_stages) == (2, stages)


def test_the_preview_foretells_what_publishing_queues(admin, client):
    amend(client, confidence_threshold=61)
    job = run_worker(gated_job(mixed_findings(), mode="classic"))
    queued = Counter(job.items.filter(priority__isnull=False).values_list("reason", flat=True))
    assert queued == outcome(recent_findings(), current_policy()).triaged
    assert queued == {"low_confidence": 2, "sensitive_topic": 1}
