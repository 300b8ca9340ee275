"""The services' refusals, as HTTP answers."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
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


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    """Scripts parse every answer as JSON, so they must not get the pages' 404."""
    return JsonResponse({"detail": "No such route. Routes have no trailing slash."}, status=404)
