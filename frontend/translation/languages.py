"""The languages that the site speaks, and which of them a visitor means."""

import re

from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header

SOURCE = "en"
# By URL prefix, each under its own name, in the picker's order.
NAMES = {
    "en": "English",
    "id": "Bahasa Indonesia",
    "ms": "Bahasa Melayu",
    "de": "Deutsch",
    "es": "Español",
    "fil": "Filipino",
    "fr": "Français",
    "it": "Italiano",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt-br": "Português (Brasil)",
    "vi": "Tiếng Việt",
    "tr": "Türkçe",
    "ru": "Русский",
    "uk": "Українська",
    "ar": "العربية",
    "fa": "فارسی",
    "he": "עברית",
    "hi": "हिन्दी",
    "th": "ไทย",
    "zh-hans": "简体中文",
    "zh-hant": "繁體中文",
    "ja": "日本語",
    "ko": "한국어",
}
_OTHER_CODES = {"tl": "fil", "pt": "pt-br", "iw": "he", "in": "id", "yue": "zh-hant"}
_TRADITIONAL = {"hant", "tw", "hk", "mo"}


def match(tag: str) -> str | None:
    """Ours for a tag such as de-AT, zh_TW or tl."""
    if not re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{1,8})*", tag := tag.strip().lower()):
        return None
    language, *rest = re.split("[-_]", tag)
    if language == "zh":
        return "zh-hant" if _TRADITIONAL & set(rest) and "hans" not in rest else "zh-hans"
    return language if language in NAMES else _OTHER_CODES.get(language)


def preferred(accept_language: str) -> str | None:
    wanted = (tag for tag, quality in parse_accept_lang_header(accept_language) if quality)
    return next(filter(None, map(match, wanted)), None)


def tag_of(language: str) -> str:
    """As BCP 47 writes it: pt-BR, zh-Hans."""
    first, _, rest = language.partition("-")
    return f"{first}-{rest.upper() if len(rest) == 2 else rest.title()}" if rest else first


def hreflang_of(language: str) -> str:
    """Search engines know only two-letter codes."""
    return "tl" if language == "fil" else tag_of(language)


def prefix_of(language: str) -> str:
    return "" if language == SOURCE else f"/{language}"


def active() -> str:
    return get_language() or SOURCE
