"""A language's one gettext catalog, as Django needs it and as scripts do."""

import gettext
import os
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_locale

from . import languages

TRANSLATED = [language for language in languages.NAMES if language != languages.SOURCE]


def path_of(language: str) -> Path:
    return Path(settings.CATALOG_DIR, to_locale(language), "LC_MESSAGES", "django.po")


def read(language: str) -> Catalog:
    if language == languages.SOURCE:  # its text is in the source
        return Catalog(locale=language)
    try:
        with path_of(language).open("rb") as file:
            return read_po(file, abort_invalid=True)
    except (OSError, ValueError, PoFileError) as error:
        raise ImproperlyConfigured(f"Cannot read {path_of(language)}: {error}") from error


def compile_all() -> None:
    """In Python, since players' machines have no gettext. Only what has changed is redone."""
    for language in TRANSLATED:
        folder = Path(settings.LOCALE_PATHS[0], to_locale(language), "LC_MESSAGES")
        stamp = folder / "source.sha256"
        digest = sha256(path_of(language).read_bytes()).hexdigest()
        if stamp.exists() and stamp.read_text() == digest:
            continue
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"draft-{os.getpid()}"
        with draft.open("wb") as file:
            write_mo(file, read(language))
        draft.replace(folder / "django.mo")
        stamp.write_text(digest)


def script_catalog(language: str, scripts: tuple[str, ...] = (".js",)) -> dict[str, Any]:
    """The messages of the scripts whose paths end so."""
    messages, forms = _of_scripts(language)
    used = (each for each in messages if any(path.endswith(scripts) for path, _ in each.locations))
    return {"messages": {_key(each): each.string for each in used}, "forms": forms}


@cache
def _of_scripts(language: str) -> tuple[list[Message], str]:
    catalog = read(language)
    messages = [
        message
        for message in catalog
        if any(source.endswith(".js") for source, _ in message.locations) and not message.fuzzy
    ]
    # A table, not the rule itself, so that the page needs no eval.
    return messages, "".join(map(str, plural_forms(catalog)))


def plural_forms(catalog: Catalog) -> list[int]:
    """The form that each count takes. From 100 on, the rules repeat every hundred."""
    form_of = gettext.c2py(catalog.plural_expr)
    return [form_of(count) for count in range(200)]


def _key(message: Message) -> str:
    text = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}|{text}" if message.context else text
