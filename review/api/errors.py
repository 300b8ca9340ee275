"""The services' refusals, as HTTP answers."""

from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler

from pipeline.errors import InputError
from review.errors import Invalid, UndecidedItems, WrongState


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, UndecidedItems):
        return Response({"detail": str(error), "undecided": error.review_item_ids}, status=409)
    if isinstance(error, WrongState):
        return Response({"detail": str(error)}, status=409)
    if isinstance(error, Invalid | InputError):
        return Response({"detail": str(error)}, status=400)
    return exception_handler(error, context)
