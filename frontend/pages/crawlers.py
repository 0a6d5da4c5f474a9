"""What search engines are told."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from frontend.translation import languages
from games.api.common.links import absolute

from .page_list import PAGES


class Pages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        return [page.name for page in PAGES if page.in_sitemap]

    def location(self, item: str) -> str:
        return reverse(item)

    def get_urls(self, *args: Any, **kwargs: Any) -> list[dict[str, Any]]:
        urls = super().get_urls(*args, **kwargs)
        for alternate in (each for url in urls for each in url["alternates"]):
            if alternate["lang_code"] in languages.NAMES:
                alternate["lang_code"] = languages.hreflang_of(alternate["lang_code"])
        return urls

    # Behind a proxy, the request's own scheme and host are not the public ones.
    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.PUBLIC_URL).scheme or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return urlsplit(settings.PUBLIC_URL).netloc or super().get_domain(site)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        "Disallow: /api/v1/",  # or every crawl would make a player
        "Disallow: /games/",
        "Disallow: /*/games/",
        f"Sitemap: {absolute(request, reverse('sitemap'))}",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
