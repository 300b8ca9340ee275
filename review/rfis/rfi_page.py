"""One RFI: its words to edit, its status, its history and its PDF."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from review.accounts.access import Right, require
from review.errors import Invalid, Refused
from review.gate.models import ReviewItem
from review.pages.exhibit import Exhibit, published_exhibit
from review.rfis.downloads import pdf_response
from review.rfis.editing import StaleRfi, edit_rfi, history_of, next_statuses, set_status
from review.rfis.forms import RfiForm, StatusForm
from review.rfis.models import LoggedRfi, Stage
from review.rfis.standing import Item, Standing, get_rfi, standing_of

#: One row of pictures keeps a long page quick to scan.
ONE_ROW = 3
#: An event's own name and date say as much.
UNSHOWN = ("status", "sent_on", "answered_on", "firm")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def rfi_page(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    rfi = get_rfi(request.user, rfi_pk)
    if request.method != "POST":
        return _page(request, rfi)
    user, form = require(request.user, Right.WRITE_RFIS), RfiForm(request.POST)
    if not form.is_valid():
        return _page(request, rfi, 400, form=form)
    given = {name: form.cleaned_data[name] for name in ("version", "reason")}
    try:
        saved = edit_rfi(rfi=rfi, user=user, **given, **form.changes)
    except StaleRfi as refusal:
        rfi.refresh_from_db()
        now = [(form[name].label, getattr(rfi, name)) for name in form.changes]
        return _page(request, rfi, 409, form=form.over(rfi), refusal=refusal, now=now)
    except Refused as refusal:
        return _page(request, rfi, 400 if isinstance(refusal, Invalid) else 409, form=form, refusal=refusal)
    revised = saved.revision > rfi.revision
    messages.success(
        request, f"Saved as revision {saved.revision}. Send its PDF again." if revised else "Saved."
    )
    return redirect("rfi", rfi.pk)


@login_required
@require_POST
def change_status(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    rfi = get_rfi(request.user, rfi_pk)
    user, form = require(request.user, Right.WRITE_RFIS), StatusForm(request.POST)
    try:
        if not form.is_valid():
            raise Invalid(" ".join(f"{name.capitalize()}: {found[0]}" for name, found in form.errors.items()))
        rfi = set_status(rfi=rfi, user=user, **form.cleaned_data)
    except Refused as refusal:
        rfi.refresh_from_db()
        status = 400 if isinstance(refusal, Invalid) else 409
        return _page(request, rfi, status, refusal=refusal, typed_answer=request.POST.get("answer"))
    messages.success(request, f"{rfi.rfi_id} is marked {rfi.status}.")
    return redirect("rfi", rfi.pk)


@login_required
@require_safe
def pdf(request: HttpRequest, rfi_pk: int) -> FileResponse:
    return pdf_response(standing_of(get_rfi(request.user, rfi_pk)))


def exhibits(standing: Standing) -> list[tuple[Item, Exhibit]]:
    """Each finding's quotes, as the RFI was drafted with them."""
    found = []
    for item in standing.items:
        entry = item.line.first
        item_id = ReviewItem.objects.filter(job=entry.job, finding=entry.finding_id).earliest("pk").pk
        found.append((item, published_exhibit(entry.job, item_id, entry.rfi, entry.version.number, ONE_ROW)))
    return found


def _page(request: HttpRequest, rfi: LoggedRfi, status: int = 200, **shown: Any) -> HttpResponse:
    standing = standing_of(rfi)
    context = {
        "rfi": rfi,
        "standing": standing,
        "exhibits": exhibits(standing),
        "form": RfiForm.of(rfi),
        "editable": rfi.status in (Stage.DRAFT, Stage.SENT),
        "next_status": next_statuses(rfi)[0],
        "history": [
            (event, event.kind.removeprefix("rfi_"), _changes(event.detail))
            for event in reversed(history_of(rfi))
        ],
    }
    return render(request, "rfis/rfi.html", context | shown, status=status)


def _changes(detail: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    return [
        (name.replace("_", " ").capitalize(), change["from"], change["to"])
        for name, change in detail.get("changes", {}).items()
        if name not in UNSHOWN
    ]
