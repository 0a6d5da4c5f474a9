import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from frontend.translation import catalog, extraction, proofreading

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"

#: table.js
msgid "%(count)s card"
msgid_plural "%(count)s cards"
msgstr[0] "Jedna karta"
msgstr[1] "%(count)s karty"
msgstr[2] "%(count)s kart"

#: table.html
msgid "Moves"
msgstr "Ruchy"
"""  # noqa: E501


@pytest.fixture(scope="module")
def source():
    return extraction.template()


def parse(text):
    return read_po(BytesIO(text.encode()))


@pytest.mark.parametrize("language", catalog.TRANSLATED)
def test_every_catalog_is_complete(language, source):
    assert list(proofreading.faults(catalog.read(language), source)) == []
    assert (catalog.path_of(language).parent.parent / "glossary.md").read_text().count("\n|") > 20


@pytest.mark.parametrize(
    ("good", "bad", "fault"),
    [
        ('"Ruchy"', '""', "missing"),
        ('msgid "Moves"', 'msgid "Turns"', "missing"),
        ('msgid "Moves"', '#, fuzzy\nmsgid "Moves"', "fuzzy"),
        ("%(count)s karty", "karty", "mismatched placeholder"),
        ("%(count)s karty", "%(liczba)s karty", "mismatched placeholder"),
        ('msgstr[2] "%(count)s kart"', "", "missing"),
        ("%(count)s karty", "%(count)s karty 5%", "stray % or brace"),
        ("Ruchy", "<b>Ruchy", 'one of " < > & in a page'),
        ("#: table.js", "#: table.py", "places out of date"),
    ],
)
def test_each_kind_of_fault_is_found(good, bad, fault):
    assert list(proofreading.faults(parse(POLISH), parse(POLISH))) == []
    found = proofreading.faults(parse(POLISH.replace(good, bad)), parse(POLISH))
    assert next(found).startswith(fault)


def test_no_call_in_a_script_escapes_extraction(source):
    for path in (extraction.ROOT / "frontend/static").rglob("*.js"):
        for text in re.findall(r'(?<!p)gettext\(\s*"([^"]+)"', path.read_text()):
            assert source.get(text), text


def test_a_page_gets_only_its_scripts_messages_and_plural_forms():
    polish = catalog.script_catalog("pl")
    assert polish["messages"]["replay|Play"]
    assert "What is Klondike?" not in polish["messages"]
    assert [polish["forms"][count] for count in (1, 2, 5, 12, 122)] == list("01221")
    assert catalog.script_catalog("en")["messages"] == {}


@pytest.mark.parametrize("language", catalog.TRANSLATED)
def test_python_and_scripts_choose_the_same_plural_form(language, static_files):
    scripts = catalog.script_catalog(language)
    one, many = "stock, %(count)s card", "stock, %(count)s cards"
    with translation.override(language):
        for count in range(120):
            form = scripts["messages"][one][int(scripts["forms"][count])]
            assert translation.ngettext(one, many, count) == form


def test_a_corrected_catalog_is_compiled_again(settings, tmp_path, monkeypatch):
    settings.CATALOG_DIR, settings.LOCALE_PATHS = tmp_path, [tmp_path / "compiled"]
    monkeypatch.setattr(catalog, "TRANSLATED", ["pl"])
    catalog.path_of("pl").parent.mkdir(parents=True)
    for word in ("Ruchy", "Posunięcia"):
        catalog.path_of("pl").write_text(POLISH.replace("Ruchy", word))
        catalog.compile_all()
        assert word.encode() in (tmp_path / "compiled/pl/LC_MESSAGES/django.mo").read_bytes()
