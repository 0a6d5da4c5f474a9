from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from . import address_budget

API_ROOT = "/api/v1/"
# For tokens on any page, such as a sandboxed embed. With a star, browsers refuse cookies.
CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After, Content-Disposition",
}
PREFLIGHT = CROSS_ORIGIN | {
    "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
}

_USUAL = CROSS_ORIGIN | {"Cache-Control": "no-store"}

View = Callable[[HttpRequest], HttpResponse]


def preflight() -> HttpResponse:
    return HttpResponse(status=204, headers=PREFLIGHT)


def api_conventions(get_response: View) -> View:
    """Make the last slash optional, since a redirect would lose a POST, and forbid caching."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(API_ROOT):
            return get_response(request)
        request.path_info = request.path_info.removesuffix("/") + "/"
        if request.method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in request.META:
            return preflight()
        with address_budget.charging(request):
            response = get_response(request)
        for name, value in _USUAL.items():
            response.setdefault(name, value)
        return response

    return middleware
