import weakref

import pytest

from review.jobs.runs import forget_ended_runs, run_of
from tests.review.factories import make_job, make_user

pytestmark = pytest.mark.django_db


def test_a_run_that_made_room_for_another_leaves_memory(monkeypatch):
    forget_ended_runs()
    monkeypatch.setattr("review.jobs.runs.KEPT_RUNS", 1)
    user = make_user()
    first, second = make_job(user), make_job(user)
    run_of(first).once("what points back at it", lambda: run_of(first))
    dropped, kept = weakref.ref(run_of(first)), weakref.ref(run_of(second))
    forget_ended_runs()
    assert (dropped(), kept()) == (None, run_of(second))
