"""What an RFI's email says, and whom it is from and to."""

import re
from collections.abc import Sequence
from email.utils import make_msgid, parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.template.loader import render_to_string
from django.utils import timezone

from review.accounts.models import User
from review.downloads.rfi_email import Letter, Mailbox
from review.errors import Invalid
from review.rfis.directory import parties_of
from review.rfis.downloads import printed_rfi
from review.rfis.models import LoggedRfi

MOST_COPIES = 20
#: Narrower than the standard, whose quoted names and encoded words mail servers read in different ways.
PLAIN_ADDRESS = re.compile(r"[A-Za-z0-9.'+_=&#-]+@[^\s\[]+")


def letter_for(rfi: LoggedRfi, user: User, cc: Sequence[str], note: str, *, as_draft: bool) -> Letter:
    """`rfi` is as it goes out."""
    parties = parties_of(rfi)
    signed = str(parties.sender) or user.get_full_name() or user.get_username()
    return Letter(
        printed=printed_rfi(rfi),
        subject=subject_of(rfi),
        body=body_of(rfi, note),
        to=_mailbox(str(parties.to), parties.to.email),
        cc=tuple(Mailbox(address=address) for address in cc),
        reply_to=_mailbox(signed, reply_address(rfi, user)),
        sender=() if as_draft else (Mailbox(name=signed, address=own_address()),),
        message_id=make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
        written_at=timezone.now(),
    )


def subject_of(rfi: LoggedRfi) -> str:
    project = f"{parties_of(rfi).project_number} {rfi.project.name}".strip()
    revision = f" rev {rfi.revision}" if rfi.revision else ""
    return f"{project}: {rfi.rfi_id}{revision}{'' if rfi.asked else ' (withdrawn)'}: {rfi.subject}"


def body_of(rfi: LoggedRfi, note: str = "") -> str:
    text = render_to_string("email/rfi.txt", {"rfi": rfi, "parties": parties_of(rfi), "note": note})
    return re.sub(r"\n{3,}", "\n\n", text.replace("\r\n", "\n")).strip() + "\n"


def reply_address(rfi: LoggedRfi, user: User) -> str:
    return parties_of(rfi).sender.email or user.email


def own_address() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]


def copies(addresses: Sequence[str]) -> list[str]:
    unique = list(dict.fromkeys(map(checked_address, addresses)))
    if len(unique) > MOST_COPIES:
        raise Invalid(f"At most {MOST_COPIES} people can get a copy.")
    return unique


def checked_address(address: str) -> str:
    """In ASCII, as every mail server takes it."""
    name, _, domain = address.rpartition("@")
    try:
        validate_email(address)
        if PLAIN_ADDRESS.fullmatch(address):
            return f"{name}@{domain.encode('idna').decode()}"
    except (ValidationError, UnicodeError):
        pass
    raise Invalid(f"“{address[:100]}” is not an email address that can be written to.")


def _mailbox(name: str, address: str) -> tuple[Mailbox, ...]:
    if not address:
        return ()
    return (Mailbox(name="" if name == address else name, address=checked_address(address)),)
