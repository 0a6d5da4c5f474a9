"""Links that a chat or an email has damaged on the way."""

import re
from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from games.engine.deal_formats import STRAY

View = Callable[..., HttpResponse]


def unescaped(view: View) -> View:
    """With `&amp;draw=3`, a link would silently open Draw 1."""

    @wraps(view)
    def mending(request: HttpRequest, **parts: object) -> HttpResponse:
        query = request.META.get("QUERY_STRING", "")
        if (mended := re.sub("&(amp(;|%3B))+", "&", query, flags=re.IGNORECASE)) != query:
            return HttpResponseRedirect(f"{escape_uri_path(request.path)}?{mended}")
        return view(request, **parts)

    return mending


def without_stray_marks(request: HttpRequest) -> HttpResponse | None:
    """For an address that is not found, and has taken a sentence's punctuation along."""
    path = request.path.rstrip(STRAY + "/") + "/"
    is_mended = path != request.path.rstrip("/") + "/" and is_valid_path(path)
    return HttpResponseRedirect(escape_uri_path(path)) if is_mended else None
