"""What an error of the database means, or one of the bucket once boto's own retries are spent."""

from http import HTTPStatus

from botocore import exceptions as s3
from django.db import InterfaceError, OperationalError
from urllib3.exceptions import HTTPError

_CUT_OFF = (
    s3.ConnectionError,
    s3.HTTPClientError,
    s3.IncompleteReadError,
    s3.FlexibleChecksumError,
    HTTPError,
)
_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS)
#: With a status below 500. The last is what a retry gets where the lost answer was a success.
_PASSING = ("RequestTimeout", "IncompleteBody", "SlowDown", "InternalError", "NoSuchUpload")
#: PostgreSQL's code for a transaction that it ended because nothing came, which is no OperationalError.
_IDLE_TOO_LONG = "25P03"


def comes_from_storage(error: BaseException) -> bool:
    return (
        database_is_away(error)
        or bucket_is_away(error)
        or bucket_refuses(error)
        or isinstance(error, OSError)
    )


def database_is_away(error: BaseException) -> bool:
    code = getattr(error.__cause__, "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) or code == _IDLE_TOO_LONG


def bucket_is_away(error: BaseException) -> bool:
    """Whether it may pass by itself."""
    if not isinstance(error, s3.ClientError):
        return isinstance(error, _CUT_OFF)
    status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
    code = error.response.get("Error", {}).get("Code")
    return bool(status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in _BUSY or code in _PASSING)


def bucket_refuses(error: BaseException) -> bool:
    """As it does for wrong keys, which someone has to mend."""
    return isinstance(error, s3.ClientError) and not bucket_is_away(error)
