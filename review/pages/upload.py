"""Starting a job, from a person's files or from the sample set."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from pipeline.errors import InputError
from pipeline.pdf.pool import shared_pool
from pipeline.sample.draw import draw_sample
from review.accounts.access import Right, require, visible_projects
from review.accounts.models import User
from review.errors import Invalid
from review.gate.policy import current_policy
from review.jobs.submit import NAME_LENGTH, saved_uploads, submit_job
from review.projects.facts import FactsForm, stated_in

SAMPLE_NAME = "Sample set"


class UploadForm(FactsForm):
    """The files are not a field, because intake judges them and names the one at fault."""

    name = forms.CharField(
        label="Name of the set",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Such as “Permit set”. If empty, it is named after the first file.",
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["project"] = forms.ModelChoiceField(
            visible_projects(user), required=False, empty_label="A new project"
        )
        self.fields["new_project"] = forms.CharField(
            label="New project’s name",
            max_length=NAME_LENGTH,
            required=False,
            help_text="If empty, it is named after the set.",
        )
        modes = [("agent", "Agent: every check, then a review before RFIs are drafted")]
        if not settings.AGENT_REQUIRE_REVIEW:
            modes = [("agent", "Agent: every check")]
            self.fields["flagged"] = forms.BooleanField(
                label="Hold for a review before RFIs are drafted", required=False
            )
        if current_policy().allow_classic:
            modes.append(("classic", "Classic: the short path, with RFIs at once and marked unreviewed"))
        self.fields["mode"] = forms.ChoiceField(choices=modes, initial="agent", widget=forms.RadioSelect)

    def facts(self) -> list[forms.BoundField]:
        return [self[name] for name in FactsForm.base_fields]

    def clean(self) -> None:
        if self.cleaned_data.get("project") and self.cleaned_data.get("new_project"):
            self.add_error("new_project", "Choose a project or name a new one, not both.")


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    user = require(request.user, Right.SUBMIT)
    if request.method != "POST":
        form = UploadForm(user, initial={"project": request.GET.get("project")})
        return render(request, "jobs/upload.html", {"form": form})
    form = UploadForm(user, request.POST)
    if form.is_valid():
        given = form.cleaned_data
        try:
            with saved_uploads(request.FILES.getlist("files")) as paths:
                job = submit_job(
                    user=user,
                    paths=paths,
                    project=given["project"] or given["new_project"],
                    name=given["name"],
                    mode=given["mode"],
                    flagged=given.get("flagged", False),
                    stated=stated_in(given),
                )
        except (InputError, Invalid) as error:
            form.add_error(None, str(error))
        else:
            return redirect("job", job.pk)
    return render(request, "jobs/upload.html", {"form": form}, status=400)


@login_required
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    user = require(request.user, Right.SUBMIT)
    with TemporaryDirectory() as folder:
        paths = draw_sample(Path(folder), shared_pool())
        job = submit_job(user=user, paths=paths, name=SAMPLE_NAME, sample=True)
    return redirect("job", job.pk)
