from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.utils import translation
from django.utils.encoding import escape_uri_path

from games.api.common.middleware import API_ROOT, View

from . import language_choice, languages


def choose_language(get_response: View) -> View:
    """A page's address decides its language, and the API's messages follow Accept-Language."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(API_ROOT):
            language = languages.preferred(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        elif request.path_info == "/":  # what people type, so it keeps to their last choice
            language = language_choice.chosen(request)
        else:
            first, _, rest = request.path_info.removeprefix("/").partition("/")
            language = languages.match(first)
            if language and f"/{first}" != languages.prefix_of(language):
                return _redirect(request, language, rest)
        if language in (None, languages.SOURCE):
            return get_response(request)
        with translation.override(language):
            return get_response(request)

    return middleware


def _redirect(request: HttpRequest, language: str, rest: str) -> HttpResponse:
    """For guesses such as /en/, /pt/ and /zh-TW/."""
    # Two slashes would leave the site.
    path = escape_uri_path(f"{languages.prefix_of(language)}/{rest.lstrip('/')}")
    query = request.META.get("QUERY_STRING", "")
    return HttpResponsePermanentRedirect(f"{path}?{query}" if query else path)
