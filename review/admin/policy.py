"""The policy of the gate and of triage, its preview, and auto-tune's log."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from review.admin.parts import ReadOnlyAdmin, VersionAdmin
from review.admin.policy_form import PolicyForm
from review.gate.policy import Load, Policy, Tuning, current_policy, tuning_in_force
from review.items.policy_preview import DAYS, Alike, outcome, recent_findings


def _section(title: str, description: str, fields: str) -> Any:
    return title, {"description": description, "fields": fields.split()}


def _figures(findings: list[Alike], policy: Policy) -> dict[str, int]:
    own = outcome(findings, policy)
    quiet, busy = (Load.QUIET, Load.BUSY) if policy.auto_tune else (Load.NORMAL, Load.NORMAL)
    return {
        "Queued in all": own.queued,
        "Blocking their job": own.blocked,
        "Queued by triage (the aim is 1 to 5%)": own.triaged.total(),
        "… for low confidence": own.triaged["low_confidence"],
        "… for a sensitive topic": own.triaged["sensitive_topic"],
        "… for both": own.triaged["mixed"],
        "By triage, with a quiet queue": outcome(findings, policy, quiet).triaged.total(),
        "By triage, with a busy queue": outcome(findings, policy, busy).triaged.total(),
    }


def _preview(proposed: Policy | None) -> dict[str, Any]:
    findings = recent_findings()
    columns = [_figures(findings, policy) for policy in (current_policy(), proposed) if policy]
    total = sum(alike.findings for alike in findings)
    rows = {label: [(c[label], f"{c[label] / (total or 1):.1%}") for c in columns] for label in columns[0]}
    return {"days": DAYS, "total": total, "rows": rows, "proposed": proposed}


@admin.register(Policy)
class PolicyAdmin(VersionAdmin):
    subject = "policy"
    form = PolicyForm
    add_form_template = "admin/new_policy.html"
    fieldsets = (
        _section(
            "The gate",
            "What must be decided before RFIs are drafted. A job keeps the values it was submitted under.",
            "blocking_severities blocking_stages sensitive_categories block_low_confidence spare_lesser "
            "audit_sample allow_classic",
        ),
        _section(
            "Triage",
            "Which other findings are queued when a report is published. They hold nothing up.",
            "confidence_threshold grey_zone_from grey_zone_to grey_zone_categories",
        ),
        _section(
            "Auto-tune",
            "Adjusts triage to the queue's length, daily at 03:00 UTC. It never changes the gate.",
            "auto_tune busy_over quiet_under quiet_threshold",
        ),
        _section("Moderation", "These hold at once.", "lease_minutes flags_a_day gold_threshold based_on"),
    )

    def values(self, version: Policy) -> dict[str, Any]:
        return {name: getattr(version, name) for name in PolicyForm.base_fields if name != "based_on"}

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        policy = current_policy()
        return self.values(policy) | {"based_on": policy.pk}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"tuning": tuning_in_force(current_policy())})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not context["original"]:
            form = context["adminform"].form
            proposed = form.instance if form.is_bound and not form.errors else None
            context["preview"] = _preview(proposed)
        return super().render_change_form(request, context, *args, **kwargs)


@admin.register(Tuning)
class TuningAdmin(ReadOnlyAdmin):
    list_display = fields = ("created_at", "pending", "load", "effect", "policy")
    list_display_links = None
    list_select_related = ("policy",)
    sortable_by = ()
    change_list_template = "admin/tunings.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Auto-tune changes", "policy": current_policy()})
