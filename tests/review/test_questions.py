from datetime import timedelta
from html import unescape

import pytest
from celery import current_app
from django.utils import timezone
from rest_framework.test import APIClient

from pipeline.llm.ledger import Call
from pipeline.llm.question import ModelFailure
from pipeline.model import limits
from pipeline.model.answer import Answer, Statement, Withheld
from pipeline.sample import kit
from review.accounts.tokens import issue_token
from review.jobs.broker import ANSWER_QUESTION
from review.jobs.ledger import JobLedger, QuestionLedger, calls_of
from review.jobs.models import Job
from review.lifecycle.deleting import delete_project
from review.lifecycle.submit import submit_job
from review.questions.answering import sweep_questions, work_on_question
from review.questions.asking import FORBIDDEN, NO_MODEL, ask_question
from review.questions.models import JobQuestion
from tests.agents.test_answering import saying
from tests.drawn import save
from tests.review.factories import gated_job, make_finding, make_user, run_worker
from tests.review.pages.browsing import stored_input
from tests.scripted import calling

ASKED = {"question": "What size is the furring?"}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def job(db):
    return gated_job([make_finding()], input=stored_input())


@pytest.fixture
def question(job, served):
    return ask_question(job=job, user=make_user(), text=ASKED["question"])


@pytest.fixture
def api(db):
    return APIClient(headers={"Authorization": f"Token {issue_token(make_user())}"})


def lease_lapses():
    JobQuestion.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))
    sweep_questions()


def answer_of(question):
    return JobQuestion.objects.get(pk=question.pk).answer


def killed(*_):
    raise SystemExit


