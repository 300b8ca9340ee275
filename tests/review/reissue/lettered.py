"""A project whose second issue is an addendum."""

from django.urls import reverse

from review.rfis.models import LoggedRfi
from tests.drawn_letters import addendum
from tests.review.reissue.issuing import Issuer, faulty


def letter():
    return addendum(
        "1. Sheet A101: door 101A is 3'-0\" wide.",
        "2. Sheet A102 is reissued with <b>new</b> paint.",
        "3. The bid date is unchanged.",
    )


def job_with_addendum(issuer):
    """The second job, and the first one's RFI that the letter answers."""
    first = issuer.check(issuer.paths(set=[faulty("A101"), faulty("A102")]), mode="classic")
    job = issuer.partial(addendum=[letter(), faulty("A102", at=(300, 300))])
    return job, LoggedRfi.objects.get(project=first.project, subject__contains="101A")


def addendum_pages(folder):
    job, rfi = job_with_addendum(Issuer(folder))
    pages = [("job-changes",), ("job-report",), ("job-sheet", 1, 1), ("job-sheet", 2, 1)]
    return [*(reverse(name, args=[job.pk, *more]) for name, *more in pages), reverse("rfi", args=[rfi.pk])]
