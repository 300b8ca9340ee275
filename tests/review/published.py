"""A published job, and what people do to it afterwards."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from moderation.flags.service import flag
from review.errors import Refused
from tests.review.factories import decide_on, gated_job, make_finding, make_user, run_worker


def published_job(count=2, **options):
    return run_worker(gated_job([make_finding(n) for n in range(1, count + 1)], mode="classic", **options))


def flag_on(job, user=None, number=1, notes=""):
    issue_id = f"AGENT-{number:04}"
    return flag(user=user or make_user(), job=job, issue_id=issue_id, reason="wrong_verdict", notes=notes)


def decide_late(job, user, number=1, decision="confirm", **fields):
    flag_on(job, number=number)
    return decide_on(job, user, number, decision, **fields)


def at_once(calls):
    """Each call's result, or the class of its refusal."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Refused as refusal:
            return type(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
