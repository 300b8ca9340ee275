"""The log: one JSON object a line, with no drawing text or key.

Drawing text cannot be recognised, so whatever could hold some is left out: every exception's message,
and the text that a library puts into its messages. This project's own calls must pass no drawing text.
"""

import json
import logging
import os
import re
import traceback
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from http.client import responses

from review.jobs.log_context import current_job

WITHHELD = "[withheld]"
#: Loggers whose words are written out. Celery's are about processes and messages, which hold only ids.
TRUSTED = re.compile(
    r"(conflict_checker|moderation|review|pipeline|multiprocessing|celery\.(beat|worker\.consumer))(\.|$)"
)
SECRET_NAME = re.compile("KEY|SECRET|PASSWORD|TOKEN")
#: Characters. Hiding a shorter value would shred ordinary words.
SHORTEST_SECRET = 8
#: A frame in the traceback that a PDF helper sends back as a note.
NOTED_FRAME = re.compile(r'^  File "[^"\n]+\.py", line \d+, in [\w<>]+$', re.MULTILINE)
WARNING_SOURCE = re.compile(r"[^\n:]+:\d+: \w+")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        route = getattr(getattr(record, "request", None), "resolver_match", None)
        error = record.exc_info[1] if record.exc_info else None
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "source": f"{record.filename}:{record.lineno}",
            "process": record.process,
            "job_id": route.kwargs.get("job_id") if route else _job_id(record),
            "route": route and route.route,
            "status": getattr(record, "status_code", None),
            "message": _without_secrets(_message(record)),
            "exception": error and "\n".join(_traceback(error)),
        }
        return json.dumps({name: value for name, value in entry.items() if value is not None})


def _job_id(record: logging.LogRecord) -> int | None:
    named = (getattr(value, "job_id", None) for value in record.args or ())
    return current_job.get() or next((job_id for job_id in named if isinstance(job_id, int)), None)


def _message(record: logging.LogRecord) -> str:
    trusted = bool(TRUSTED.match(record.name))
    if record.name == "py.warnings":
        source = WARNING_SOURCE.match(record.getMessage())
        return source[0] if source else WITHHELD
    if record.name == "django.request":
        return responses.get(getattr(record, "status_code", 0), WITHHELD)
    if not (record.args and isinstance(record.msg, str)):
        # A library may have filled this message in already.
        return str(_shown(record.msg, trusted))
    try:
        if isinstance(record.args, Mapping):
            return record.msg % {name: _shown(value, trusted) for name, value in record.args.items()}
        return record.msg % tuple(_shown(value, trusted) for value in record.args)
    except (TypeError, ValueError, KeyError):
        # Left to `logging`, this would print the values as they are.
        return record.msg


def _shown(value: object, trusted: bool) -> object:
    if isinstance(value, BaseException):
        return _kind(value)
    return value if trusted or isinstance(value, int | float | None) else WITHHELD


def _kind(error: BaseException) -> str:
    """Its class, and the code that the system, the database, the mail server or S3 gave."""
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{name} ({os.strerror(error.errno)})"
    codes = (getattr(error, field, None) for field in ("sqlstate", "sqlite_errorname", "smtp_code"))
    code = next(filter(None, codes), None)
    if isinstance(response := getattr(error, "response", None), dict):
        code = response.get("Error", {}).get("Code")
    return f"{name} ({code})" if code else name


def _traceback(error: BaseException | None) -> Iterator[str]:
    seen: set[int] = set()
    while error and id(error) not in seen:
        yield "Caused by:" if seen else "Traceback:"
        seen.add(id(error))
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
        yield from NOTED_FRAME.findall("\n".join(getattr(error, "__notes__", ())))
        yield _kind(error)
        error = error.__cause__ or error.__context__


def _without_secrets(text: str) -> str:
    """Another server's answer can repeat the key that it was sent."""
    for name, value in os.environ.items():
        if SECRET_NAME.search(name) and len(value.strip()) >= SHORTEST_SECRET:
            text = text.replace(value.strip(), WITHHELD)
    return text
