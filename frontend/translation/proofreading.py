"""What can be checked in a translation without knowing its language."""

import re
from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message

from .catalog import plural_forms

PLACEHOLDER = re.compile(r"%\(\w+\)s|\{\w+\}")
COUNT = "%(count)s"


def faults(translated: Catalog, source: Catalog) -> Iterator[str]:
    forms = plural_forms(translated)
    for wanted in source:
        if wanted.id:
            found = translated.get(_texts(wanted.id)[0], wanted.context)
            yield from (f"{fault}: {wanted.id!r}" for fault in _faults(found, wanted, forms))
    for message in translated:
        if message.id and not source.get(_texts(message.id)[0], message.context):
            yield f"no longer in the source: {message.id!r}"


def _faults(found: Message | None, wanted: Message, forms: list[int]) -> Iterator[str]:
    texts = _texts(found.string) if found else [""]
    if not found or not all(map(str.strip, texts)):
        yield "missing"
        return
    if found.fuzzy:
        yield "fuzzy"
    # Scripts get only the messages whose places say that they use them.
    if {path for path, _ in found.locations} != {path for path, _ in wanted.locations}:
        yield "places out of date"
    if len(texts) != (max(forms) + 1 if wanted.pluralizable else 1):
        yield "wrong number of plural forms"
    needed = set(PLACEHOLDER.findall(_texts(wanted.id)[-1]))
    in_markup = any(path.endswith(".html") for path, _ in wanted.locations)
    for form, text in enumerate(texts):
        # A form for just one number, such as Arabic's dual, may say it in a word.
        optional = {COUNT} if wanted.pluralizable and forms.count(form) == 1 else set()
        if not needed - optional <= set(PLACEHOLDER.findall(text)) <= needed:
            yield "mismatched placeholder"
        if re.search("[%{}]", PLACEHOLDER.sub("", text)):
            yield "stray % or brace"
        if in_markup and re.search('["<>&]', text):  # Django trusts a template's own text
            yield 'one of " < > & in a page'


def _texts(value: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(value) if isinstance(value, tuple | list) else [value or ""]
