"""The tools of one job, in a worker that holds another project's set too."""

import json

import pytest

from pipeline.sample import kit
from review.lifecycle.submit import submit_job
from review.questions.answering import work_on_question
from review.questions.asking import ask_question
from tests.drawn import save
from tests.review.factories import make_user, run_worker
from tests.scripted import calling

OURS, THEIRS = "2x6 FURRING", "LEAD LINED FURRING"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_no_tool_reaches_another_projects_set_or_a_file(scripted, settings, tmp_path):
    def checked(folder, words, *numbers):
        sheets = [kit.sheet(number, "DETAILS") for number in numbers]
        for sheet in sheets:
            sheet.text((500, 400), words)
        (tmp_path / folder).mkdir()
        return run_worker(submit_job(user=user, paths=[save(tmp_path / folder / "set.pdf", *sheets)]))

    def results(job, *calls):
        scripted.on("ask", lambda data: {"statements": []} if "results" in data else calling(*calls))
        work_on_question(ask_question(job=job, user=user, text="What furring is there?").pk)
        return scripted.requests[-1].results

    user = make_user()
    theirs, ours = checked("theirs", THEIRS, "A501", "A777"), checked("ours", OURS, "A501")
    assert theirs.project != ours.project
    settings.MODEL_SERVER, settings.MODEL_SETTINGS = scripted.server, scripted.settings()
    looks = ("search", {"words": "furring"}), ("read", {"sheet": "A501"}), ("sheets", {})
    assert THEIRS in json.dumps(results(theirs, *looks))

    scripted.requests.clear()
    assert OURS in json.dumps(results(ours, *looks))
    names = ("A777", "A501 #2", str(tmp_path / "theirs/set.pdf"), theirs.input.files[0].sha256)
    calls = [(tool, {"sheet": name}) for tool in ("read", "picture") for name in names]
    scripted.on("ask", lambda data: {"statements": []} if "results" in data else calling(*calls))
    work_on_question(ask_question(job=ours, user=user, text="What is on the other sheets?").pk)
    assert [next(iter(result)) for result in scripted.requests[-1].results] == ["error"] * len(calls)
    assert not any(THEIRS in json.dumps(request.body) for request in scripted.requests)
