"""Lets the gate spare lesser findings, except where an admin has set the gate's rules."""

from typing import Any

from django.db import migrations, models

from pipeline.model.finding import Finding
from pipeline.policy.gate import is_lesser

BATCH = 500
#: The defaults of version 0.1.0.
UNTOUCHED = {
    "blocking_severities": {"critical", "high"},
    "blocking_stages": {"code"},
    "sensitive_categories": {
        *("missing_element", "ada", "tas_tdlr", "egress", "fire_separation", "occupancy"),
        *("spatial_clash", "clearance_conflict", "penetration_conflict"),
    },
}


def mark_findings(apps: Any, schema_editor: Any) -> None:
    rows, last = apps.get_model("review", "StoredFinding").objects, 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        lesser = [row.pk for row in batch if is_lesser(Finding.model_validate_json(row.document))]
        rows.filter(pk__in=lesser).update(lesser=True)
        last = batch[-1].pk


def renew_policy(apps: Any, schema_editor: Any) -> None:
    """As a new version with every other value, since a version is never edited."""
    policy = apps.get_model("review", "Policy").objects.order_by("-id").first()
    if not (policy and policy.block_low_confidence):
        return
    if all(set(getattr(policy, name)) == values for name, values in UNTOUCHED.items()):
        policy.pk, policy.created_by, policy.spare_lesser = None, None, True
        policy.save()


class Migration(migrations.Migration):
    dependencies = [("review", "0007_checklist")]

    operations = [
        migrations.AddField("storedfinding", "lesser", models.BooleanField(default=False)),
        migrations.AddField("policy", "spare_lesser", models.BooleanField(default=False)),
        migrations.AlterField("policy", "spare_lesser", models.BooleanField(default=True)),
        migrations.RunPython(mark_findings, migrations.RunPython.noop),
        migrations.RunPython(renew_policy, migrations.RunPython.noop),
    ]
