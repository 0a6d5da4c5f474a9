"""The one shape of every error."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import DisallowedHost, RequestDataTooBig, SuspiciousOperation
from django.db import IntegrityError
from django.http import JsonResponse
from django.utils.translation import gettext as _
from psycopg.errors import ForeignKeyViolation
from rest_framework import exceptions
from rest_framework.settings import api_settings

from games import outages
from games.challenges.lobby import NameRemovedError, NotAllowedError, RemovedError
from games.jobs.pool import SolverUnavailableError
from games.models import Challenge, Entry, Game, Player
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

from . import bodies, wording
from .limits import RateLimitedError
from .middleware import CROSS_ORIGIN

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


def error_response(status: int, message: object, **details: Any) -> JsonResponse:
    game = details.pop("game", None)
    error = {"code": CODES.get(status, CODES[400]), "message": str(message), **details}
    # Clients look for the snapshot beside the error or inside it; both are cheap.
    body = {"error": error} if game is None else {"error": error | {"game": game}, "game": game}
    # Some errors are made before any middleware runs, and another origin must still read them.
    response = JsonResponse(body, status=status, headers=CROSS_ORIGIN)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status == 503:
        response["Retry-After"] = "2"
    return response


def database_down(error: BaseException) -> JsonResponse:
    outages.report("The database", error)
    message = _("We cannot reach your saved games right now. Please try again in a moment.")
    return error_response(503, message, part="database")


def overloaded() -> JsonResponse:
    return error_response(
        503, _("The server is busy. Please try again in a moment."), part="server"
    )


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
    match exception:
        case RateLimitedError(part=part, seconds=seconds):
            return _over_a_limit(part, seconds)
        case OverBudgetError(seconds=seconds):
            return _over_a_limit("storage", seconds)
        case AddressOverBudgetError(seconds=seconds):
            message = _(
                "Your network has stored all that it may today. "
                "The server takes more after midnight in UTC."
            )
            return _over_a_limit("storage", seconds, message)
        case ShortOfSpaceError():
            message = _(
                "The server is short of space, so it takes no new players or files for now."
            )
            response = error_response(503, message, part="storage")
            response["Retry-After"] = 60
            return response
        case RemovedError():
            return error_response(403, _("The host has removed you from this challenge."))
        case NameRemovedError():
            return error_response(
                403, _("Your name was removed from this challenge, and cannot be changed.")
            )
        case ConflictError(code=code):
            return refuse(409, wording.CONFLICTS[code], code=code)
        case RefusedBatchError(reason=reason, index=index):
            return refuse(
                422, wording.REFUSALS[reason], code="illegal_move", reason=reason, index=index
            )
        case FlawedReportError(flaw=flaw):
            return error_response(400, f"{flaw}: {wording.FLAWS[flaw]}")
        case JoinUnderWayError():
            message = _(
                "Games from a joining device are still on their way. Try again in a moment."
            )
            return error_response(503, message, part="server")
        case SolverUnavailableError():
            message = _("The solver is busy. Please try again in a moment.")
            return error_response(503, message, part="solver")
        # The second means that it was erased while this request ran.
        case Game.DoesNotExist() | IntegrityError(__cause__=ForeignKeyViolation()):
            return error_response(404, _("You have no such game."))
        case Challenge.DoesNotExist() | Entry.DoesNotExist():
            return error_response(404, _("There is no such challenge or entry."))
        case NotAllowedError():
            message = _("Only a challenge’s players may do this, and some things only its host.")
            return error_response(403, message)
        case Player.DoesNotExist():  # erased while this request waited
            return error_response(401, _("This player no longer exists."))
        case exceptions.ValidationError():
            return error_response(400, " ".join(_sentences(exception.detail)))
        case exceptions.NotAuthenticated():
            message = _("Send a bearer token (POST players/ makes one) or a session cookie.")
            return error_response(401, message)
        case exceptions.APIException():
            return error_response(exception.status_code, exception.detail)
        case RequestDataTooBig():
            return too_large(context["request"].path)
        case SuspiciousOperation():
            return bad_request(exception)
    return None


def _over_a_limit(part: str, seconds: int, message: str = "") -> JsonResponse:
    response = error_response(429, message or wording.LIMITS[part], part=part)
    response["Retry-After"] = seconds
    return response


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
