from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import path

from .pages import crawlers, deal_links, link_pictures, offline, views
from .pages.mended_links import unescaped
from .pages.page_list import PAGES
from .translation import language_choice

pages = i18n_patterns(
    *(path(page.path, unescaped(page.view), name=page.name) for page in PAGES),
    path("learn/drills/<slug:theme>.json", views.theme_drills),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    prefix_default_language=False,
)

urlpatterns = [
    path("language/<slug:language>/", language_choice.choose),
    path("language-offer/dismiss/", language_choice.dismiss, name="dismiss-offer"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": crawlers.Pages}}, name="sitemap"),
    path("service-worker.js", offline.service_worker),
    path("robots.txt", crawlers.robots),
    path("picture.jpg", link_pictures.picture, name="picture"),
    path("<slug:name>/picture.jpg", link_pictures.page_picture, name="page-picture"),
    path("deal/<int:number>/picture.jpg", link_pictures.picture, name="picture"),
    *pages,
    path("", unescaped(deal_links.table)),  # in a chosen language, whose own routes have its prefix
]
