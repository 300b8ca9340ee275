"""Stores each item's place in its job's review."""

from typing import Any

from django.db import migrations, models

from pipeline.model.finding import Finding, SuppressedFinding
from review.items.ranking import ranking

BATCH = 500


def rank_items(apps: Any, schema_editor: Any) -> None:
    rows, last = apps.get_model("review", "ReviewItem").objects, 0
    while batch := list(rows.filter(pk__gt=last).select_related("finding__rerun").order_by("pk")[:BATCH]):
        for item in batch:
            rerun = getattr(item.finding, "rerun", None)
            outcome = rerun.outcome if rerun else ""
            kind = SuppressedFinding if outcome == "closed" else Finding
            finding = kind.model_validate_json((rerun or item.finding).document) if item.finding else None
            refuted = "refuted" in item.reasons or outcome == "refuted"
            place = ranking(finding, blocking=item.blocking, refuted=refuted, closed=outcome == "closed")
            rows.filter(pk=item.pk).update(**place)
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("review", "0014_step_outages")]

    operations = [
        migrations.AddField("reviewitem", "aside", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("reviewitem", "bundle", models.TextField(blank=True)),
        migrations.AddField("reviewitem", "rank", models.CharField(blank=True, max_length=64)),
        migrations.AddField("reviewitem", "alike", models.CharField(blank=True, max_length=64)),
        migrations.AddIndex(
            "reviewitem", models.Index(fields=["job", "priority", "rank", "id"], name="item_order")
        ),
        migrations.RunPython(rank_items, migrations.RunPython.noop),
    ]
