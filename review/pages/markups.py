"""The page that previews a marked-up set, and then takes it in. The form carries what was read, signed."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from pipeline.model.errors import InputError
from pipeline.model.phrases import counted
from review.accounts.access import Right, require
from review.accounts.models import User
from review.amend.markups.plan import Outcome, Plan
from review.amend.markups.reading import read_markups
from review.amend.markups.returned import Returned
from review.amend.markups.taking import preview_markups, take_markups
from review.errors import Invalid, Refused, WrongState
from review.jobs.access import get_job
from review.jobs.models import Job, JobStatus
from review.jobs.uploads import paths_of


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def markups_page(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    user = require(request.user, Right.DECIDE)
    context: dict[str, Any] = {"job": job}
    try:
        if request.method == "POST":
            returned = _returned(request, job, user)
            if "read" in request.POST:
                try:
                    previewed = request.POST.get("previewed", "")
                    plan = take_markups(job=job, user=user, returned=returned, previewed=previewed)
                except WrongState as refusal:
                    context["refusal"] = refusal
                else:
                    messages.success(request, _summary(job, plan))
                    return redirect("job-review" if job.in_review else "job-report", job.pk)
            context |= _preview(job, user, returned)
    except (Refused, InputError) as refusal:
        context["refusal"] = refusal
    status = getattr(context["refusal"], "status", 400) if "refusal" in context else 200
    return render(request, "markups/page.html", context, status=status)


def _returned(request: HttpRequest, job: Job, user: User) -> Returned:
    if "read" in request.POST:
        try:
            return Returned.model_validate(signing.loads(request.POST["read"], salt=_salt(job, user)))
        except signing.BadSignature:
            raise Invalid("This preview is not yours, or not of this job. Choose the file again.") from None
    if len(files := request.FILES.getlist("file")) != 1:
        raise Invalid("Choose one marked-up PDF.")
    return read_markups(job=job, user=user, path=paths_of(files)[0])


def _preview(job: Job, user: User, returned: Returned) -> dict[str, Any]:
    plan = preview_markups(job=job, user=user, returned=returned)
    return {
        "plan": plan,
        "read": signing.dumps(returned.model_dump(mode="json"), salt=_salt(job, user), compress=True),
        "left": [entry for entry in plan.entries if entry.outcome == Outcome.LEFT],
        "unchanged": [entry for entry in plan.entries if entry.outcome == Outcome.UNCHANGED],
    }


def _salt(job: Job, user: User) -> str:
    return f"markups:{job.pk}:{user.pk}"


def _summary(job: Job, plan: Plan) -> str:
    if not plan.changes:
        return f"{plan.file} has nothing new."
    counts = plan.counts
    done = {"confirmed": counts["confirm"], "rejected": counts["reject"], "added": counts["add"]}
    said = ", ".join(f"{counted(number, 'finding')} {verb}" for verb, number in done.items() if number)
    return f"From {plan.file}: {said}.{' The report has a new version.' * (job.status == JobStatus.DONE)}"
