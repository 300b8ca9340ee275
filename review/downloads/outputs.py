"""A report's files, as the pages and the API both give them."""

from collections.abc import Callable
from io import BytesIO

from django.http import HttpResponseBase

from pipeline.report.redaction import for_sending
from review.accounts.access import Caller, report_for
from review.downloads.building import ask_for
from review.downloads.models import Download
from review.downloads.responses import attachment
from review.jobs.models import Job
from review.reports.current import report_at

#: Answers for a file that a worker builds, under the name given.
Respond = Callable[[Download, str], HttpResponseBase]


def output_response(
    job: Job, user: Caller, name: str, version: int | None, respond: Respond
) -> HttpResponseBase:
    """One of OUTPUTS. Raises WrongState where there is no report yet, and Http404 for no such version."""
    filename = f"version-{version}-{name}" if version else name
    report = report_at(job, version)
    if name == "conflicts.json":
        # It is stored whole already, and what it holds depends on who asks.
        document = report_for(user, report).model_dump_json(indent=2) + "\n"
        return attachment(BytesIO(document.encode()), filename)
    return respond(ask_for(job, name, for_sending(report), filename), filename)
