"""Prometheus metrics. They are read from the database, so every web process gives the same answer."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import accumulate

from django.db.models import Avg, Count, F, Value
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from moderation.queue.listing import pending_items
from moderation.stats.summary import corrections, triage
from pipeline.model.model_settings import ALL_STAGES
from review.counters.models import CounterKind
from review.counters.sums import Total, Totals, totals_since
from review.counters.work import STEP_BUCKETS
from review.items.counting import NO_ACTION
from review.items.models import Action

PREFIX = "conflict_checker"
RECENT_DAYS = 7


class ReviewCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        ever = totals_since(None)
        yield from _queue()
        yield from _recent(totals_since(timezone.localdate() - timedelta(days=RECENT_DAYS - 1)))
        yield _resolutions(ever)
        yield _steps(ever)
        yield _cost(ever)


def _gauge(name: str, meaning: str, value: float | None) -> Metric:
    return GaugeMetricFamily(f"{PREFIX}_{name}", meaning, value=value or 0)


def _queue() -> Iterator[Metric]:
    queue = pending_items().aggregate(count=Count("pk"), age=Avg(Value(timezone.now()) - F("queued_at")))
    yield _gauge("queue_pending", "Items that wait for a moderator.", queue["count"])
    age = queue["age"] and queue["age"].total_seconds()
    yield _gauge("queue_average_age_seconds", "How long the pending items have waited, on average.", age)


def _recent(totals: Totals) -> Iterator[Metric]:
    days = f"in the last {RECENT_DAYS} days"
    yield _gauge("corrections_per_job", f"Corrections a reviewed job, {days}.", corrections(totals).per_job)
    rate = triage(totals).enqueue_rate
    yield _gauge("triage_enqueue_ratio", f"The share of findings that triage queued, {days}.", rate)


def _resolutions(totals: Totals) -> Metric:
    metric = CounterMetricFamily(f"{PREFIX}_resolutions", "People's resolutions.", labels=["action"])
    for action in (*Action.values, NO_ACTION):
        metric.add_metric([action], totals.by_key(CounterKind.RESOLUTIONS).get(action, Total()).times)
    return metric


def _steps(totals: Totals) -> Metric:
    steps: dict[str, dict[float, Total]] = defaultdict(dict)
    for key, total in totals.by_key(CounterKind.STEPS).items():
        step, bound = key.split()
        steps[step][float(bound)] = total
    metric = HistogramMetricFamily(f"{PREFIX}_step_duration_seconds", "Finished steps.", labels=["step"])
    for step, buckets in steps.items():
        counts = accumulate(buckets.get(bound, Total()).times for bound in STEP_BUCKETS)
        bounds = map(floatToGoString, STEP_BUCKETS)
        seconds = sum(total.amount for total in buckets.values())
        metric.add_metric([step], list(zip(bounds, counts, strict=True)), seconds)
    return metric


def _cost(totals: Totals) -> Metric:
    metric = CounterMetricFamily(f"{PREFIX}_model_cost_dollars", "Charged to budgets.", labels=["stage"])
    for stage in ALL_STAGES:
        metric.add_metric([stage], totals.by_key(CounterKind.CALLS).get(stage, Total()).amount)
    return metric
