"""Entering a report's new RFIs in the project's log, which gives them their numbers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import cache, partial

from django.utils import timezone

from pipeline.checks.cleanup import is_cleanup
from pipeline.model.corrections import storable
from pipeline.model.finding import Finding
from pipeline.model.identity import fingerprints
from pipeline.model.report import Report
from pipeline.model.rfi import Rfi
from pipeline.report.publish import recounted
from pipeline.report.rfi_wording import drafted_words, list_references
from review.jobs.models import Job, JobEvent
from review.reports.models import StoredRfi
from review.rfis.follow_up import follow_up
from review.rfis.items import RfiItem, items_of
from review.rfis.models import LoggedRfi, RfiSeries, Stage
from review.rfis.post_models import UNDER_WAY, Delivery
from review.rfis.series import lock_series, take_numbers


def enter_rfis(job: Job, report: Report) -> tuple[Report, list[StoredRfi]]:
    """The report under the project's numbers, and its new entries, which still lack their version.

    Call in the transaction that stores the version, so that a step that fails takes no number.
    """
    new = [rfi for rfi in report.rfis if rfi.issued_in == report.version]
    if not new:
        return report, []
    # From here on, no other job of the project drafts anything: it will see what this one drafted.
    series = lock_series(job.project)
    findings = {finding.issue_id: finding for finding in report.validated_issues}
    raised, repeats = _raised_elsewhere(job), {}
    for place, rfi in enumerate(new):
        finding = findings[rfi.issue_id]
        same = {item.first.pk: item for value in fingerprints(finding) for item in raised.get(value, ())}
        if items := [same[key] for key in sorted(same)]:
            if further := follow_up(rfi, finding, items):
                new[place] = further
            else:
                repeats[rfi.issue_id] = items[0].first
    fresh = report.model_copy(update={"rfis": tuple(rfi for rfi in new if rfi.issue_id not in repeats)})
    logged = {issue_id: first.logged for issue_id, first in repeats.items()}
    logged |= _log(job, series, fresh.rfis_by_number().values(), findings)
    numbered = {
        rfi.issue_id: rfi.model_copy(
            update={
                "rfi_id": logged[rfi.issue_id].rfi_id,
                "kind": logged[rfi.issue_id].kind,
                "carried": rfi.issue_id in repeats,
            }
        )
        for rfi in new
    }
    finding_ids = dict(job.findings.values_list("issue_id", "pk"))
    entries = [
        StoredRfi(
            job=job,
            logged=logged[issue_id],
            repeats=repeats.get(issue_id),
            finding_id=finding_ids[issue_id],
            fingerprints=sorted(fingerprints(findings[issue_id])),
            document=rfi.model_dump_json(),
        )
        for issue_id, rfi in numbered.items()
    ]
    return _renumbered(report, numbered), entries


def _raised_elsewhere(job: Job) -> dict[str, list[RfiItem]]:
    """The findings that another job has an open RFI for, by fingerprint."""
    raised = defaultdict(list)
    for item in items_of(StoredRfi.objects.filter(job__project=job.project_id).select_related("logged")):
        if not item.withdrawn and any(entry.job_id != job.pk for entry in item.entries):
            for fingerprint in item.fingerprints:
                raised[fingerprint].append(item)
    return raised


def _log(
    job: Job, series: RfiSeries, groups: Iterable[Sequence[Rfi]], findings: Mapping[str, Finding]
) -> dict[str, LoggedRfi]:
    """Each finding's row, by `issue_id`."""
    numbers, unsent_list = take_numbers(series), cache(partial(_unsent_list, job))
    logged: dict[str, LoggedRfi] = {}
    new, joining = [], defaultdict[LoggedRfi, list[Rfi]](list)
    for group in groups:
        finding = findings[group[0].issue_id]
        if is_cleanup(finding) and (row := unsent_list(group[0].discipline or "")):
            joining[row] += group
        else:
            new.append(row := _new_row(job, series, next(numbers), group, finding))
        logged |= {rfi.issue_id: row for rfi in group}
    series.save(update_fields=["next_number"])
    LoggedRfi.objects.bulk_create(new)
    JobEvent.objects.bulk_create(JobEvent(job=job, kind="rfi_drafted", detail={"rfi": row.pk}) for row in new)
    for row, added in joining.items():
        _join(row, job, added)
    return logged


def _new_row(job: Job, series: RfiSeries, rfi_id: str, group: Sequence[Rfi], finding: Finding) -> LoggedRfi:
    first = group[0]
    words = drafted_words(group, finding)
    if first.kind == "cleanup":
        words["consultant"] = words["discipline"]
    return LoggedRfi(
        project=job.project,
        job=job,
        rfi_id=rfi_id,
        kind=first.kind,
        due_on=timezone.localdate() + timedelta(days=series.days_to_answer),
        **{name: storable(text) for name, text in words.items()},
    )


def _unsent_list(job: Job, consultant: str) -> LoggedRfi | None:
    lists = job.project.rfis.filter(kind="cleanup", consultant=consultant, status=Stage.DRAFT)
    # A line that came now would be missing from the email.
    lists = lists.exclude(transmittals__state__in=(*UNDER_WAY, Delivery.UNKNOWN))
    # Locked, so that nobody sends it while it grows.
    unsent = lists.select_for_update(no_key=True)
    return next((row for row in unsent if row.entries.filter(withdrawn_in=None).exists()), None)


def _join(row: LoggedRfi, job: Job, group: Sequence[Rfi]) -> None:
    row.references = storable(list_references(row.references, group))
    row.version += 1
    row.save(update_fields=["references", "version"])
    detail = {"rfi": row.pk, "note": f"{', '.join(rfi.issue_id for rfi in group)} of job {job.pk}"}
    JobEvent.objects.create(job_id=row.job_id, kind="rfi_extended", detail=detail)


def _renumbered(report: Report, numbered: dict[str, Rfi]) -> Report:
    rfis = [numbered[rfi.issue_id] if rfi.issued_in == report.version else rfi for rfi in report.rfis]
    amendments = [
        made.model_copy(update={"rfi_id": numbered[made.issue_id].rfi_id})
        if made.version == report.version and made.issue_id in numbered
        else made
        for made in report.amendments
    ]
    return recounted(report.model_copy(update={"rfis": tuple(rfis), "amendments": tuple(amendments)}))
