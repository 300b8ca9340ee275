"""An RFI as an email with its PDF. The same letter and PDF always give the same bytes."""

import hashlib
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP

from pipeline.model.finding import Record
from pipeline.report.rfi_pdf import PrintedRfi


class Mailbox(Record):
    name: str = ""
    #: Checked already, and in ASCII.
    address: str


class Letter(Record):
    printed: PrintedRfi
    subject: str
    body: str
    to: tuple[Mailbox, ...]
    cc: tuple[Mailbox, ...]
    reply_to: tuple[Mailbox, ...]
    #: Empty for a draft, which the user's own mail program sends.
    sender: tuple[Mailbox, ...]
    message_id: str
    written_at: datetime


def write_email(letter: Letter, pdf: bytes, pdf_name: str) -> bytes:
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    people = {"From": letter.sender, "To": letter.to, "Cc": letter.cc, "Reply-To": letter.reply_to}
    for header, boxes in people.items():
        if boxes:
            message[header] = [Address(_name(box.name), addr_spec=box.address) for box in boxes]
    message["Subject"] = _inert(letter.subject)
    if letter.sender:
        message["Date"], message["Message-ID"] = letter.written_at, letter.message_id
    else:
        # Outlook opens such a file as a draft, with a Send button.
        message["X-Unsent"] = "1"
    message.set_content(letter.body, cte="quoted-printable")
    message.add_attachment(pdf, "application", "pdf", filename=_inert(pdf_name))
    message.set_boundary("=_" + hashlib.sha256(letter.message_id.encode()).hexdigest()[:32])
    return message.as_bytes()


def _inert(text: str) -> str:
    """One line. Both Python and the recipient would decode `=?`, which can spell a line break."""
    words = "".join(letter if letter.isprintable() else " " for letter in text).split()
    return " ".join(words).replace("=?", "= ?")


def _name(text: str) -> str:
    """Without what parts addresses, since some releases of Python lose the quotes when they fold a line."""
    return _inert("".join(" " if letter in '()<>[]:;@\\,"' else letter for letter in text))
