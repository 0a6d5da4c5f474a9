from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import path

from .pages import challenges, crawlers, deal_links, embedding, link_pictures, offline, views
from .translation import language_choice

pages = i18n_patterns(
    path("", deal_links.table, name="table"),
    path("learn/", views.learn, name="learn"),
    path("learn/drills/", views.drills, name="drills"),
    path("daily/", views.daily_deals, name="daily"),
    path("stats/", views.page, {"template": "frontend/stats/page.html"}, name="stats"),
    path("data/", views.page, {"template": "frontend/data/page.html"}, name="data"),
    path("privacy/", views.page, {"template": "frontend/site/privacy.html"}, name="privacy"),
    path("join/", views.page, {"template": "frontend/join/page.html"}, name="join"),
    path("offline/", views.page, {"template": "frontend/site/offline.html"}),
    path("deal/", deal_links.typed_deal, name="typed-deal"),
    path("deal/<number>/", deal_links.shared_deal, name="deal"),
    path("games/<uuid:game_id>/", views.review, name="review"),
    path(
        "challenges/",
        views.page,
        {"template": "frontend/challenge/list_page.html"},
        name="challenges",
    ),
    path("challenges/<uuid:challenge_id>/", challenges.challenge, name="challenge"),
    path(
        "challenges/<uuid:challenge_id>/entries/<uuid:entry_id>/",
        views.page,
        {"template": "frontend/review/page.html"},
        name="watch",
    ),
    path("embed/", embedding.embed),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    prefix_default_language=False,
)

urlpatterns = [
    path("language-offer/dismiss/", language_choice.dismiss, name="dismiss-offer"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": crawlers.Pages}}, name="sitemap"),
    path("service-worker.js", offline.service_worker),
    path("robots.txt", crawlers.robots),
    path("picture.jpg", link_pictures.picture, name="picture"),
    path("deal/<int:number>/picture.jpg", link_pictures.picture, name="picture"),
    *pages,
    path("", deal_links.table),  # in a chosen language, whose own routes all have its prefix
]
