"""Every page. The URLs, the menu, the sitemap and the service worker all follow this list."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from . import challenges, deal_links, embedding, views


class Page(NamedTuple):
    name: str
    path: str  # after the language's prefix
    view: Callable[..., HttpResponse]
    tab: str | Promise = ""  # its title among the header's tabs
    item: str | Promise = ""  # or in the rest of the menu
    under: str = ""  # the name of the tab that it belongs to
    in_sitemap: bool = False
    offline: bool = False


def _plain(template: str) -> Callable[..., HttpResponse]:
    return partial(views.page, template=f"frontend/{template}.html")


PAGES = (
    Page("table", "", deal_links.table, _("Play"), in_sitemap=True, offline=True),
    Page(
        "draw-3", "draw-3/", partial(views.landing, name="draw-3"), under="table", in_sitemap=True
    ),
    Page("vegas", "vegas/", partial(views.landing, name="vegas"), under="table", in_sitemap=True),
    Page("daily", "daily/", views.daily_deals, _("Daily deal"), in_sitemap=True, offline=True),
    Page("challenges", "challenges/", _plain("challenge/list_page"), _("Challenges")),
    Page("challenge", "challenges/<uuid:challenge_id>/", challenges.challenge),
    Page("watch", "challenges/<uuid:challenge_id>/entries/<uuid:entry_id>/", _plain("review/page")),
    Page("learn", "learn/", views.learn, _("Learn"), in_sitemap=True, offline=True),
    Page("drills", "learn/drills/", views.drills, under="learn", in_sitemap=True, offline=True),
    Page("rules", "rules/", views.rules, under="learn", in_sitemap=True),
    Page("stats", "stats/", _plain("stats/page"), _("Statistics")),
    Page("trophies", "trophies/", _plain("trophies/page"), item=_("Trophies"), under="stats"),
    Page("data", "data/", _plain("data/page"), item=_("Devices and data")),
    Page("privacy", "privacy/", _plain("site/privacy"), item=_("Privacy"), in_sitemap=True),
    Page("join", "join/", _plain("join/page")),
    Page("offline", "offline/", _plain("site/offline"), offline=True),
    Page("typed-deal", "deal/", deal_links.typed_deal),
    Page("deal", "deal/<number>/", deal_links.shared_deal),
    Page("review", "games/<uuid:game_id>/", views.review),
    Page("embed", "embed/", embedding.embed),
)
