"""A user of each role, and a row for each placeholder in a URL."""

from contextlib import contextmanager

from django.db import transaction

from moderation.flags.exchange import write_on
from moderation.queue.claims import claim
from pipeline.model.answer import Answer, Statement
from review.accounts.models import Role
from review.accounts.tokens import issue_token
from review.jobs.files import keep_bytes
from review.rfis.answers import record_answer
from review.rfis.downloads import pdf_download
from review.rfis.log import job_log
from review.rfis.sending import send_rfi
from tests.review.downloading import build_waiting
from tests.review.factories import decide_on, finalize, gated_job, make_clean, make_finding, make_user
from tests.review.pages.browsing import item_of, stored_input
from tests.review.published import flag_on
from tests.review.rfis.jobs import give_logo, picture


class Rows:
    position = 0
    level = x = y = 0
    place = page = fit_id = 1
    plan_key = "1-1-0-0-9-9"
    name = "conflicts.json"
    sent_file_kind = "pdf"
    rfi_file = "rfi-log.csv"

    def __init__(self):
        self.users = {role: make_user(role, role) for role in Role.values if role != Role.SUBMITTER}
        self.users |= {name: make_user(Role.SUBMITTER, name) for name in ("owner", "stranger")}
        issue_token(self.users["owner"])
        self.token_id = self.users["owner"].tokens.get().pk
        moderator = self.users["moderator"]
        options = {"user": self.users["owner"], "input": stored_input()}

        done = gated_job([make_finding(1), make_finding(5, severity="low")], **options)
        decide_on(done, moderator)
        self.done_id = finalize(done, moderator).pk
        self.rfi_pk = done.rfis.first().logged_id
        self.download_id = pdf_download(job_log(done)[0]).pk
        answered = job_log(done)[1]
        self.answered_pk = answered.pk
        self.transmittal_id = send_rfi(rfi=answered, user=moderator, version=1, way="marked").pk
        record_answer(rfi=answered, user=moderator, version=2, answer="See the sketch.")
        sketch = keep_bytes(done, b"A sketch")
        self.file_id = answered.answer_files.create(name="SK-1.txt", size=8, blob=sketch).pk
        build_waiting()
        raised = flag_on(done, self.users["owner"], 5, "The addendum changes this.").flags.get()
        self.flag_id, self.flagged_id = raised.pk, raised.item_id
        write_on(user=moderator, flag=raised, text="Which addendum?")

        findings = [make_finding(number, fingerprint=f"v1:open-{number}") for number in (1, 2, 3)]
        job = gated_job(findings, [make_clean()], **options)
        decide_on(job, moderator, 3, "reject", reason_code="duplicate")
        self.id = self.job_id = job.pk
        self.project_id = job.project_id
        give_logo(job.project, moderator, picture())
        said = Statement(text="It is as scheduled.", evidence=findings[0].evidence[:1])
        answer = Answer(question="How wide?", statements=[said], not_told="Its height.").model_dump_json()
        asked = job.questions.create(asked_by=moderator, text="How wide?", state="done", answer_json=answer)
        self.question_id = asked.pk
        self.item_id = self.queue_id = item_of(job).pk
        self.held_id = claim(user=moderator, item=item_of(job, 2)).pk


@contextmanager
def undone():
    """So that each request meets the same rows."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
