"""A page's other languages: for search engines, the picker and the one-line offer."""

from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from games.api.common.links import absolute

from . import languages

DISMISSED = "language_offer"
CHOSEN = "language"  # with no network, ui/language.js sets it


class Version(NamedTuple):
    tag: str
    name: str
    title: str  # the game's, for the embed's code
    direction: str
    path: str
    url: str
    language: str
    hreflang: str


def context(request: HttpRequest, path: str) -> dict[str, Any]:
    here = languages.active()
    origin, bare = absolute(request, "/")[:-1], path.removeprefix(languages.prefix_of(here))
    versions = {}
    for language, name in languages.NAMES.items():
        own = languages.prefix_of(language) + bare
        direction = "rtl" if language in settings.LANGUAGES_BIDI else "ltr"
        versions[language] = Version(
            languages.tag_of(language),
            name,
            _title(language),
            direction,
            own,
            origin + own,
            language,
            languages.hreflang_of(language),
        )
    wanted = chosen(request) or languages.preferred(request.headers.get("Accept-Language", ""))
    offered = wanted != here and DISMISSED not in request.COOKIES
    return {
        "versions": list(versions.values()),
        "version": versions[here],
        "offer": _offer(wanted, versions[wanted]) if wanted and offered else None,
    }


def chosen(request: HttpRequest) -> str | None:
    return languages.match(request.COOKIES.get(CHOSEN, ""))


@csrf_exempt  # another site cannot send a PUT
@require_http_methods(["PUT"])
def choose(request: HttpRequest, language: str) -> HttpResponse:
    if language not in languages.NAMES:
        raise Http404
    response = HttpResponse(status=204)
    _set_cookie(response, CHOSEN, language, httponly=False)
    return response


def renew(request: HttpRequest, response: HttpResponse) -> None:
    """Not for a page that is fetched in the background, whose reply could undo a later choice."""
    is_visit = request.headers.get("Sec-Fetch-Mode", "navigate") == "navigate"
    if is_visit and (language := chosen(request)):
        _set_cookie(response, CHOSEN, language, httponly=False)


@cache
def _title(language: str) -> str:
    with translation.override(language):
        return _("Klondike Solitaire")


def _offer(language: str, version: Version) -> dict[str, Any]:
    link = format_html(
        '<a href="{}" data-language="{}">{}</a>', version.path, language, version.name
    )
    with translation.override(language):
        # Translators: one short line. The link is this language's own name, which cannot inflect.
        line = escape(_("Also available in %(language)s")) % {"language": link}
        return {"version": version, "line": mark_safe(line), "dismiss": _("Dismiss")}


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(status=204)
    _set_cookie(response, DISMISSED, "dismissed", httponly=True)
    return response


def _set_cookie(response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=age, secure=secure, httponly=httponly, samesite="Lax")
