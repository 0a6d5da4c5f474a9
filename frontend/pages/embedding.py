"""The table alone, for other sites' frames. It neither reads nor sets a cookie."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from frontend.translation import languages
from games.players import options

from .views import options_context

THEMES = options.OPTIONS["theme"].choices


@require_safe
@gzip_page
@cache_control(no_cache=True)
@xframe_options_exempt
def embed(request: HttpRequest) -> HttpResponse:
    asked = {name: str(value).strip().lower() for name, value in request.GET.items() if value}
    language = languages.match(asked.get("lang", languages.active()))
    draw, theme = asked.get("draw", ""), asked.get("theme", "system")
    passes = asked.get("passes", "")
    with translation.override(language or languages.active()):
        if not settings.EMBEDDERS:
            return _refuse(request, 404, _("This site does not offer its game for embedding."))
        for name, allowed, good in (
            ("lang", languages.NAMES, language),
            ("draw", "13", draw in ("", "1", "3")),
            ("passes", "13", passes in ("", "1", "3")),
            ("theme", THEMES, theme in THEMES),
        ):
            if not good:
                message = _("The parameter %(name)s must be one of: %(choices)s.")
                return _refuse(
                    request, 400, message % {"name": name, "choices": ", ".join(allowed)}
                )
        context = options_context(options.DEFAULTS | {"theme": theme})
        context |= {"embedded": True, "draw": draw, "passes": passes}
        return render(request, "frontend/embed/page.html", context)


def _refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    context = {"message": message, "embedded": True}
    return render(request, "frontend/site/error.html", context, status=status)
