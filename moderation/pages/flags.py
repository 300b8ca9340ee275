"""Takes the report page's flag forms, shows a user what became of their flags, and takes messages on them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from moderation.flags.answers import answers_for
from moderation.flags.exchange import get_flag, write_on
from moderation.flags.service import flag
from review.accounts.access import Right, require
from review.errors import Refused, TooMany
from review.jobs.access import get_job


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def flags_page(request: HttpRequest, job_id: int) -> HttpResponse:
    user = require(request.user, Right.READ)
    job = get_job(user, job_id)
    context = {"job": job, "answers": answers_for(user, job), "next": request.path}
    if request.method != "POST":
        return render(request, "moderation/flags.html", context)
    sent = {name: request.POST.get(name, "") for name in ("issue_id", "reason", "notes")}
    try:
        flag(user=user, job=job, **sent)
    except Refused as refusal:
        refused = {"refusal": refusal, "sent": sent}
        page = render(request, "moderation/flags.html", context | refused, status=refusal.status)
        if isinstance(refusal, TooMany):
            page["Retry-After"] = refusal.retry_after
        return page
    if answers_for(user, job)[0].flag.declined:
        messages.warning(
            request, "Your flag was declined: moderators have confirmed this finding several times."
        )
        return redirect("job-flags", job.pk)
    messages.success(request, "Your flag is with the moderators. “Your flags” shows what becomes of it.")
    about = sent["issue_id"] or None
    return redirect(
        reverse("job-report", args=[job.pk], query={"at": about} if about else {}, fragment=about)
    )


@login_required
@require_POST
def write_message(request: HttpRequest, flag_id: int) -> HttpResponse:
    user = require(request.user, Right.READ)
    raised, typed = get_flag(user, flag_id), request.POST.get("text", "")
    job, back = raised.item.job, request.POST.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        own = raised.user_id == user.pk
        back = (
            reverse("job-flags", args=[job.pk]) if own else reverse("moderation-item", args=[raised.item_id])
        )
    try:
        # A browser counts a line break as one character, and sends two.
        message = write_on(user=user, flag=raised, text=typed.replace("\r\n", "\n"))
    except Refused as refusal:
        context = {"job": job, "flag": raised, "typed": typed, "refusal": refusal, "next": back}
        return render(request, "moderation/message_refused.html", context, status=refusal.status)
    messages.success(request, f"Your {'question' if message.is_question else 'reply'} is with {message.to}.")
    return redirect(back)
