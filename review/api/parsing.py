"""Bodies that the stock parsers would crash on, or read only in part."""

from typing import IO, Any, cast

from django.utils.http import parse_header_parameters
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser, MultiPartParser


class ShallowJSONParser(JSONParser):
    """A body nested deeper than Python can read is a bad body, not a fault of the server."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError as error:
            raise ParseError("The JSON is nested too deeply.") from error


class WholeFormParser(MultiPartParser):
    """Django skips a file whose name it cannot read, which would check a set with sheets missing."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        boundary = parse_header_parameters(media_type or "")[1].get("boundary", "")
        counted = _Counting(stream, f"--{boundary}".encode())
        form = super().parse(cast(IO[Any], counted), media_type, parser_context)
        parts = sum(len(values) for given in (form.data, form.files) for _, values in given.lists())
        # A boundary opens each part, and one more closes the form.
        if counted.seen > parts + 1:
            raise ParseError("A file's name is not UTF-8, or is no file name. Rename it and send it again.")
        return form


class _Counting:
    """A stream that counts a marker as it passes."""

    def __init__(self, stream: IO[bytes], marker: bytes) -> None:
        self.seen = 0
        self._stream, self._marker, self._tail = stream, marker, b""

    def read(self, size: int = -1) -> bytes:
        chunk = self._stream.read(size)
        window = self._tail + chunk
        self.seen += window.count(self._marker)
        self._tail = window[1 - len(self._marker) :]
        return chunk
