"""The scheduler's order, and not a time, is what keeps tiles ahead of jobs."""

import psutil

from tests.e2e.app import wait_for


def test_workers_and_their_helpers_give_way_to_the_web_server(app, sample_set):
    app.start(sample_set)

    def named(word, processes):
        return [each for each in processes if word in each.cmdline()]

    def family(word):
        roots = named(word, psutil.Process(app.process.pid).children())
        return [each for root in roots for each in (root, *root.children(recursive=True))]

    wait_for(lambda: named("pipeline.pdf.helper", family("worker")))
    assert min(each.nice() for each in family("worker")) > max(each.nice() for each in family("gunicorn"))
