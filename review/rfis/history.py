"""An RFI's part of its job's audit trail."""

from django.db.models import QuerySet

from review.jobs.models import JobEvent
from review.rfis.models import LoggedRfi


def history_of(rfi: LoggedRfi) -> QuerySet[JobEvent]:
    return JobEvent.objects.filter(job=rfi.job_id, detail__rfi=rfi.pk).select_related("actor")
