"""The buttons that join, split and renumber drafts."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from pipeline.model.phrases import counted, listed
from review.accounts.access import Right, require
from review.errors import Invalid, Refused
from review.pages.once import once
from review.pages.rfi_log import back_to_log, back_with_ticks, refused_series, ticked_rfis
from review.projects.access import get_project
from review.rfis.joining import join_rfis, split_rfi
from review.rfis.log import get_rfi
from review.rfis.renumbering import renumber_drafts, renumber_rfi


class _Asked(forms.Form):
    version = forms.IntegerField()
    rfi_id = forms.CharField(required=False)


@login_required
@require_POST
@once
def join(request: HttpRequest, project_id: int) -> HttpResponse:
    """The ticked drafts, or the proposed group that the button names as `key:version key:version`."""
    project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
    if refused := refused_series(request, project, user):
        return refused
    pairs = (pair.partition(":") for pair in request.POST.get("group", "").split())
    group = {int(key[:9]): int(at[:9]) for key, _, at in pairs if key.isdecimal() and at.isdecimal()}
    versions = group or {rfi.pk: version for rfi, version in ticked_rfis(request.POST, project).items()}
    asked = set(project.rfis.filter(pk__in=versions).values_list("discipline", flat=True))
    try:
        joined = join_rfis(project=project, user=user, versions=versions)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return back_with_ticks(request, project)
    messages.success(request, f"{len(versions)} drafts are joined as {joined.rfi_id}.")
    if others := sorted(asked - {joined.discipline, ""}):
        to = joined.discipline or "the default contact"
        messages.warning(request, f"All of it now goes to {to}, and none to {listed(others)}.")
    return back_with_ticks(request, project) if group else redirect("rfi", joined.pk)


@login_required
@require_POST
@once
def renumber_all(request: HttpRequest, project_id: int) -> HttpResponse:
    project, user = get_project(request.user, project_id), require(request.user, Right.WRITE_RFIS)
    if refused := refused_series(request, project, user):
        return refused
    try:
        rows = renumber_drafts(project=project, user=user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return back_with_ticks(request, project)
    span = " to ".join(dict.fromkeys(row.rfi_id for row in rows[:1] + rows[-1:]))
    messages.success(request, f"{counted(len(rows), 'draft')} renumbered{span and ': '}{span}.")
    return back_to_log(request, project)


@login_required
@require_POST
@once
def renumber(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
    try:
        asked = _asked(request)
        saved = renumber_rfi(rfi=rfi, user=user, **asked.cleaned_data)
        messages.success(request, f"Its number is {saved.rfi_id}.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("rfi", rfi.pk)


@login_required
@require_POST
@once
def split(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
    try:
        rows = split_rfi(rfi=rfi, user=user, version=_asked(request).cleaned_data["version"])
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("rfi", rfi.pk)
    messages.success(request, f"Split into {listed([row.rfi_id for row in rows])}.")
    return redirect("rfi-log", rfi.project_id)


def _asked(request: HttpRequest) -> _Asked:
    if not (form := _Asked(request.POST)).is_valid():
        raise Invalid("The form could not be read. Try again.")
    return form
