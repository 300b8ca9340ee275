"""The lists of projects and jobs, one job's progress, and cancelling it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from pipeline.report.opening import opening_of
from pipeline.report.wording import report_state
from review.accounts.access import Right, can, require
from review.email.models import EmailState
from review.errors import WrongState
from review.items.listing import review_progress
from review.jobs.access import get_job, visible_jobs
from review.jobs.models import IN_REVIEW, Job
from review.jobs.progress import wave_progress
from review.jobs.spending import spending
from review.jobs.time_left import time_left
from review.lifecycle.cancel import cancel_job, cancellable, may_cancel
from review.pages.paging import ROWS_A_PAGE
from review.pages.so_far import listing
from review.projects.access import get_project, visible_projects
from review.reissue.summary import reissue_summary
from review.reports.current import current_report
from review.rfis.log import job_rfi_count


@login_required
@require_safe
def job_list(request: HttpRequest, project_id: int | None = None) -> HttpResponse:
    if project_id is None and can(request.user, Right.READ_STATS) and not can(request.user, Right.READ):
        # Every way of signing in ends here, and an engineer may read no jobs.
        return redirect("moderation-stats")
    user = require(request.user, Right.READ)
    jobs, project = visible_jobs(user), None
    if project_id is not None:
        project = get_project(user, project_id)
        jobs = jobs.filter(project=project)
    page = Paginator(jobs, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "jobs/list.html", {"page": page, "project": project})


@login_required
@require_safe
def project_list(request: HttpRequest) -> HttpResponse:
    projects = visible_projects(require(request.user, Right.READ)).annotate(
        job_count=Count("jobs"),
        in_review=Count("jobs", filter=Q(jobs__status__in=IN_REVIEW)),
        last_job_at=Max("jobs__created_at"),
    )
    page = Paginator(projects.order_by("name", "id"), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "jobs/projects.html", {"page": page})


@login_required
@require_safe
def job_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    report = current_report(job) if job.analysis else None
    context = {**_moving_parts(job), "report": report, "review": review_progress(job)}
    context |= {} if job.analysis else listing(job)
    context["rfi_count"] = job_rfi_count(job)
    context["state"] = report and report_state(report)
    context["opening"] = report and opening_of(report)
    context["may_cancel"] = cancellable(job) and may_cancel(request.user, job)
    return render(request, "jobs/job.html", {**context, "since": reissue_summary(job, report)})


@login_required
@require_safe
def progress(request: HttpRequest, job_id: int) -> HttpResponse:
    """What the job's page polls. A new status changes the whole page, so that reloads it."""
    job = get_job(request.user, job_id)
    if request.GET.get("status") != job.status:
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", _moving_parts(job))


@login_required
@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    try:
        cancel_job(job=get_job(request.user, job_id), user=require(request.user, Right.READ))
    except WrongState as refusal:
        messages.error(request, str(refusal))
    return redirect("job", job_id)


def _moving_parts(job: Job) -> dict[str, Any]:
    emails = list(job.emails.all())
    sending = any(email.state in (EmailState.PENDING, EmailState.SENDING) for email in emails)
    waves = wave_progress(job)
    return {
        "job": job,
        "waves": waves,
        "time_left": time_left(job, waves),
        "spending": spending(job),
        "emails": emails,
        "live": job.working or sending,
    }
