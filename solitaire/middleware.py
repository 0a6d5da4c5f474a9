from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.api.common.middleware import View

from . import health
from .server import metrics


def operator_routes(get_response: View) -> View:
    """Balancers and scrapers call a host by its own address, over plain HTTP."""
    routes: dict[str, View] = {"/healthz": health.view}
    if settings.METRICS_TOKEN:
        routes["/metrics"] = metrics.view
    return lambda request: routes.get(request.path_info.removesuffix("/"), get_response)(request)


def end_hsts(get_response: View) -> View:
    """For 0 days Django sends no header, and browsers would keep to the one they had before."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure():
            response["Strict-Transport-Security"] = "max-age=0"
        return response

    return middleware


def content_security_policy(get_response: View) -> View:
    # Some browsers do not count sockets as 'self'.
    connections = f"'self' {settings.PUBLIC_URL.replace('http', 'ws', 1)}".strip()
    sources = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"connect-src {connections}; manifest-src 'self'; frame-src 'self'; form-action 'self'; "
        "base-uri 'none'"
    )

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response["Content-Security-Policy"] = sources + _framing(response)
        return response

    return middleware


def _framing(response: HttpResponse) -> str:
    if not getattr(response, "xframe_options_exempt", False):
        return "; frame-ancestors 'none'"
    # A star would still shut out a page opened from a file. 'self' is for our own preview.
    listed = settings.EMBEDDERS not in ([], ["*"])
    return f"; frame-ancestors 'self' {' '.join(settings.EMBEDDERS)}" if listed else ""
