"""A mail server on this machine, which keeps what it receives. Import the `smtp` fixture to use it."""

import socket
from dataclasses import dataclass
from email import message_from_bytes, policy

import environ
import pytest
from aiosmtpd.controller import Controller


@dataclass
class Received:
    sender: str
    recipients: list[str]
    data: bytes

    @property
    def message(self):
        return message_from_bytes(self.data, policy=policy.default)


class MailServer:
    def __init__(self):
        self.received = []
        #: Addresses that it does not know.
        self.unknown = set()
        #: Its reply to every message, such as "451 Try later". None accepts them.
        self.refusal = None
        #: Whether it keeps a message and then drops the line, without saying that it did.
        self.hangs_up = False
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        #: For EMAIL_URL.
        self.url = f"smtp://127.0.0.1:{self.port}"

    def use_in(self, settings):
        """For mail that the test's own process sends."""
        settings.EMAIL_URL = self.url
        for name, value in environ.Env.email_url_config(self.url).items():
            setattr(settings, name, value)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refusal:
            return self.refusal
        self.received.append(Received(envelope.mail_from, envelope.rcpt_tos, envelope.original_content))
        if self.hangs_up:
            server.transport.abort()
        return "250 OK"


@pytest.fixture
def smtp():
    server = MailServer()
    controller = Controller(server, "127.0.0.1", server.port, server_hostname="localhost", ready_timeout=30)
    controller.start()
    yield server
    controller.stop()
