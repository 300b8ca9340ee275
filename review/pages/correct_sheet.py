"""Takes the form that corrects a sheet, and shows it again where it is refused."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from review.accounts.access import Right, require
from review.amend.sheets import fix_sheet
from review.errors import Invalid, WrongState
from review.jobs.access import get_job
from review.sheets.pages import job_sheets, sheet_at


@login_required
@require_POST
def fix(request: HttpRequest, job_id: int, place: int, page: int) -> HttpResponse:
    job = get_job(request.user, job_id)
    user = require(request.user, Right.DECIDE)
    sheet = sheet_at(job_sheets(job), place, page)
    asked = {} if "take_back" in request.POST else request.POST.dict()
    try:
        fix_sheet(
            job=job,
            user=user,
            place=place,
            page=page,
            number=asked.get("number", ""),
            title=asked.get("title", ""),
            superseded="superseded" in asked,
            not_void="not_void" in asked,
        )
    except (Invalid, WrongState) as refusal:
        context = {"job": job, "sheet": sheet, "entry": sheet.entry, "place": place, "page": page}
        context |= {"refusal": refusal, "sent": asked}
        return render(request, "amend/refused.html", context, status=refusal.status)
    return redirect("job", job.pk)
