"""Reading and counting the RFIs of a project or of a job, as the log has them now."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from pipeline.report.rfi_count import RfiCount
from review.accounts.access import Caller, Right, require
from review.jobs.models import Job
from review.projects.access import visible_projects
from review.projects.models import Project
from review.reports.models import StoredRfi
from review.rfis.items import items_of
from review.rfis.models import LoggedRfi


def get_rfi(user: Caller, pk: int) -> LoggedRfi:
    """Raises PermissionDenied for a role that reads no jobs, and Http404 for someone else's RFI."""
    rows = LoggedRfi.objects.prefetch_related("entries__job", "entries__version")
    return get_object_or_404(rows, project__in=visible_projects(require(user, Right.READ)), pk=pk)


def joined_into(user: Caller, pk: int) -> int | None:
    """The key of the RFI that this one was joined into, if it was."""
    rows = LoggedRfi.with_joined.filter(project__in=visible_projects(require(user, Right.READ)), pk=pk)
    return rows.values_list("joined_into", flat=True).first()


def project_log(project: Project, *, brief: bool = False) -> list[LoggedRfi]:
    """`brief` is for a page, which shows few of them. It leaves out what only a file or a route lists."""
    return _with_items(project.rfis.all(), brief)


def job_log(job: Job, *, brief: bool = False) -> list[LoggedRfi]:
    return _with_items(_of_job(job), brief)


def rfis_of_trade(log: list[LoggedRfi], trade: str) -> list[LoggedRfi]:
    """All of them, without a trade."""
    return [rfi for rfi in log if not trade or trade in rfi.trades]


def project_rfi_count(project: Project) -> RfiCount:
    return _count(project.rfis.all(), None)


def job_rfi_count(job: Job) -> RfiCount:
    return _count(_of_job(job), job)


def count_of(log: Iterable[LoggedRfi], job: Job | None = None) -> RfiCount:
    def kind(rfi: LoggedRfi) -> str:
        if not rfi.asked:
            return "withdrawn"
        own = job is None or any(item.first.job_id == job.pk for item in rfi.asked)
        return "drafted" if own else "earlier"

    return RfiCount.of(map(kind, log))


def _of_job(job: Job) -> QuerySet[LoggedRfi]:
    """Those that it drafted, and those of other jobs that cover one of its findings."""
    return job.project.rfis.filter(pk__in=job.rfis.values("logged"))


def _with_items(rows: QuerySet[LoggedRfi], brief: bool) -> list[LoggedRfi]:
    """The items are made together, so that they share the project's reports."""
    rfis = list(rows.prefetch_related("transmittals__by", *(() if brief else ("job", "answer_files"))))
    entries = StoredRfi.objects.filter(logged__in=[rfi.pk for rfi in rfis]).prefetch_related("job", "version")
    items = defaultdict(list)
    for item in items_of(entries):
        items[item.first.logged_id].append(item)
    for rfi in rfis:
        rfi.items = items[rfi.pk]
    return rfis


def _count(rfis: QuerySet[LoggedRfi], job: Job | None) -> RfiCount:
    entries = Prefetch("entries", StoredRfi.objects.defer("document", "fingerprints"))
    return count_of(rfis.only("project").prefetch_related(entries), job)
