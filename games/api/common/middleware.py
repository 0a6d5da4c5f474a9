from collections.abc import Callable
from typing import cast

from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest, HttpResponse

from . import address_budget

API_ROOT = "/api/v1/"

View = Callable[[HttpRequest], HttpResponse]


def api_conventions(get_response: View) -> View:
    """Make the last slash optional, since a redirect would lose a POST, and forbid caching."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(API_ROOT):
            return get_response(request)
        request.path_info = request.path_info.removesuffix("/") + "/"
        with address_budget.charging(request):
            response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def other_origins(get_response: View) -> View:
    """Only our own pages may send X-CSRFToken, and they need no CORS headers."""
    with_cors = cast(View, CorsMiddleware(get_response))

    def middleware(request: HttpRequest) -> HttpResponse:
        return get_response(request) if "HTTP_X_CSRFTOKEN" in request.META else with_cors(request)

    return middleware
