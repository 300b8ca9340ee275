import os
import select
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pipeline.model.errors import HelperLost, PdfFailure
from pipeline.model.page import PageRef
from pipeline.pdf.pool import PdfPool, PoolClosed
from tests.plain_files import pdf_bytes, put

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def pool():
    with PdfPool(1) as pool:
        yield pool


def test_an_exception_is_a_failure_that_keeps_the_helper(pool):
    helper = pool.call("os:getpid")
    with pytest.raises(PdfFailure, match="ValueError: invalid literal"):
        pool.call("builtins:int", "x")
    assert pool.call("os:getpid") == helper != os.getpid()


def test_a_crash_costs_one_call(pool):
    with pytest.raises(HelperLost, match="crashed"):
        pool.call("tests.faults:crash")
    assert pool.call("builtins:abs", -2) == 2


def test_a_hang_costs_one_call_and_its_helper_is_gone(pool):
    helper = pool.call("os:getpid")
    with pytest.raises(HelperLost, match="did not finish"):
        pool.call("tests.faults:hang", deadline=0.3)
    with pytest.raises(ProcessLookupError):
        os.kill(helper, 0)
    assert pool.call("builtins:abs", -2) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_call_cannot_pass_the_memory_cap():
    with PdfPool(1, memory_cap=2**29) as pool, pytest.raises(HelperLost, match="out of memory"):
        pool.call("builtins:bytearray", 2**30)


def test_what_a_helper_prints_reaches_nobody(capfd):
    with PdfPool(1) as pool:
        assert pool.call("tests.faults:chatter") == "answer"
    assert capfd.readouterr() == ("", "")


def test_a_helper_that_reads_pages_stays_light(pool, tmp_path):
    pool.call("pipeline.read.pdf_page:read_page", put(tmp_path / "a", pdf_bytes("NOTES")), PageRef("a", 1))
    found = pool.call("tests.faults:surroundings")
    assert not found["collecting"]
    assert not found["modules"] & {"pydantic", "django", "celery"}
    assert found["environment"]["OPENBLAS_NUM_THREADS"] == "1"


def test_a_helper_that_is_started_ahead_loads_the_readers_unasked():
    with PdfPool(1) as pool:
        pool.start("pipeline.read.pdf_page")
        assert pool.call("builtins:eval", "'pipeline.read.page' in __import__('sys').modules")


def test_a_file_rewritten_in_place_is_opened_again(pool, tmp_path):
    for text in ("OLD", "MUCH NEWER"):
        assert pool.call("tests.faults:page_text", put(tmp_path / "a.pdf", pdf_bytes(text)), 1) == text


def test_each_thread_gets_its_own_answers():
    with PdfPool(2) as pool, ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda n: pool.call("builtins:abs", -n), range(200))) == list(range(200))
        assert len(set(threads.map(lambda _: pool.call("os:getpid"), range(50)))) <= 2


def test_a_helper_outlives_the_thread_that_started_it():
    with PdfPool(1) as pool:
        first = []
        thread = threading.Thread(target=lambda: first.append(pool.call("os:getpid")))
        thread.start()
        thread.join()
        assert [pool.call("os:getpid")] == first


def test_a_closed_pool_has_no_helpers_and_starts_none():
    with PdfPool(1) as pool:
        helper = pool.call("os:getpid")
    with pytest.raises(ProcessLookupError):
        os.kill(helper, 0)
    with pytest.raises(PoolClosed):
        pool.call("os:getpid")


def test_a_call_that_closing_cuts_off_is_not_taken_for_a_bad_page(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as threads, PdfPool(1) as pool:
        reading = threads.submit(pool.call, "pathlib:Path.read_bytes", pipe)
        # Opening it waits until the helper has.
        with pipe.open("wb"):
            pool.close()
    assert isinstance(reading.exception(), PoolClosed)
    assert not isinstance(reading.exception(), PdfFailure)


FORKING = """
import multiprocessing, os
from pipeline.pdf.pool import shared_pool
def child():
    assert shared_pool().call("os:getppid") == os.getpid()
helper = shared_pool().call("os:getpid")
process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
process.start()
process.join()
assert process.exitcode == 0
assert shared_pool().call("os:getpid") == helper
"""


def test_a_forked_worker_gets_helpers_of_its_own():
    assert subprocess.run([sys.executable, "-c", FORKING], cwd=ROOT).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a busy helper ends at its deadline")
def test_a_busy_helper_dies_with_its_parent(tmp_path):
    pid_file = tmp_path / "pid"
    os.mkfifo(pid_file)
    script = f"from pipeline.pdf.pool import PdfPool; PdfPool(1).call('tests.faults:hang', '{pid_file}')"
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as parent:
        helper = os.pidfd_open(int(pid_file.read_text()))
        parent.kill()
    ended, _, _ = select.select([helper], [], [], 30)
    os.close(helper)
    assert ended
