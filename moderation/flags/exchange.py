"""A moderator's questions to whoever raised a flag, and their replies."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from moderation.flags.answers import answer_to, answers_to
from moderation.flags.mail import queue_mail
from moderation.flags.models import Flag, FlagMessage
from moderation.flags.service import MAX_NOTES
from review.accounts.access import Caller, Right, can, require
from review.accounts.models import User
from review.errors import Invalid, WrongState
from review.items.locking import record
from review.items.models import ReviewItem
from review.jobs.access import visible_jobs
from review.jobs.status import lock_job

#: Each is an email to someone.
MOST_MESSAGES = 20


def own_flags(user: User) -> QuerySet[Flag]:
    """On the jobs that they can still see."""
    return user.flags.filter(item__job__in=visible_jobs(user))


def get_flag(caller: Caller, flag_id: int) -> Flag:
    """Any flag for a moderator, and their own for a reader. Raises PermissionDenied or Http404."""
    user = require(caller, Right.READ)
    return get_object_or_404(Flag.objects.all() if can(user, Right.DECIDE) else own_flags(user), pk=flag_id)


@transaction.atomic
def write_on(*, user: User, flag: Flag, text: str) -> FlagMessage:
    """From whoever raised the flag it is a reply, and from a moderator a question. It decides nothing."""
    text = text.strip()
    if not text:
        raise Invalid("Write something first.")
    if "\0" in text:
        raise Invalid("A message cannot hold a NUL character.")
    if len(text) > MAX_NOTES:
        raise Invalid(f"The message is longer than {MAX_NOTES:,} characters.")
    # Deciding takes the same lock, so no question is left on a flag that was settled meanwhile.
    lock_job(flag.item.job_id)
    flag = get_flag(user, flag.pk)
    if answer_to(flag).outcome != "open":
        raise WrongState("This flag has been settled, so it takes no more messages.")
    earlier = list(flag.messages.all())
    # A double click.
    if earlier and (earlier[-1].author_id, earlier[-1].text) == (user.pk, text):
        return earlier[-1]
    if len(earlier) >= MOST_MESSAGES:
        raise WrongState(f"A flag takes {MOST_MESSAGES} messages at most.")
    message = flag.messages.create(author=user, to=_addressee(user, flag, earlier), text=text)
    record(flag.item, "flagger_asked" if message.is_question else "flagger_replied", user, flag=flag.pk)
    queue_mail(message)
    return message


def _addressee(user: User, flag: Flag, earlier: list[FlagMessage]) -> User:
    if user.pk != flag.user_id:
        if not own_flags(flag.user).filter(pk=flag.pk).exists():
            raise WrongState(f"{flag.user} can no longer see this job, so they cannot be asked.")
        return flag.user
    if questions := [message for message in earlier if message.is_question]:
        return questions[-1].author
    raise WrongState("Nobody has asked you about this flag.")


def waiting_for(user: User) -> list[Flag]:
    """Their open flags on which a moderator's question is the last word."""
    asked = own_flags(user).filter(pk__in=_last_words().filter(to=user).values("flag"))
    return [answer.flag for answer in answers_to(asked) if answer.awaits_reply]


def last_words_on(items: Iterable[ReviewItem]) -> dict[int, FlagMessage]:
    """The latest message on each item's open flags, by the item's id."""
    flags = Flag.objects.filter(item__in=list(items), pk__in=_last_words().values("flag"))
    said = [answer.exchange[-1] for answer in answers_to(flags) if answer.outcome == "open"]
    return {message.flag.item_id: message for message in sorted(said, key=lambda message: message.pk)}


def _last_words() -> QuerySet[FlagMessage]:
    later = FlagMessage.objects.filter(flag=OuterRef("flag"), pk__gt=OuterRef("pk"))
    return FlagMessage.objects.filter(~Exists(later))
