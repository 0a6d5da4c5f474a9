"""Pages carry only a player's look. Their scripts ask the API for the rest."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from django.views.decorators.vary import vary_on_headers

from frontend.assets import storage
from frontend.translation import language_choice
from games import outages
from games.api.common.links import absolute
from games.deals import daily
from games.engine import notation
from games.engine.position import COLUMNS
from games.models import Player
from games.players import identity, options
from games.stats.dailies import BRONZE_DAYS, SILVER_DAYS
from lessons import course, pictures, tables

TABLE = "frontend/home/page.html"


@require_safe
@gzip_page
@cache_control(private=True, no_cache=True)
@ensure_csrf_cookie
@vary_on_headers("Accept-Language")
def page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    # A shared deal has been offered by the time anyone changes language, and must not be again.
    is_table = template == TABLE
    path = reverse("table") if is_table else escape_uri_path(request.path)
    here = "table" if is_table else request.resolver_match and request.resolver_match.url_name
    usual = {
        "here": here,
        "embedding": bool(settings.EMBEDDERS),
        "contact": settings.CONTACT,
        "picture": absolute(request, reverse("picture")),
    }
    chosen = _options_of(request) | ({"scoring": "vegas"} if here == "vegas" else {})
    frame = options_context(chosen) | _header_context(request, path)
    response = render(request, template, usual | frame | context)
    response["X-Release"] = storage.release()
    language_choice.renew(request, response)
    return response


def site_name() -> str:
    return settings.SITE_NAME or _("Klondike Solitaire")


def _header_context(request: HttpRequest, path: str) -> dict[str, object]:
    return {"site_name": site_name(), **language_choice.context(request, path)}


def options_context(chosen: options.Options) -> dict[str, object]:
    look = (name for name, option in options.OPTIONS.items() if option.is_look)
    return {
        "look": {name.replace("_", "-"): str(chosen[name]).lower() for name in look},
        "default_options": options.DEFAULTS,
        "designs": options.OPTIONS["design"],
        "offered": [each for each in options.OPTIONS.items() if each[1].title],
    }


def _options_of(request: HttpRequest) -> options.Options:
    """Without the database the page still comes, and its script waits for the game."""
    with suppress(Player.DoesNotExist, *outages.DATABASE_DOWN):
        if credential := identity.by_session(request.session):
            chosen = options.read(credential.player_id)
            request.session.modified = True  # every visit renews the cookie
            return chosen
    return options.DEFAULTS


def landing(request: HttpRequest, name: str) -> HttpResponse:
    """The table in one mode, for those who have searched for that."""
    picture = absolute(request, reverse("page-picture", args=[name]))
    return page(
        request, f"frontend/home/{name.replace('-', '_')}.html", landing=name, picture=picture
    )


def rules(request: HttpRequest) -> HttpResponse:
    picture = absolute(request, reverse("page-picture", args=["rules"]))
    fresh_deal = pictures.picture(pictures.FRESH_DEAL, COLUMNS)
    return page(request, "frontend/rules/page.html", fresh_deal=fresh_deal, picture=picture)


def learn(request: HttpRequest) -> HttpResponse:
    fresh_deal = pictures.picture(pictures.FRESH_DEAL, COLUMNS)
    return page(
        request,
        "lessons/learn.html",
        steps=pictures.illustrated_steps(),
        fresh_deal=fresh_deal,
        themes=course.outline(),
        practice=notation.format_position(tables.PRACTICE),
    )


def drills(request: HttpRequest) -> HttpResponse:
    return page(request, "lessons/drills.html", **course.page())


@require_safe
@gzip_page
@conditional_page
@cache_control(no_cache=True)
def theme_drills(request: HttpRequest, theme: str) -> HttpResponse:
    """The service worker keeps each theme that has been opened."""
    if theme not in (each.name for each in course.themes()):
        raise Http404
    drills = {"results": course.drills_of(theme)}
    headers = {"X-Release": storage.release()}
    return JsonResponse(drills, headers=headers, json_dumps_params={"ensure_ascii": False})


def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return page(request, "frontend/review/page.html", game_id=game_id, themes=course.themes())


def daily_deals(request: HttpRequest) -> HttpResponse:
    days = {"today": daily.today(), "first_day": daily.FIRST_DAY}
    return page(request, "frontend/daily/page.html", **days, bronze=BRONZE_DAYS, silver=SILVER_DAYS)


def error_page(request: HttpRequest, status: int, message: str) -> HttpResponse:
    context = options_context(options.DEFAULTS) | _header_context(request, reverse("table"))
    return render(
        request, "frontend/site/error.html", context | {"message": message}, status=status
    )


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"frontend/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "id": "/",  # one app, whichever language it is installed from
        "scope": "/",
        "name": site_name(),
        "short_name": settings.SITE_NAME or _("Solitaire"),
        "start_url": reverse("table"),
        "display": "standalone",
        "background_color": "#1a6847",
        "theme_color": "#0e3d2c",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
