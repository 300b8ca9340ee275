from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from pipeline.model.finding import SEVERITIES, Severity
from pipeline.model.parties import Parties, Party
from pipeline.report.redaction import unclarified
from pipeline.report.rfi_wording import DAYS_TO_ANSWER, UNKNOWN_IMPACT
from review.rfis.items import RfiItem, items_of
from review.rfis.post_models import UNDER_WAY, Delivery, Transmittal, Way
from review.rfis.promises import Promise, promise_of

#: Characters in a line of an RFI, and in a paragraph.
LINE, PARAGRAPH = 300, 10_000


class RfiSeries(models.Model):
    """How a project's RFIs are headed and numbered. Whoever takes a number holds this row's lock."""

    project = models.OneToOneField("review.Project", models.CASCADE, related_name="rfi_series")
    firm = models.CharField(max_length=200, blank=True)
    #: Whom the designer answers, at that firm.
    contact = models.CharField(max_length=200, blank=True, default="")
    email = models.EmailField(blank=True, default="")
    phone = models.CharField(max_length=50, blank=True, default="")
    address = models.TextField(max_length=LINE, blank=True, default="")
    #: The hash of a stored PNG.
    logo = models.CharField(max_length=64, blank=True, default="")
    prefix = models.CharField(max_length=20, blank=True, default="RFI-")
    next_number = models.PositiveIntegerField(default=1)
    days_to_answer = models.PositiveIntegerField(default=DAYS_TO_ANSWER)

    class Meta:
        verbose_name_plural = "RFI series"

    def __str__(self) -> str:
        return f"RFI series of project {self.project_id}"

    @property
    def sender(self) -> Party:
        return Party(
            name=self.contact, firm=self.firm, email=self.email, phone=self.phone, address=self.address
        )


