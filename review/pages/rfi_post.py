"""Sending an RFI, what was sent, and the files of its answer."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from review.accounts.access import Right, require
from review.accounts.models import User
from review.downloads.responses import download_response, untrusted_file
from review.errors import Refused
from review.pages.once import once
from review.rfis.answers import remove_file
from review.rfis.directory import parties_of
from review.rfis.letter import body_of, reply_address, subject_of
from review.rfis.log import get_rfi
from review.rfis.models import PARAGRAPH, LoggedRfi
from review.rfis.post_models import Way
from review.rfis.sending import WAYS, send_rfi, stamp_of, stamped, stop_sending, why_not_mailed
from review.rfis.transmittals import sent_file


class SendForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    way = forms.ChoiceField(choices=[(way, way) for way in WAYS])
    cc = forms.CharField(
        label="Copy to", max_length=PARAGRAPH, required=False, help_text="Addresses, with commas between."
    )
    note = forms.CharField(
        max_length=PARAGRAPH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="It opens the email, and is not on the PDF.",
    )

    def clean_cc(self) -> list[str]:
        """Also as a mail program copies them: `Ann Lee <ann@example.com>; ...`."""
        bare = re.sub(r"(?:^|(?<=[;,]))[^<>@]*<([^<>]*)>", r" \1 ", self.cleaned_data["cc"])
        return re.findall(r"[^\s,;]+", bare)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@once
def send_page(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
    if request.method != "POST":
        last = rfi.last_transmittal
        again = {"cc": ", ".join(last.cc), "note": last.note} if last and last.error else {}
        return _page(request, rfi, user, SendForm(initial=again))
    if not (form := SendForm(request.POST)).is_valid():
        return _page(request, rfi, user, form, 400)
    try:
        kept = send_rfi(rfi=rfi, user=user, **form.cleaned_data)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return _page(request, get_rfi(user, rfi_pk), user, form, refusal.status)
    if kept.way == Way.EML:
        request.session[email_key(rfi)] = kept.pk
    elif kept.way == Way.MARKED:
        messages.success(request, f"{rfi.rfi_id} is marked sent.")
    return redirect("rfi", rfi.pk)


@login_required
@require_safe
def progress(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    """The RFI's page asks while an email is on its way."""
    waiting = get_rfi(request.user, rfi_pk).being_sent
    return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()


@login_required
@require_POST
@once
def stop(request: HttpRequest, rfi_pk: int) -> HttpResponse:
    rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
    try:
        stop_sending(rfi=rfi, user=user)
    except Refused as refusal:
        messages.info(request, str(refusal))
    return redirect("rfi", rfi.pk)


@login_required
@require_safe
def sent(request: HttpRequest, rfi_pk: int, transmittal_id: int, sent_file_kind: str) -> HttpResponseBase:
    rfi = get_rfi(request.user, rfi_pk)
    return download_response(request, sent_file(rfi, transmittal_id, sent_file_kind))


@login_required
@require_safe
def answer_file(request: HttpRequest, rfi_pk: int, file_id: int) -> HttpResponseBase:
    file = get_object_or_404(get_rfi(request.user, rfi_pk).answer_files, pk=file_id)
    return untrusted_file(file.blob, file.name)


@login_required
@require_POST
@once
def remove_answer_file(request: HttpRequest, rfi_pk: int, file_id: int) -> HttpResponse:
    rfi, user = get_rfi(request.user, rfi_pk), require(request.user, Right.WRITE_RFIS)
    # A second click finds it gone.
    if rfi.answer_files.filter(pk=file_id).exists():
        try:
            remove_file(rfi=rfi, user=user, file_id=file_id)
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect("rfi", rfi.pk)


def email_key(rfi: LoggedRfi) -> str:
    """In the session: the email file that the RFI's page is to hand over next."""
    return f"email_file_{rfi.pk}"


def _page(
    request: HttpRequest, rfi: LoggedRfi, user: User, form: SendForm, status: int = 200
) -> HttpResponse:
    context: dict[str, Any] = {"rfi": rfi, "form": form}
    try:
        going = stamped(rfi, stamp_of(rfi))
    except Refused as refusal:
        context["cannot"] = refusal
    else:
        context |= {
            "to": parties_of(going).to,
            "reply_to": reply_address(going, user),
            "subject": subject_of(going),
            "body": body_of(going),
            "why_not_mailed": why_not_mailed(going, user),
        }
    return render(request, "rfis/send.html", context, status=status)
