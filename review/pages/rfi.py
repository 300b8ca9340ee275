"""One RFI: its words to edit, its status, its history and its PDF."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from review.accounts.access import Right, require
from review.accounts.models import User
from review.downloads.responses import download_response
from review.errors import Invalid, Refused
from review.items.models import ReviewItem
from review.jobs.uploads import paths_of
from review.pages.evidence import EvidenceView, rfi_evidence
from review.pages.once import once
from review.pages.paging import page_of
from review.pages.rfi_forms import RfiForm, StatusForm
from review.pages.rfi_post import email_key
from review.rfis.answers import new_files, record_answer
from review.rfis.downloads import pdf_download
from review.rfis.editing import StaleRfi, history_for, next_statuses, save_page
from review.rfis.items import RfiItem
from review.rfis.log import get_rfi, joined_into
from review.rfis.models import LoggedRfi, Stage

#: An event's own name and date say as much.
UNSHOWN = ("status", "sent_on", "answered_on", "firm", "promised_at")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@once
def rfi_page(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    if request.method != "POST" and (joined := joined_into(request.user, rfi_pk)):
        messages.info(request, "That RFI was joined into this one.")
        return redirect("rfi", joined)
    rfi = get_rfi(request.user, rfi_pk)
    if request.method == "POST":
        return _submit(request, rfi)
    typed, email_file = (request.session.pop(key, None) for key in (_answer_key(rfi), email_key(rfi)))
    return _page(request, rfi, typed_answer=typed, email_file=email_file)


@login_required
@require_POST
@once
def change_status(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    return _submit(request, get_rfi(request.user, rfi_pk))


@login_required
@require_safe
def pdf(request: HttpRequest, rfi_pk: int) -> HttpResponseBase:
    return download_response(request, pdf_download(get_rfi(request.user, rfi_pk)))


def _submit(request: HttpRequest, rfi: LoggedRfi) -> HttpResponse:
    """The page is one form, so whichever button was pressed, all that was typed is saved or shown again."""
    user = require(request.user, Right.WRITE_RFIS)
    form, asked = RfiForm(request.POST), StatusForm(request.POST)
    answer = request.POST.get("answer", "")
    typed: dict[str, Any] = {"typed_answer": answer, "had_files": bool(request.FILES)} | (
        {"form": form} if form.edited else {}
    )
    if form.edited and not form.is_valid():
        return _page(request, rfi, 400, **typed)
    edits, reason = (form.changes, form.cleaned_data["reason"]) if form.edited else ({}, "")
    try:
        if not asked.is_valid():
            raise Invalid(" ".join(f"{name.capitalize()}: {why[0]}" for name, why in asked.errors.items()))
        saved = _save(request, rfi, user, edits=edits, reason=reason, **asked.cleaned_data)
    except StaleRfi as refusal:
        rfi.refresh_from_db()
        if edits:
            over = typed["form"] = form.over(rfi)
            typed["now"] = [(form[name].label, over.data[form.add_initial_prefix(name)]) for name in edits]
        return _page(request, rfi, 409, refusal=refusal, **typed)
    except Refused as refusal:
        return _page(request, rfi, refusal.status, refusal=refusal, **typed)
    if "send" in request.POST and answer.split() in ([], saved.answer.split()):
        return redirect("rfi-email", rfi.pk)
    if saved.revision > rfi.revision:
        messages.success(request, f"Saved as revision {saved.revision}. Send its PDF again.")
    elif edits or not asked.cleaned_data["status"]:
        messages.success(request, "Saved.")
    if asked.cleaned_data["status"]:
        messages.success(request, f"{saved.rfi_id} is marked {saved.status}.")
    elif answer.split() not in ([], saved.answer.split()):
        request.session[_answer_key(rfi)] = answer
        messages.warning(request, "The answer that you typed is not recorded yet.")
    return redirect("rfi", rfi.pk)


@transaction.atomic
def _save(request: HttpRequest, rfi: LoggedRfi, user: User, **fields: Any) -> LoggedRfi:
    paths = paths_of(request.FILES.getlist("answer_files"))
    new_files(rfi, paths)
    rfi = save_page(rfi=rfi, user=user, **fields)
    promised = "promises_change" in request.POST if "shows_promise" in request.POST else None
    return record_answer(rfi=rfi, user=user, version=rfi.version, promises_change=promised, paths=paths)


def _answer_key(rfi: LoggedRfi) -> str:
    return f"typed_answer_{rfi.pk}"


def with_evidence(items: Sequence[RfiItem]) -> list[tuple[RfiItem, EvidenceView]]:
    """Each finding's quotes, as the RFI goes out with them."""
    rows = ReviewItem.objects.filter(finding__in=[item.first.finding_id for item in items])
    keys = dict(rows.values_list("finding", "pk"))
    return [
        (item, rfi_evidence(item.first, keys[item.first.finding_id], item.reports.by_job[item.first.job_id]))
        for item in items
    ]


def _page(request: HttpRequest, rfi: LoggedRfi, status: int = 200, **shown: Any) -> HttpResponse:
    page = page_of(request, rfi.listed)
    context = {
        "rfi": rfi,
        "page": page,
        "list_url": reverse("rfi", args=[rfi.pk]),
        "before": page.start_index() - 1,
        "items_with_evidence": with_evidence(page),
        "form": RfiForm.of(rfi),
        "editable": rfi.status in (Stage.DRAFT, Stage.SENT) and not rfi.being_sent,
        "promised": "promises_change" in request.POST if "shows_promise" in request.POST else rfi.promised_at,
        "next_status": next_statuses(rfi)[0],
        "history": [
            (event, event.kind.removeprefix("rfi_").replace("_", " "), _changes(event.detail))
            for event in reversed(history_for(request.user, rfi))
        ],
    }
    return render(request, "rfis/rfi.html", context | shown, status=status)


def _changes(detail: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    return [
        ("Number" if name == "rfi_id" else name.replace("_", " ").capitalize(), change["from"], change["to"])
        for name, change in detail.get("changes", {}).items()
        if name not in UNSHOWN
    ]
