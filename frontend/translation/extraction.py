"""Finds the text in the source, and brings each catalog up to date with it."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

from . import catalog

ROOT = Path(__file__).parents[2]
FOLDERS = ("solitaire", "games", "lessons", "frontend")
METHODS = {".py": "python", ".html": "python", ".js": "javascript"}
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "gettext_noop": None}
KEYWORDS["pgettext_lazy"] = DEFAULT_KEYWORDS["pgettext"]
OPTIONS = {"parse_template_string": True}


def template() -> Catalog:
    found = Catalog()
    for path in _sources():
        text = path.read_text("utf-8")
        if path.suffix == ".html":
            # Django turns a template into gettext calls among filler, which only needs dedenting.
            text = re.sub(r"(?m)^\s+", "", templatize(text))
        source, place = BytesIO(text.encode()), [(path.relative_to(ROOT).as_posix(), 0)]
        messages = extract(
            METHODS[path.suffix],
            source,
            KEYWORDS,
            ["Translators:"],
            OPTIONS,
            strip_comment_tags=True,
        )
        for _, message, comments, context in messages:
            found.add(message, locations=place, auto_comments=comments, context=context)
    return found


def update(language: str, found: Catalog) -> Catalog:
    """A changed English text keeps its old translation, marked fuzzy."""
    exists = catalog.path_of(language).exists()
    translated = catalog.read(language) if exists else Catalog(to_locale(language), fuzzy=False)
    translated.update(found, update_creation_date=False)
    write(language, translated)
    return translated


def write(language: str, translated: Catalog) -> None:
    body = BytesIO()
    write_po(body, translated, 0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    # Babel's own header would name made-up translators and change with every run.
    fields = {
        "Language": to_locale(language),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": translated.plural_forms,
    }
    lines = ["# Model-translated. The terms are in ../glossary.md.", 'msgid ""', 'msgstr ""']
    lines += [f'"{name}: {value}\\n"' for name, value in fields.items()]
    catalog.path_of(language).parent.mkdir(parents=True, exist_ok=True)
    catalog.path_of(language).write_bytes("\n".join([*lines, "", ""]).encode() + body.getvalue())


def _sources() -> Iterator[Path]:
    for folder in FOLDERS:
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in METHODS and "node_modules" not in path.parts:
                yield path
