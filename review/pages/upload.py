"""Starting a job, from a person's files or from the sample set."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from pipeline.files.scratch import scratch_folder
from pipeline.model import limits
from pipeline.model.errors import InputError
from pipeline.pdf.pool import shared_pool
from pipeline.sample.draw import draw_sample
from review.accounts.access import Right, require
from review.accounts.models import User
from review.accounts.rates import keep_to_rate
from review.errors import Invalid, TooMany, WrongState
from review.gate.policy import current_policy
from review.jobs.expected import expected
from review.jobs.uploads import paths_of
from review.lifecycle.submit import NAME_LENGTH, count_pages, submit_job
from review.projects.access import visible_projects
from review.projects.facts import FactsForm, stated_in
from review.projects.namesakes import project_choices
from review.projects.naming import expect_free_name
from review.reissue.earlier import latest_job

SAMPLE_NAME = "Sample set"
REISSUES = [
    ("full", "A full reissue: they replace the whole set"),
    ("partial", "Only the revised sheets: the others are kept from the current set"),
]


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
        self.user = user
        project = forms.ModelChoiceField(visible_projects(user), required=False, empty_label="A new project")
        project.widget.choices = [("", project.empty_label), *project_choices(user)]
        self.fields["project"] = project
        self.fields["new_project"] = forms.CharField(
            label="New project’s name",
            max_length=NAME_LENGTH,
            required=False,
            help_text="It heads each RFI. If empty, it is named after the set.",
        )
        self.fields["reissue"] = forms.ChoiceField(
            label="If the project has a set already, these files are",
            choices=REISSUES,
            initial="full",
            required=False,
            widget=forms.RadioSelect,
            help_text="Either way, the findings are compared with those of the set before.",
        )
        self.fields["forbid_models"] = forms.BooleanField(
            label="Never send this project’s drawings to a model. Only an admin can undo this.",
            required=False,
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
        elif name := self.cleaned_data.get("new_project"):
            try:
                expect_free_name(user=self.user, name=name)
            except Invalid as refusal:
                self.add_error("new_project", str(refusal))


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    user = require(request.user, Right.SUBMIT)
    if request.method != "POST":
        form = UploadForm(user, initial={"project": request.GET.get("project")})
        return _page(request, form)
    form = UploadForm(user, request.POST)
    if refused := _too_often(request, user):
        return refused
    if "estimate" in request.POST:
        return _estimate(request, form)
    if form.is_valid():
        given = form.cleaned_data
        try:
            job = submit_job(
                user=user,
                paths=paths_of(request.FILES.getlist("files")),
                project=given["project"] or given["new_project"],
                name=given["name"],
                mode=given["mode"],
                flagged=given.get("flagged", False),
                forbid_models=given["forbid_models"],
                stated=stated_in(given),
                reissue=given["reissue"] or "full",
            )
        except (InputError, Invalid, WrongState) as error:
            form.add_error(None, str(error))
        else:
            return redirect("job", job.pk)
    return _page(request, form, status=400)


def _too_often(request: HttpRequest, user: User) -> HttpResponse | None:
    try:
        keep_to_rate(user.pk, limits.UPLOAD_RATE)
    except TooMany as refusal:
        page = render(request, "400.html", {"refusal": refusal}, status=429)
        page["Retry-After"] = refusal.retry_after
        return page
    return None


def _estimate(request: HttpRequest, form: UploadForm) -> HttpResponse:
    """Counts the pages, and keeps nothing."""
    context: dict[str, Any] = {}
    if form.is_valid():
        given = form.cleaned_data
        project = given["project"]
        # Revised sheets are judged, and budgeted, with the set that they are laid over.
        earlier = latest_job(project) if project and given["reissue"] == "partial" else None
        kept = sum(file.pages for file in earlier.input.files) if earlier else 0
        try:
            context["chosen"] = expected(kept + count_pages(paths_of(request.FILES.getlist("files"))))
        except (InputError, Invalid) as error:
            context["refusal"] = str(error)
        context["forbidden"] = given["forbid_models"] or (project and project.forbid_models)
        context["classic"] = given["mode"] == "classic"
    else:
        context["refusal"] = next(iter(form.errors.values()))[0]
    # With htmx the page stays, and so do the chosen files.
    if "HX-Request" in request.headers:
        return render(request, "jobs/estimate.html", context)
    return _page(request, form, **context)


def _page(request: HttpRequest, form: UploadForm, *, status: int = 200, **context: Any) -> HttpResponse:
    context |= {"form": form, "a_sheet": expected(1), "most_bytes": limits.UPLOAD, "most_files": limits.FILES}
    return render(request, "jobs/upload.html", context, status=status)


@login_required
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    user = require(request.user, Right.SUBMIT)
    if refused := _too_often(request, user):
        return refused
    with scratch_folder() as folder:
        paths = draw_sample(folder, shared_pool())
        job = submit_job(user=user, paths=paths, name=SAMPLE_NAME, sample=True)
    return redirect("job", job.pk)
