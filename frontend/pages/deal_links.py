"""Links to a deal, as people share and type them."""

from contextlib import suppress
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from frontend.templatetags.frontend import long_date
from games import outages
from games.api.common import datetimes
from games.api.common.links import absolute
from games.api.common.wording import FAULTS
from games.deals import daily
from games.engine import deal_formats, notation
from games.engine.deal_formats import STRAY
from games.engine.ruleset import Ruleset
from games.models import DailyDeal

from .views import TABLE, error_page, page


def table(request: HttpRequest) -> HttpResponse:
    """With `daily`, its script then offers that day's deal."""
    if not (typed := request.GET.get("daily", "").strip(STRAY)):
        return page(request, TABLE)
    day = None
    with suppress(ValidationError):
        day = datetimes.read_day(typed)
    if day is None or not daily.FIRST_DAY <= day <= daily.latest_day():
        return error_page(request, 404, _("There is no daily deal for that date."))
    if not (draw := _draw_of(request)):
        return error_page(request, 400, _("The link’s draw must be 1 or 3."))
    number = None
    with suppress(*outages.DATABASE_DOWN):
        number = (
            DailyDeal.objects.filter(date=day, draw=draw).values_list("number", flat=True).first()
        )
    title = _("The daily deal of %(date)s, %(mode)s") % {
        "date": long_date(day),
        "mode": _mode(draw),
    }
    return page(request, TABLE, daily=day.isoformat(), **_unfurled(request, title, number))


def shared_deal(request: HttpRequest, number: str) -> HttpResponse:
    """The table, whose script then offers this deal."""
    try:
        deck, deal, _ruleset = deal_formats.from_link_part(number)
    except notation.UnreadableError as error:
        return error_page(request, 404, FAULTS[error.fault] % {"text": error.text})
    if not (draw := _draw_of(request)):
        return error_page(request, 400, _("The link’s draw must be 1 or 3."))
    if _passes_of(request) is None:
        return error_page(request, 400, _("The link’s passes must be 1 or 3."))
    if deal is None:
        title = _("A custom deck, %(mode)s.") % {"mode": _mode(draw)}
        return page(
            request, TABLE, deal=deal_formats.code_of(deck), **_unfurled(request, title, None)
        )
    title = _("Klondike deal %(deal)s, %(mode)s") % {"deal": deal, "mode": _mode(draw)}
    return page(request, TABLE, deal=str(deal), **_unfurled(request, title, deal))


def _draw_of(request: HttpRequest) -> int | None:
    return {"": 1, "1": 1, "3": 3}.get(request.GET.get("draw", "").strip(STRAY))


def _passes_of(request: HttpRequest) -> int | None:
    """0 is unlimited."""
    return {"": 0, "1": 1, "3": 3}.get(request.GET.get("passes", "").strip(STRAY))


def _mode(draw: int) -> str:
    return _("Draw 1") if draw == 1 else _("Draw 3")


def _unfurled(request: HttpRequest, title: str, deal: int | None) -> dict[str, str]:
    picture = {"picture": absolute(request, reverse("picture", args=[deal]))} if deal else {}
    return {"link_title": title, "link": absolute(request, request.get_full_path()), **picture}


@require_safe
def typed_deal(request: HttpRequest) -> HttpResponse:
    try:
        deck, deal, ruleset = deal_formats.read(request.GET.get("number", ""))
    except notation.UnreadableError as error:
        return error_page(request, 400, FAULTS[error.fault] % {"text": error.text})
    ruleset = ruleset or Ruleset(3 if request.GET.get("draw") == "3" else 1, _passes_of(request))
    query = urlencode({name: value for name, value in ruleset._asdict().items() if value})
    return redirect(f"{reverse('deal', args=[deal or deal_formats.code_of(deck)])}?{query}")
