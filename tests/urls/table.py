"""Every URL of the project, and what each caller gets from it. A new URL needs a line here."""

import re
from dataclasses import dataclass, field
from typing import Any

#: `owner` is the submitter whose job the URLs name, and `stranger` is another submitter.
CALLERS = ("nobody", "owner", "stranger", "moderator", "senior_moderator", "engineer", "admin")
SIGN_IN = "sign in"
PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")

# Who is let in. Others get 403, but for nobody, who is asked to sign in.
ADMINS = {"admin"}
SENIORS = ADMINS | {"senior_moderator"}
MODERATORS = SENIORS | {"moderator"}
JOB_READERS = MODERATORS | {"owner"}
SUBMITTERS = JOB_READERS | {"stranger"}
ENGINEERS = ADMINS | {"engineer"}
STATS_READERS = MODERATORS | ENGINEERS
USERS = SUBMITTERS | ENGINEERS
ANYONE = USERS | {"nobody"}


@dataclass
class Visit:
    """`<name>` in the route, and a value "<name>" in the body, stand for that attribute of `Rows`."""

    method: str
    route: str
    admitted: set[str]
    status: int = 200
    body: dict[str, Any] | None = None
    #: The row to use for a placeholder, where it is not the one of the same name.
    using: dict[str, str] = field(default_factory=dict)
    #: The callers whose answer does not follow from `admitted`.
    but: dict[str, int | str] = field(default_factory=dict)

    def values(self, rows):
        return {name: getattr(rows, self.using.get(name, name)) for name in PLACEHOLDER.findall(self.route)}

    def url(self, rows):
        return "/" + PLACEHOLDER.sub(lambda name: str(self.values(rows)[name[1]]), self.route)

    def body_for(self, rows):
        def fill(value):
            return getattr(rows, name[1]) if (name := PLACEHOLDER.fullmatch(str(value))) else value

        return self.body and {key: fill(value) for key, value in self.body.items()}

    def due(self, caller):
        if caller in self.but:
            return self.but[caller]
        if caller in self.admitted:
            return self.status
        if caller == "nobody":
            return 401 if self.route.startswith("api/") else SIGN_IN
        return 403


HIDDEN = {"stranger": 404}
PUBLISHED = {"id": "done_id", "job_id": "done_id"}
HELD = {"queue_id": "held_id"}
ENTRY = "api/v1/moderation/queue/<int:queue_id>"
CONFIRM = {"review_item_id": "finding:AGENT-0001", "decision": "confirm"}
FLAG = {"job_id": "<done_id>", "issue_id": "AGENT-0001", "reason": "wrong_verdict"}
MESSAGES = "flags/<int:flag_id>/messages"
CORRECTION = "sheets/<int:place>/<int:page>/correction"
OWN_FINDING = {
    "title": "Duct",
    "description": "It meets a beam.",
    "severity": "high",
    "category": "spatial_clash",
    "boxes": [{"place": 1, "page": 1, "box": [10, 10, 90, 40]}],
}
QUESTION = "api/v1/jobs/<int:id>/questions/<int:question_id>"
ASKED = {"question": "How wide is the door?"}
GRADED = {"severity": "high", "category": "spatial_clash"}
PROJECT = "projects/<int:project_id>"
RFI = "rfis/<int:rfi_pk>"
SENT_FILE = f"{RFI}/sent/<int:transmittal_id>/<str:sent_file_kind>"
ANSWER_FILE = f"{RFI}/answer/<int:file_id>"
ANSWERED = {"rfi_pk": "answered_pk"}
SENT = {"version": 1, "status": "sent"}

