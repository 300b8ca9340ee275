"""A job's RFIs, and the project's log of them all."""

from collections import Counter
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from pipeline.model.phrases import counted
from pipeline.report.wording import report_state
from review.accounts.access import Right, require
from review.accounts.models import User
from review.downloads.responses import download_response
from review.errors import Refused
from review.jobs.access import get_job
from review.pages.once import once
from review.pages.paging import page_of
from review.pages.report import no_report
from review.pages.rfi import with_evidence
from review.pages.rfi_forms import SeriesForm
from review.pages.trades import trade_asked, trade_filter
from review.projects.access import get_project
from review.projects.models import Project
from review.reports.current import current_report
from review.rfis.downloads import file_response
from review.rfis.editing import send_rfis
from review.rfis.joining import proposed_groups
from review.rfis.log import count_of, job_log, project_log, rfis_of_trade
from review.rfis.models import LoggedRfi
from review.rfis.series import series_of
from review.rfis.standing import SHOWN, rfis_shown

#: Of one RFI, on the page of a job's RFIs. Its own page has them all.
MOST_ITEMS = 10


@login_required
@require_safe
def job_rfis(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    if not job.analysis:
        return no_report(request, job)
    report, log, trade = current_report(job), job_log(job, brief=True), trade_asked(request)
    page = page_of(request, rfis_of_trade(log, trade), anchors=lambda rfi: (rfi.rfi_id, *rfi.other_ids))
    context = {
        **trade_filter(trade, _by_trade(log)),
        "job": job,
        "report": report,
        "state": report_state(report),
        "held_back": report.held_back(),
        "series": series_of(job.project),
        "rfi_count": count_of(log, job),
        "page": page,
        "rfis": [(rfi, with_evidence(rfi.listed[:MOST_ITEMS])) for rfi in page],
    }
    return render(request, "rfis/job.html", context)


@login_required
@require_safe
def job_file(request: HttpRequest, job_id: int, rfi_file: str) -> HttpResponseBase:
    job = get_job(request.user, job_id)
    log = rfis_of_trade(job_log(job), trade_asked(request))
    return file_response(job.project, log, rfi_file, partial(download_response, request))


@login_required
@require_safe
def log_page(request: HttpRequest, project_id: int) -> HttpResponse:
    return _log(request, get_project(request.user, project_id))


@login_required
@require_safe
def log_file(request: HttpRequest, project_id: int, rfi_file: str) -> HttpResponseBase:
    project = get_project(request.user, project_id)
    log = rfis_shown(rfis_of_trade(project_log(project), trade_asked(request)), _show_asked(request))
    return file_response(project, log, rfi_file, partial(download_response, request))


@login_required
@require_POST
@once
def save_series(request: HttpRequest, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    user, form = require(request.user, Right.WRITE_RFIS), SeriesForm(request.POST)
    if form.saved(project, user):
        messages.success(request, "Saved.")
        return back_with_ticks(request, project)
    return _log(request, project, form)


@login_required
@require_POST
@once
def send(request: HttpRequest, project_id: int) -> HttpResponse:
    """The firm that is typed above the log is saved first, since sending fixes it on each PDF."""
    project = get_project(request.user, project_id)
    user = require(request.user, Right.WRITE_RFIS)
    if refused := refused_series(request, project, user):
        return refused
    versions = ticked_rfis(request.POST, project)
    try:
        send_rfis(versions=versions, user=user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return back_with_ticks(request, project)
    messages.info(request, f"{counted(len(versions), 'RFI')} marked as sent.")
    return back_to_log(request, project)


def refused_series(request: HttpRequest, project: Project, user: User) -> HttpResponse | None:
    """Saves what is typed above the log, or gives the page that says why not."""
    if (form := SeriesForm(request.POST)).edited:
        if not form.saved(project, user):
            return _log(request, project, form)
        messages.success(request, "Saved.")
    return None


def ticked_rfis(fields: QueryDict, project: Project) -> dict[LoggedRfi, int]:
    """Each ticked box is named for an RFI, and holds the version that was on the page."""
    ticked = {rfi: fields.get(f"rfi-{rfi.pk}", "") for rfi in project.rfis.all()} if fields else {}
    return {rfi: int(version[:9]) for rfi, version in ticked.items() if version.isdecimal()}


def back_with_ticks(request: HttpRequest, project: Project) -> HttpResponse:
    request.session[_ticks_key(project)] = [rfi.pk for rfi in ticked_rfis(request.POST, project)]
    return back_to_log(request, project)


def back_to_log(request: HttpRequest, project: Project) -> HttpResponse:
    """To the page and the filters that the form was on."""
    return redirect(reverse("rfi-log", args=[project.pk], query=request.GET))


def _show_asked(request: HttpRequest) -> str:
    if (show := request.GET.get("show", "")) and show not in SHOWN:
        raise Http404
    return show


def _by_trade(log: list[LoggedRfi]) -> Counter[str]:
    return Counter(trade for rfi in log for trade in rfi.trades)


def _ticks_key(project: Project) -> str:
    return f"ticked_rfis_{project.pk}"


def _log(request: HttpRequest, project: Project, refused: SeriesForm | None = None) -> HttpResponse:
    series, whole, trade = series_of(project), project_log(project, brief=True), trade_asked(request)
    of_trade, show = rfis_of_trade(whole, trade), _show_asked(request)
    log = rfis_shown(of_trade, show)
    # Drafts are joined by their ticks, which count on one page.
    unpaged = log and request.GET.get("page") == "all"
    page = Paginator(log, len(log)).page(1) if unpaged else page_of(request, log)
    on_page = set(page)
    shown = [(name, label, len(rfis_shown(of_trade, name))) for name, (label, _) in SHOWN.items()]
    context = {
        **trade_filter(trade, _by_trade(whole)),
        "show": show,
        "shown": shown,
        # A refused form is shown at the address that it was posted to.
        "list_url": reverse("rfi-log", args=[project.pk]),
        "query": f"?{request.GET.urlencode()}" if request.GET else "",
        "project": project,
        "series": series,
        "page": page,
        "rfi_count": count_of(whole),
        "ticked": request.session.pop(
            _ticks_key(project), [rfi.pk for rfi in ticked_rfis(request.POST, project)]
        ),
        "drafts": any(rfi.status == "draft" and rfi.asked for rfi in page),
        "form": refused or SeriesForm.of(series),
        "groups": [group for group in proposed_groups(log) if group.members[0] in on_page],
    }
    return render(request, "rfis/log.html", context, status=400 if refused else 200)
