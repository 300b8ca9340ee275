"""Published jobs of one project."""

from io import BytesIO

from PIL import Image

from pipeline.files.scratch import scratch_folder
from review.reports.current import current_report
from review.rfis.logo import set_logo
from tests.review.factories import make_analysis, make_finding, make_job, open_job, run_worker
from tests.review.pages.browsing import stored_input


def slip(number, discipline="Architectural", **fields):
    return make_finding(number, severity="low", disciplines=(discipline,), **fields)


def finalizing(user, findings, **more):
    """`more` is of the report, such as `fixed_issues`."""
    job = make_job(user, mode="classic", input=stored_input())
    analysis = make_analysis(findings, mode="classic", input=job.input)
    return open_job(job, analysis.model_copy(update={"report": analysis.report.model_copy(update=more)}))


def published(user, findings, **more):
    return run_worker(finalizing(user, findings, **more))


def one_rfi(user, **fields):
    return published(user, [make_finding(**fields)]).rfis.get().logged


def numbers(job):
    return {int(rfi.issue_id[-4:]): rfi.rfi_id for rfi in current_report(job).rfis}


def picture(size=(90, 30), kind="PNG", mode="RGB"):
    file = BytesIO()
    Image.new(mode, size).save(file, kind)
    file.seek(0)
    file.name = "logo.png"
    return file


def give_logo(project, user, file):
    with scratch_folder() as folder:
        (folder / "logo").write_bytes(file.read())
        set_logo(project=project, user=user, upload=folder / "logo")
