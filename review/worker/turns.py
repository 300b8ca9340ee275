"""Sharing the workers between jobs, so that a huge one does not starve a small one, or the sweep."""

import time

from django.db.models import Exists, OuterRef
from django.utils import timezone

from pipeline.run.waves.read import READ
from review.downloads.models import Download, DownloadState
from review.jobs.broker import PDF_QUEUE, served_queues
from review.jobs.models import Phase, Step, StepState
from review.jobs.steps import servable, wake_workers

#: Seconds that a worker stays with its job while another, or a download, has no worker at all.
SHORT_TURN = 2
#: How often in that time it looks for those, at most.
LOOKS = 4
#: Seconds that it stays otherwise, while it reads pages.
LONG_TURN = 20
#: How many times as long it stays after the reading, when whoever takes over has to decode the whole set.
AFTER_READING = 3


class Turn:
    """A worker's stay with one job, after which the job goes to the back of the queue."""

    def __init__(self, job_id: int) -> None:
        self._job_id = job_id
        self._began = time.monotonic()
        self._over = False
        #: Seconds into the turn at which it last looked for others that wait.
        self._looked = 0.0

    def ends_with(self, step: Step) -> bool:
        reading = (step.wave, step.phase) == (READ.name, Phase.WORK)
        spent, most = time.monotonic() - self._began, LONG_TURN * (1 if reading else AFTER_READING)
        self._over = self._over or spent >= most
        # Looking takes as long as many a step does.
        if not self._over and spent >= max(SHORT_TURN, self._looked + SHORT_TURN / LOOKS):
            self._looked, self._over = spent, self._another_waits()
        return self._over

    def hand_over(self) -> None:
        """Leave a message for whatever this worker does not go on with."""
        free = Step.objects.filter(job_id=self._job_id, state=StepState.PENDING)
        if self._over or (free.exists() and not servable().filter(job_id=self._job_id).exists()):
            wake_workers(self._job_id, at_most=1)
        # The message of a job that this worker once left may be void by now.
        elif page := servable().filter(wave=READ.name).exclude(job_id=self._job_id).first():
            wake_workers(page.job_id, at_most=1)

    def _another_waits(self) -> bool:
        if PDF_QUEUE in served_queues() and Download.objects.filter(state=DownloadState.WAITING).exists():
            return True
        # Only the sweep frees a dead worker's step, and the sweep needs a worker too.
        lapsed = Step.objects.filter(state=StepState.RUNNING, due_at__lte=timezone.now())
        if PDF_QUEUE in served_queues() and lapsed.exists():
            return True
        served = Step.objects.filter(job=OuterRef("job"), state=StepState.RUNNING)
        return servable().exclude(job_id=self._job_id).exclude(Exists(served)).exists()