def test_a_question_sent_twice_goes_once_to_the_model_queue(
    job, served, api, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(current_app, "send_task", lambda task, queue, **_: sent.append((task, queue)))
    with django_capture_on_commit_callbacks(execute=True):
        first, second = (api.post(f"/api/v1/jobs/{job.pk}/questions", ASKED, format="json") for _ in "12")
    assert (first.status_code, first.json()["answer"], first.json()) == (202, None, second.json())
    assert (sent, served.requests) == ([(ANSWER_QUESTION, "model")], [])


def test_each_refusal_says_why(job, served, api, settings, monkeypatch):
    def refusal(body=ASKED):
        response = api.post(f"/api/v1/jobs/{job.pk}/questions", body, format="json")
        return response.status_code, response.json()["detail"]

    assert refusal({"question": "??"}) == (400, "Type a question.")
    monkeypatch.setattr(limits.QUESTION_RATE, "most", 0)
    assert refusal()[0] == 429
    Job.objects.update(status="running")
    assert refusal()[0] == 409
    settings.MODEL_SERVER = None
    assert refusal() == (409, NO_MODEL)
    job.project.forbid_models = True
    job.project.save()
    assert (refusal(), job.questions.count()) == ((409, FORBIDDEN), 0)


def test_a_project_that_forbids_models_while_a_question_waits_sends_nothing(job, question, served):
    job.project.forbid_models = True
    job.project.save()
    work_on_question(question.pk)
    assert (answer_of(question).failure, served.requests) == (FORBIDDEN, [])


def test_a_question_waits_while_the_checks_run_again(question):
    Job.objects.update(status="running")
    work_on_question(question.pk)
    question.refresh_from_db()
    assert (question.state, question.attempt) == ("waiting", 0)


def test_a_question_that_kills_every_worker_is_given_up(question, monkeypatch):
    monkeypatch.setattr("review.questions.answering._answer", killed)
    for _ in range(3):
        assert answer_of(question) is None
        with pytest.raises(SystemExit):
            work_on_question(question.pk)
        lease_lapses()
    assert "the worker stopped" in answer_of(question).failure


def test_a_worker_that_lost_its_lease_writes_nothing(question, monkeypatch):
    monkeypatch.setattr("review.questions.answering._answer", lambda *_: lease_lapses() or Answer(**ASKED))
    work_on_question(question.pk)
    assert answer_of(question) is None


def test_questions_and_the_check_have_a_budget_each(job, served):
    models = served.settings(budget_usd=1)
    check, asking = JobLedger(job.pk, models), QuestionLedger(job.pk, models)
    check.record(Call(stage="verify", scope="", model="m", charge=1))
    check.stop("no_credit")
    with asking.reserve("ask", 0.5):
        asking.record(Call(stage="ask", scope="", model="m", charge=0.75))
    with pytest.raises(ModelFailure) as refused, QuestionLedger(job.pk, models).reserve("ask", 0.5):
        pass
    assert (refused.value.cause, [call.stage for call in calls_of(job.pk)]) == ("budget", ["verify"])


def test_the_page_links_each_quote_and_keeps_all_words_as_text(job, question, client):
    quote = make_finding().evidence[0].model_copy(update={"source_text": MARKUP, "role": MARKUP})
    answer = Answer(
        question=MARKUP,
        statements=[Statement(text=MARKUP, evidence=[quote.model_copy(update={"read_by": "ocr"})])],
        not_told=MARKUP,
        withheld=[Withheld(text=MARKUP, reason=MARKUP)],
        looked_at=[{"what": MARKUP}],
    )
    client.force_login(question.asked_by)
    assert client.get(f"/jobs/{job.pk}/ask/{question.pk}").status_code == 204
    job.questions.update(text=MARKUP, state="done", answer_json=answer.model_dump_json())
    page = client.get(f"/jobs/{job.pk}/ask").text
    assert (MARKUP in page, unescape(page).count(MARKUP), "Read by OCR" in page) == (False, 8, True)
    assert f'href="/jobs/{job.pk}/sheets/1/1?box=72.0,72.0,144.0,84.0"' in page


def test_a_question_is_reached_only_through_its_job_and_goes_with_its_project(job, question, api):
    other = gated_job([make_finding()])
    assert api.get(f"/api/v1/jobs/{other.pk}/questions/{question.pk}").status_code == 404
    graded = {"severity": "low", "category": "detail_gap"}
    unanswered = api.post(f"/api/v1/jobs/{job.pk}/questions/{question.pk}/finding", graded, format="json")
    assert unanswered.status_code == 409
    delete_project(project=job.project, user=make_user("admin"))
    work_on_question(question.pk)
    assert not JobQuestion.objects.exists()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_published_job_is_asked_across_a_killed_worker_and_the_answer_becomes_a_finding(
    scripted, settings, api, client, tmp_path, monkeypatch
):
    sheet = kit.sheet("A501", "DETAILS")
    sheet.text((500, 400), "2x6 FURRING")
    user, paths = make_user(), [save(tmp_path / "set.pdf", sheet)]
    job = run_worker(submit_job(user=user, paths=paths, mode="classic"))
    assert job.status == "done"
    settings.MODEL_SERVER, settings.MODEL_SETTINGS = scripted.server, scripted.settings()
    said = saying("The furring is 2x6.", "2x6 FURRING")
    scripted.on(
        "ask", lambda data: said(data) if "results" in data else calling(("overlay", {"sheet": "A501"}))
    )
    question = ask_question(job=job, user=user, text=ASKED["question"])
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("pipeline.agents.investigation.use_tool", killed)
        work_on_question(question.pk)
    lease_lapses()
    work_on_question(question.pk)
    route = f"/api/v1/jobs/{job.pk}/questions"
    (listed,) = api.get(route).json()["results"]
    assert (listed["answer"]["outcome"], len(scripted.requests)) == ("answered", 2)

    client.force_login(user)
    draft = client.get(f"/jobs/{job.pk}/findings/new?answer={question.pk}").context
    assert [quote.source_text for _, quote in draft["drafted"]] == ["2x6 FURRING"]
    assert draft["form"]["title"].value() == "The furring is 2x6."
    graded = {"severity": "low", "category": "detail_gap"}
    added = api.post(f"{route}/{question.pk}/finding", graded, format="json").json()["payload"]
    assert (added["title"], added["evidence"][0]["source_text"]) == ("The furring is 2x6.", "2x6 FURRING")
