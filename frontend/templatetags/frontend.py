from datetime import date
from functools import cache
from html import unescape
from typing import Any
from urllib.parse import urljoin

from babel.dates import format_date
from django import template
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import mark_safe
from django.utils.translation import to_locale

from frontend.assets import faces, modules
from frontend.translation import languages
from frontend.translation.catalog import script_catalog
from lessons.pictures import Slot

register = template.Library()

GAME_FACTS = {
    "@type": ["VideoGame", "WebApplication"],
    "applicationCategory": "GameApplication",
    "operatingSystem": "Any",
    "playMode": "SinglePlayer",
    "offers": {"@type": "Offer", "price": "0", "priceCurrency": "USD"},
}
PERSIAN_DIGITS = {ord("0") + digit: 0x06F0 + digit for digit in range(10)}


class PlainEncoder(DjangoJSONEncoder):
    """Escapes would take two or three times the bytes of most alphabets."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.ensure_ascii = False


@register.simple_tag
@cache
def card_faces() -> str:
    drawings = {"ranks": faces.RANK_STROKES, "suits": faces.SUIT_OUTLINES, "faces": faces.faces()}
    return render_to_string("frontend/board/faces.svg", drawings)


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>',
        name,
    )


@register.inclusion_tag("frontend/board/slots.html")
def slots(piles: dict[str, list[Slot]] | None, *name: str) -> dict[str, list[Slot]]:
    return {"slots": (piles or {}).get("".join(name), [])}


@register.inclusion_tag("frontend/board/hand.html")
def hand(cards: str) -> dict[str, list[str]]:
    """A fan of cards, as decoration. A question mark is one that is face down."""
    return {"cards": [card.strip("?") for card in cards.split()]}


@register.filter
def data_script(value: object, element_id: str) -> str:
    return json_script(value, element_id, encoder=PlainEncoder)


@register.simple_tag(takes_context=True)
def json_ld(context: template.Context, kind: str, title: str, description: str) -> str:
    """What a search engine is told of a page, in schema.org's terms."""
    version, site = context["version"], context["site_name"]
    facts = {
        "@context": "https://schema.org",
        "name": unescape(title),
        "description": unescape(description),
        "url": version.url,
        "image": context["picture"],
        "inLanguage": version.tag,
        "isAccessibleForFree": True,
        "isPartOf": {"@type": "WebSite", "name": site, "url": urljoin(version.url, "/")},
    }
    own = GAME_FACTS if kind == "game" else {"@type": "Article", "headline": facts["name"]}
    script = data_script(facts | own, "about")
    return mark_safe(script.replace("application/json", "application/ld+json", 1))


@register.filter
def language_tag(language: str) -> str:
    return languages.tag_of(language)


@register.filter
def digits(number: object) -> str:
    """As Intl writes numbers in scripts: of our languages, only Persian has its own digits."""
    return str(number).translate(PERSIAN_DIGITS if languages.active() == "fa" else {})


@register.filter
def long_date(day: date) -> str:
    """From CLDR, since Django has no Filipino."""
    return digits(format_date(day, "long", to_locale(languages.active())))


@register.simple_tag
def page_script(entry: str) -> str:
    """A page's module and its texts. All that it imports is fetched at once, not level by level."""
    if settings.DEVELOPMENT:
        _script_tags.cache_clear()
    return _script_tags(entry, languages.active())


@cache
def _script_tags(entry: str, language: str) -> str:
    first, *rest = (static(f"frontend/{module}") for module in modules.at_once(entry))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', zip(rest))
    used, texts = modules.at_any_time(entry), ""
    if "ui/i18n.js" in used:
        texts = data_script(script_catalog(language, tuple(used)), "catalog")
    return format_html('{}<script type="module" src="{}"></script>{}', texts, first, preloads)
