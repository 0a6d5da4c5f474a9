"""The one shape of every error."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, SuspiciousOperation
from django.db import IntegrityError
from django.http import JsonResponse
from django.utils.translation import gettext as _
from psycopg.errors import ForeignKeyViolation
from rest_framework import exceptions
from rest_framework.settings import api_settings

from games import outages
from games.jobs.pool import SolverUnavailableError
from games.models import Game
from games.play import usage
from games.play.refusals import (
    AddressOverBudgetError,
    ConflictError,
    FlawedReportError,
    JoinUnderWayError,
    OverBudgetError,
    RefusedBatchError,
    ShortOfSpaceError,
)
from games.play.snapshot import snapshot
from games.players import credentials
from games.players.joining import BadCodeError

from . import bodies, wording
from .limits import RateLimitedError

# Some errors are made before any middleware runs, and another origin must still read them.
CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": ", ".join(settings.CORS_EXPOSE_HEADERS),
}
CODES = {
    400: "invalid_request",
    401: "not_authenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    408: "too_slow",
    413: "too_large",
    429: "rate_limited",
    500: "server_error",
    503: "unavailable",
}


def error_response(status: int, message: object, seconds: int = 2, **details: Any) -> JsonResponse:
    game = details.pop("game", None)
    error = {"code": CODES.get(status, CODES[400]), "message": str(message), **details}
    # Clients look for the snapshot beside the error or inside it; both are cheap.
    body = {"error": error} if game is None else {"error": error | {"game": game}, "game": game}
    response = JsonResponse(body, status=status, headers=CROSS_ORIGIN)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        response["Retry-After"] = seconds
    return response


def unavailable(part: str, seconds: int = 2) -> JsonResponse:
    return error_response(503, wording.UNAVAILABLE[part], seconds, part=part)


def database_down(error: BaseException) -> JsonResponse:
    outages.report("The database", error)
    return unavailable("database")


def too_large(path: str) -> JsonResponse:
    if bodies.max_bytes(path) == bodies.MAX_IMPORT_BYTES:
        return error_response(
            413, _("The body is larger than 4 MB. Send its games in several parts.")
        )
    return error_response(413, _("The body is larger than 64 KB."))


def bad_request(exception: Exception) -> JsonResponse:
    """For what Django refuses before a view runs."""
    if isinstance(exception, RequestDataTooBig):
        return too_large("")
    if isinstance(exception, DisallowedHost):
        return error_response(400, _("This host name is not the one in SOLITAIRE_PUBLIC_URL."))
    return error_response(400, exception)


def exception_handler(exception: Exception, context: dict[str, Any]) -> JsonResponse | None:
    def refuse(status: int, message: object, **details: Any) -> JsonResponse:
        game_id = context["kwargs"].get("game_id")
        if game_id and (
            game := Game.objects.filter(pk=game_id, player=context["view"].player_id).first()
        ):
            details["game"] = snapshot(game)
        return error_response(status, message, **details)

    if isinstance(exception, outages.DATABASE_DOWN):
        return database_down(exception)
    if isinstance(exception, IntegrityError) and isinstance(
        exception.__cause__, ForeignKeyViolation
    ):
        exception = Game.DoesNotExist()  # it was erased while this request ran
    if type(exception) in wording.FAILURES:
        return error_response(*wording.FAILURES[type(exception)])
    match exception:
        case RateLimitedError(part=part, seconds=seconds):
            return error_response(429, wording.LIMITS[part], seconds, part=part)
        case OverBudgetError():
            is_shared = isinstance(exception, AddressOverBudgetError)
            message = wording.ADDRESS_OVER_BUDGET if is_shared else wording.LIMITS["storage"]
            return error_response(429, message, usage.seconds_to_midnight(), part="storage")
        case ShortOfSpaceError():
            return unavailable("storage", 60)
        case ConflictError(code=code):
            return refuse(409, wording.CONFLICTS[code], code=code)
        case RefusedBatchError(reason=reason, index=index):
            return refuse(
                422, wording.REFUSALS[reason], code="illegal_move", reason=reason, index=index
            )
        case FlawedReportError(args=[flaw]):
            return error_response(400, f"{flaw}: {wording.FLAWS[flaw]}")
        case BadCodeError():
            return error_response(400, f"code: {wording.BAD_CODE}")
        case credentials.TooManyError():
            return error_response(400, wording.TOO_MANY % {"count": credentials.MAX_OF_A_KIND})
        case JoinUnderWayError():
            return error_response(503, wording.JOIN_UNDER_WAY, part="server")
        case SolverUnavailableError():
            return unavailable("solver")
        case exceptions.ValidationError():
            return error_response(400, " ".join(_sentences(exception.detail)))
        case exceptions.APIException():
            return error_response(exception.status_code, exception.detail)
        case RequestDataTooBig():
            return too_large(context["request"].path)
        case SuspiciousOperation():
            return bad_request(exception)
    return None


def _sentences(detail: object, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            own = name != api_settings.NON_FIELD_ERRORS_KEY
            yield from _sentences(inner, f"{field}.{name}".lstrip(".") if own else field)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