API = [
    Visit("GET", "api/v1/schema", USERS),
    Visit("GET", "api/v1/jobs", SUBMITTERS),
    Visit("POST", "api/v1/jobs", SUBMITTERS, 400),
    Visit("GET", "api/v1/jobs/<int:id>", JOB_READERS, but=HIDDEN),
    Visit("POST", "api/v1/jobs/<int:id>/cancel", JOB_READERS, but=HIDDEN),
    Visit("DELETE", f"api/v1/{PROJECT}", ADMINS, 204, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/review", JOB_READERS, but=HIDDEN),
    Visit(
        "POST", "api/v1/jobs/<int:id>/review-decisions", MODERATORS, 200, {"decisions": [CONFIRM]}, but=HIDDEN
    ),
    Visit("GET", "api/v1/jobs/<int:id>/finalize-review", JOB_READERS, but=HIDDEN),
    Visit("POST", "api/v1/jobs/<int:id>/finalize-review", MODERATORS, 409, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/report", JOB_READERS, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/files", JOB_READERS, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/files/<str:name>", JOB_READERS, but=HIDDEN),
    Visit("POST", "api/v1/jobs/<int:id>/markups", MODERATORS, 400, but=HIDDEN),
    Visit("POST", "api/v1/jobs/<int:id>/findings", MODERATORS, 201, OWN_FINDING, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/sheets", JOB_READERS, but=HIDDEN),
    Visit("PUT", f"api/v1/jobs/<int:id>/{CORRECTION}", MODERATORS, 202, {"number": "A102"}, but=HIDDEN),
    Visit("DELETE", f"api/v1/jobs/<int:id>/{CORRECTION}", MODERATORS, 400, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/questions", JOB_READERS, but=HIDDEN),
    # No model is configured here. tests/review/test_questions.py has one.
    Visit("POST", "api/v1/jobs/<int:id>/questions", JOB_READERS, 409, ASKED, but=HIDDEN),
    Visit("GET", QUESTION, JOB_READERS, but=HIDDEN),
    Visit("POST", f"{QUESTION}/finding", MODERATORS, 201, GRADED, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/rfis", JOB_READERS, using=PUBLISHED, but=HIDDEN),
    Visit("GET", f"api/v1/{PROJECT}/rfis", JOB_READERS, but=HIDDEN),
    Visit("GET", f"api/v1/{PROJECT}/rfis/<str:rfi_file>", JOB_READERS, but=HIDDEN),
    Visit("GET", f"api/v1/{PROJECT}/directory", JOB_READERS, but=HIDDEN),
    Visit("PATCH", f"api/v1/{PROJECT}/directory", MODERATORS, 200, {"number": "17-042"}, but=HIDDEN),
    Visit("GET", f"api/v1/{PROJECT}/logo", JOB_READERS, but=HIDDEN),
    Visit("POST", f"api/v1/{PROJECT}/logo", MODERATORS, 400, but=HIDDEN),
    Visit("DELETE", f"api/v1/{PROJECT}/logo", MODERATORS, 204, but=HIDDEN),
    Visit("GET", f"api/v1/{PROJECT}/rfi-series", JOB_READERS, but=HIDDEN),
    Visit("PATCH", f"api/v1/{PROJECT}/rfi-series", MODERATORS, 200, {"firm": "A firm"}, but=HIDDEN),
    Visit("GET", f"api/v1/{RFI}", JOB_READERS, but=HIDDEN),
    Visit("PATCH", f"api/v1/{RFI}", MODERATORS, 200, {"version": 1, "subject": "Doors"}, but=HIDDEN),
    Visit("POST", f"api/v1/{RFI}/status", MODERATORS, 200, SENT, but=HIDDEN),
    Visit("POST", f"api/v1/{RFI}/send", MODERATORS, 202, {"version": 1, "way": "eml"}, but=HIDDEN),
    Visit("DELETE", f"api/v1/{RFI}/send", MODERATORS, 409, but=HIDDEN),
    Visit("GET", f"api/v1/{SENT_FILE}", JOB_READERS, using=ANSWERED, but=HIDDEN),
    Visit("POST", f"api/v1/{RFI}/answer", MODERATORS, 200, {"version": 3, "answer": "No."}, ANSWERED, HIDDEN),
    Visit("GET", f"api/v1/{ANSWER_FILE}", JOB_READERS, using=ANSWERED, but=HIDDEN),
    Visit("DELETE", f"api/v1/{ANSWER_FILE}", MODERATORS, using=ANSWERED, but=HIDDEN),
    Visit("GET", f"api/v1/{PROJECT}/rfi-groups", JOB_READERS, but=HIDDEN),
    Visit("POST", f"api/v1/{PROJECT}/rfi-groups", MODERATORS, 400, {"rfis": []}, but=HIDDEN),
    Visit("POST", f"api/v1/{PROJECT}/renumber-rfis", MODERATORS, but=HIDDEN),
    Visit("POST", f"api/v1/{RFI}/split", MODERATORS, 409, {"version": 1}, but=HIDDEN),
    Visit("POST", f"api/v1/{RFI}/number", MODERATORS, 200, {"version": 1, "rfi_id": "A-7"}, but=HIDDEN),
    Visit("GET", f"api/v1/{RFI}/history", JOB_READERS, but=HIDDEN),
    Visit("GET", f"api/v1/{RFI}/pdf", JOB_READERS, but=HIDDEN),
    # This job has no earlier issue. tests/review/reissue/test_changes.py has one that does.
    Visit("GET", "api/v1/jobs/<int:id>/changes", JOB_READERS, 409, but=HIDDEN),
    Visit("GET", "api/v1/jobs/<int:id>/changes/<int:place>/<int:page>", JOB_READERS, 409, but=HIDDEN),
    Visit("GET", "api/v1/moderation/queue", MODERATORS),
    Visit("POST", "api/v1/moderation/queue/next", MODERATORS),
    Visit("GET", ENTRY, MODERATORS),
    Visit("POST", f"{ENTRY}/claim", MODERATORS),
    Visit("POST", f"{ENTRY}/renew", MODERATORS, 409, using=HELD, but={"moderator": 200}),
    Visit("POST", f"{ENTRY}/release", MODERATORS, 409, using=HELD, but={"moderator": 200}),
    Visit("POST", f"{ENTRY}/escalate", MODERATORS, 200, {"notes": "Unclear"}),
    Visit("POST", f"{ENTRY}/reassign", SENIORS, 200, {"assigned_to": "admin"}, using=HELD),
    Visit("POST", f"{ENTRY}/reopen", MODERATORS, 409),
    Visit("PUT", f"{ENTRY}/resolve", MODERATORS, 200, {"action": "approved"}),
    Visit("POST", "api/v1/moderation/flag", JOB_READERS, 201, FLAG, but=HIDDEN),
    Visit("GET", "api/v1/moderation/flags", SUBMITTERS),
    Visit("POST", f"api/v1/moderation/{MESSAGES}", JOB_READERS, 201, {"text": "Door 101"}, but=HIDDEN),
    Visit("GET", "api/v1/moderation/stats", STATS_READERS),
    Visit("GET", "api/v1/moderation/labels", ENGINEERS),
    Visit("GET", "api/v1/", ANYONE, 404),
    Visit("GET", "metrics", ENGINEERS, but={"nobody": 401}),
    Visit("GET", "healthz", ANYONE),
]

JOB = "jobs/<int:job_id>"
ITEM = f"{JOB}/review/<int:item_id>"
SHEET = f"{JOB}/sheets/<int:place>/<int:page>"
QUEUED = "moderation/items/<int:item_id>"

PAGES = [
    Visit("GET", "", SUBMITTERS, but={"engineer": 302}),
    Visit("GET", "sign-in", ANYONE),
    Visit("POST", "sign-out", ANYONE, SIGN_IN),
    Visit("GET", "resend", USERS),
    Visit("GET", "password", USERS),
    Visit("GET", "account", USERS),
    Visit("POST", "account", USERS, 200, {"name": "A script"}),
    Visit("POST", "account/tokens/<int:token_id>/revoke", USERS, 404, but={"owner": 302}),
    # No provider is configured here. tests/sso has one.
    Visit("GET", "sso/start", ANYONE, 404),
    Visit("GET", "sso/callback", ANYONE, 404),
    Visit("GET", "projects", SUBMITTERS),
    Visit("GET", "projects/<int:project_id>", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{PROJECT}/delete", ADMINS, but=HIDDEN),
    Visit("POST", f"{PROJECT}/delete", ADMINS, 400, {"name": "Another"}, but=HIDDEN),
    Visit("POST", f"{JOB}/cancel", JOB_READERS, 302, but=HIDDEN),
    Visit("GET", "upload", SUBMITTERS),
    Visit("POST", "upload", SUBMITTERS, 400),
    Visit("POST", "sample", SUBMITTERS, 302),
    Visit("GET", JOB, JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/progress", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/review", JOB_READERS, but=HIDDEN),
    Visit("POST", f"{JOB}/review/next", MODERATORS, 302, but=HIDDEN),
    Visit("GET", ITEM, JOB_READERS, but=HIDDEN),
    Visit("POST", ITEM, MODERATORS, 302, {"decision": "confirm"}, but=HIDDEN),
    Visit("GET", f"{ITEM}/evidence", JOB_READERS, but=HIDDEN),
    Visit("POST", f"{QUEUED}/undo", MODERATORS, 302),
    Visit("GET", f"{ITEM}/<int:position>.png", JOB_READERS, but=HIDDEN),
    Visit("POST", f"{JOB}/finalize", MODERATORS, 409, but=HIDDEN),
    Visit("GET", f"{JOB}/sheets", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/sheets/search", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/sheets/so-far", JOB_READERS, but=HIDDEN),
    Visit("GET", SHEET, JOB_READERS, but=HIDDEN),
    Visit("GET", f"{SHEET}/so-far", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{SHEET}/<int:level>/<int:x>_<int:y>.png", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{SHEET}/lines/<int:x>_<int:y>.json", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/ask", JOB_READERS, but=HIDDEN),
    Visit("POST", f"{JOB}/ask", JOB_READERS, 409, ASKED, but=HIDDEN),
    Visit("GET", f"{JOB}/ask/<int:question_id>", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/overlays", JOB_READERS, but=HIDDEN),
    # This job has no plans. tests/review/overlays has one that does.
    Visit("GET", f"{JOB}/overlays/plans/<slug:plan_key>", JOB_READERS, 404, but=HIDDEN),
    Visit("POST", f"{JOB}/overlays/plans/<slug:plan_key>", JOB_READERS, 404, but=HIDDEN),
    Visit("POST", f"{JOB}/overlays/fits/<int:fit_id>/undo", JOB_READERS, 302, but=HIDDEN),
    Visit("GET", f"{JOB}/changes", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/changes/<int:place>/<int:page>", JOB_READERS, 404, but=HIDDEN),
    Visit(
        "GET",
        f"{JOB}/changes/<int:place>/<int:page>/<int:level>/<int:x>_<int:y>.png",
        JOB_READERS,
        404,
        but=HIDDEN,
    ),
    Visit("GET", f"{JOB}/report", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/rfis", JOB_READERS, using=PUBLISHED, but=HIDDEN),
    Visit("GET", f"{JOB}/rfis/<str:rfi_file>", JOB_READERS, using=PUBLISHED, but=HIDDEN),
    Visit("GET", f"{PROJECT}/rfis", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{PROJECT}/rfis/<str:rfi_file>", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{PROJECT}/directory", JOB_READERS, but=HIDDEN),
    Visit("POST", f"{PROJECT}/directory", MODERATORS, 400, but=HIDDEN),
    Visit("GET", f"{PROJECT}/logo", JOB_READERS, but=HIDDEN),
    Visit("POST", f"{PROJECT}/rfi-series", MODERATORS, 400, but=HIDDEN),
    Visit("POST", f"{PROJECT}/send-rfis", MODERATORS, 302, but=HIDDEN),
    Visit("GET", RFI, JOB_READERS, but=HIDDEN),
    Visit("POST", RFI, MODERATORS, 400, but=HIDDEN),
    Visit("POST", f"{RFI}/status", MODERATORS, 302, SENT, but=HIDDEN),
    Visit("GET", RFI, JOB_READERS, using=ANSWERED, but=HIDDEN),
    Visit("GET", f"{RFI}/send", MODERATORS, but=HIDDEN),
    Visit("POST", f"{RFI}/send", MODERATORS, 302, {"version": 1, "way": "eml"}, but=HIDDEN),
    Visit("GET", f"{RFI}/send/progress", JOB_READERS, but=HIDDEN),
    Visit("POST", f"{RFI}/send/stop", MODERATORS, 302, but=HIDDEN),
    Visit("GET", SENT_FILE, JOB_READERS, using=ANSWERED, but=HIDDEN),
    Visit("GET", ANSWER_FILE, JOB_READERS, using=ANSWERED, but=HIDDEN),
    Visit("POST", f"{ANSWER_FILE}/remove", MODERATORS, 302, using=ANSWERED, but=HIDDEN),
    Visit("POST", f"{PROJECT}/join-rfis", MODERATORS, 302, but=HIDDEN),
    Visit("POST", f"{PROJECT}/renumber-rfis", MODERATORS, 302, but=HIDDEN),
    Visit("POST", f"{RFI}/split", MODERATORS, 302, but=HIDDEN),
    Visit("POST", f"{RFI}/number", MODERATORS, 302, but=HIDDEN),
    Visit("GET", f"{RFI}/pdf", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/files/<str:name>", JOB_READERS, but=HIDDEN),
    Visit("GET", f"{JOB}/downloads/<int:download_id>", JOB_READERS, using=PUBLISHED, but=HIDDEN),
    Visit("POST", f"{JOB}/downloads/<int:download_id>", JOB_READERS, 302, using=PUBLISHED, but=HIDDEN),
    Visit("GET", f"{JOB}/downloads/<int:download_id>/file", JOB_READERS, using=PUBLISHED, but=HIDDEN),
    Visit("GET", f"{JOB}/flags", JOB_READERS, using=PUBLISHED, but=HIDDEN),
    Visit("POST", f"{JOB}/flags", JOB_READERS, 302, FLAG, using=PUBLISHED, but=HIDDEN),
    Visit("POST", MESSAGES, JOB_READERS, 302, {"text": "Door 101"}, but=HIDDEN),
    Visit("GET", f"{JOB}/markups", MODERATORS, but=HIDDEN),
    Visit("POST", f"{JOB}/markups", MODERATORS, 400, but=HIDDEN),
    Visit("GET", f"{JOB}/findings/new", MODERATORS, but=HIDDEN),
    Visit("POST", f"{JOB}/findings/new", MODERATORS, 400, {"save": ""}, but=HIDDEN),
    Visit("POST", f"{JOB}/{CORRECTION}", MODERATORS, 302, {"number": "A102"}, but=HIDDEN),
    Visit("GET", "moderation", MODERATORS),
    Visit("POST", "moderation/next", MODERATORS, 302),
    Visit("GET", QUEUED, MODERATORS),
    Visit("POST", QUEUED, MODERATORS, 302, {"decision": "confirm"}),
    Visit("POST", f"{QUEUED}/hold", MODERATORS),
    Visit("POST", f"{QUEUED}/leave", MODERATORS, 204),
    Visit("POST", f"{QUEUED}/reassign", SENIORS, 302),
    Visit("POST", f"{QUEUED}/accept", MODERATORS, 302),
    Visit("POST", f"{QUEUED}/reopen", MODERATORS, 302),
    Visit("POST", f"{JOB}/review/accept", MODERATORS, 302, but=HIDDEN),
    Visit("GET", "moderation/stats", STATS_READERS),
]

VISITS = API + PAGES