class Contact(models.Model):
    """Who answers a project's RFIs of one discipline."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="contacts")
    #: Empty for the default contact, who gets those of every discipline that has none.
    discipline = models.CharField(max_length=100, blank=True)
    name = models.CharField(max_length=200, blank=True)
    firm = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=50, blank=True)
    address = models.TextField(max_length=LINE, blank=True)

    class Meta:
        ordering = ["discipline"]
        constraints = [
            models.UniqueConstraint(fields=["project", "discipline"], name="one_contact_a_discipline")
        ]

    def __str__(self) -> str:
        return str(self.party)

    @property
    def party(self) -> Party:
        return Party(**{name: getattr(self, name) for name in Party.model_fields})


class Stage(models.TextChoices):
    DRAFT = "draft"
    SENT = "sent"
    ANSWERED = "answered"
    CLOSED = "closed"


class NotJoinedAway(models.Manager["LoggedRfi"]):
    def get_queryset(self) -> models.QuerySet["LoggedRfi"]:
        return super().get_queryset().filter(joined_into=None)


class JoinedToo(models.Manager["LoggedRfi"]):
    """Also the rows that were joined into another."""


class LoggedRfi(models.Model):
    """An RFI in its project's log, as it now stands. Its `entries` tie it to the findings of each job."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="rfis")
    #: The job that drafted it, whose trail holds its history.
    job = models.ForeignKey("review.Job", models.CASCADE, related_name="+")
    rfi_id = models.CharField(max_length=30)
    #: The numbers that it had before. No other RFI gets them.
    former_ids = models.JSONField(default=list)
    #: The RFI that asks its finding now. Until they are split, this one has no entries and is not in the log.
    joined_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    #: `question`, or `cleanup` for a consultant's list.
    kind = models.CharField(max_length=10)
    #: Whose list it is. Unlike `discipline`, nobody edits it.
    consultant = models.TextField(blank=True)

    subject = models.TextField()
    #: One a line.
    references = models.TextField(blank=True)
    #: The sections of the project manual that it concerns.
    specification = models.TextField(blank=True, default="")
    background = models.TextField(blank=True)
    question = models.TextField()
    proposed_answer = models.TextField(blank=True)
    discipline = models.TextField(blank=True)
    cost_impact = models.TextField(blank=True, default=UNKNOWN_IMPACT)
    schedule_impact = models.TextField(blank=True, default=UNKNOWN_IMPACT)
    due_on = models.DateField()

    status = models.CharField(max_length=10, choices=Stage, default=Stage.DRAFT)
    #: The firm that headed it when it was sent.
    firm = models.CharField(max_length=200, blank=True)
    #: Its `Parties` when it was sent.
    sent_with = models.JSONField(null=True)
    sent_on = models.DateField(null=True)
    answer = models.TextField(blank=True)
    answered_on = models.DateField(null=True)
    #: Where the answer promises a change to the drawings: when it was first recorded.
    promised_at = models.DateTimeField(null=True)
    #: How often it was edited after it had been sent, and why the last time.
    revision = models.PositiveIntegerField(default=0)
    revision_note = models.TextField(blank=True)
    #: Goes up with every change. A change that names an older one is refused.
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = NotJoinedAway()
    with_joined = JoinedToo()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["project", "rfi_id"], name="rfi_id_once_a_project"),
            models.CheckConstraint(condition=Q(status__in=Stage.values), name="rfi_status_known"),
            models.CheckConstraint(
                condition=~Q(status=Stage.ANSWERED, answer=""), name="answered_rfi_has_an_answer"
            ),
        ]

    def __str__(self) -> str:
        return self.rfi_id

    @cached_property
    def items(self) -> list[RfiItem]:
        return items_of(self.entries.all())

    @cached_property
    def asked(self) -> list[RfiItem]:
        return [item for item in self.items if not item.withdrawn]

    @cached_property
    def listed(self) -> list[RfiItem]:
        """Those that go out. One that was sent keeps its place, since the answer may cite it by number."""
        if len(self.asked) == len(self.items) or not self.sent_on:
            return self.asked or self.items
        sendings = self.job.events.filter(kind="rfi_sent", detail__rfi=self.pk)
        sent_at = sendings.values_list("created_at", flat=True).first()
        # One that is about to be sent has no such event yet.
        sent_at = sent_at or timezone.now()
        return [item for item in self.items if not (item.withdrawn_at and item.withdrawn_at < sent_at)]

    @property
    def is_joined(self) -> bool:
        return self.items[0].first.apart is not None

    @property
    def is_itemised(self) -> bool:
        """Whether each of its findings has its own words."""
        return self.kind == "cleanup" or self.is_joined

    @property
    def other_ids(self) -> list[str]:
        """By which an earlier report may link to it: its former numbers, and those of what it took in."""
        rows = LoggedRfi.with_joined.filter(joined_into=self) if self.is_joined else ()
        return [*self.former_ids, *(number for row in rows for number in (row.rfi_id, *row.former_ids))]

    @property
    def is_open_draft(self) -> bool:
        """Whether it stands and was never sent, and so can be renumbered, joined or split."""
        return self.status == Stage.DRAFT and bool(self.asked) and not self.may_be_out

    @property
    def shown_background(self) -> str:
        """The stored one may hold a clarification, which is neither shown nor printed."""
        return unclarified(self.background, self.items[0].issued.background)

    @property
    def mark(self) -> str:
        if not self.asked:
            return "withdrawn"
        return "revised" if self.revision or any(item.mark for item in self.listed) else ""

    @property
    def unreviewed(self) -> bool:
        return any(item.latest.review_state == "unreviewed" for item in self.asked)

    @property
    def doubted(self) -> bool:
        return any(item.latest.review_state == "unsure" for item in self.asked)

    @property
    def priority(self) -> Severity:
        return min((item.priority for item in self.asked or self.items), key=SEVERITIES.index)

    @property
    def trades(self) -> list[str]:
        return sorted({trade for item in self.asked or self.items for trade in item.trades})

    @property
    def may_be_out(self) -> bool:
        """Whether anyone outside has it, or may have."""
        return bool(self.sent_on) or any(each.state != Delivery.FAILED for each in self.transmittals.all())

    @property
    def overdue(self) -> bool:
        return self.status == Stage.SENT and bool(self.asked) and self.due_on < timezone.localdate()

    @property
    def days_overdue(self) -> int:
        return (timezone.localdate() - self.due_on).days if self.overdue else 0

    @property
    def ball(self) -> str:
        """Who acts next: `theirs` to answer, `ours` to send or to close, or empty for nobody."""
        if self.status == Stage.CLOSED or not self.asked:
            return ""
        return "theirs" if self.status == Stage.SENT else "ours"

    @property
    def ball_with(self) -> str:
        if self.ball == "theirs":
            return str(Parties.model_validate(self.sent_with or {}).to) or "the design team"
        series = getattr(self.project, "rfi_series", None)
        return self.ball and (self.firm or (series.firm if series else "") or "the sender")

    @cached_property
    def promise(self) -> Promise | None:
        return promise_of(self.asked, self.promised_at) if self.promised_at and self.asked else None

    @property
    def being_sent(self) -> bool:
        return self.transmittals.filter(state__in=UNDER_WAY).exists()

    @property
    def last_transmittal(self) -> Transmittal | None:
        return next(reversed(list(self.transmittals.all())), None)

    @property
    def revision_unsent(self) -> bool:
        """Not of a revision that version 0.1.0 made, of which nothing is known."""
        ways = {
            each.way
            for each in self.transmittals.all()
            if each.revision == self.revision and each.state == Delivery.DONE
        }
        return self.ball == "theirs" and ways == {Way.REVISED}

    @property
    def proposed_by_model(self) -> bool:
        if self.is_joined:
            return any(item.proposed_answer == item.issued.proposed_answer for item in self.asked)
        return self.proposed_answer == self.items[0].issued.proposed_answer

    @property
    def in_an_addendum(self) -> bool:
        """Whether an addendum's item may already answer something that it asks."""
        return any(touch.is_close for item in self.asked for touch in item.addenda)

    @property
    def fixed(self) -> bool:
        return bool(self.asked) and all(item.fixed for item in self.asked)

    @property
    def reissue(self) -> str:
        """What later issues of the set did, in words."""
        results = {item.reissue for item in self.asked}
        if not any(results):
            return ""
        if len(results) == 1:
            return str(results.pop())
        return f"{sum(item.fixed for item in self.asked)} of {len(self.asked)} fixed"


class Press(models.Model):
    """A form that was posted just now, by which the second of a double click is known."""

    #: The hash of who posted what, and where.
    key = models.CharField(max_length=64, unique=True)
    #: Where it led. Empty while it is under way.
    led_to = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.key
