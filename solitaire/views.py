"""Errors that no view handled."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from frontend.pages.mended_links import without_stray_marks
from frontend.pages.views import error_page
from games.api.common import errors


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return errors.bad_request(exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_api(request):
        return errors.error_response(404, _("There is no such route or game."))
    mended = without_stray_marks(request)
    return mended or error_page(request, 404, _("There is no page at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. Please try again.")
    return (
        errors.error_response(500, message)
        if _is_api(request)
        else error_page(request, 500, message)
    )


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
