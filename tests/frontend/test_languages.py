import re

import pytest

from frontend.translation import catalog
from frontend.translation.languages import NAMES, prefix_of, tag_of
from tests.support.players import Player


def offer_in(page):
    found = re.search(r'class="offer" lang="(.*?)".*?<a href="(.*?)".*?>(.*?)</a>', page, re.DOTALL)
    return found and found.groups()


@pytest.mark.parametrize("language", NAMES)
def test_every_page_comes_in_every_language(language, read):
    prefix, direction = prefix_of(language), "rtl" if language in ("ar", "fa", "he") else "ltr"
    for path in (
        "/",
        "/learn/",
        "/learn/drills/",
        "/daily/",
        "/stats/",
        "/trophies/",
        "/draw-3/",
        "/vegas/",
        "/rules/",
        "/join/",
        "/data/",
        "/privacy/",
    ):
        page = read(prefix + path)
        assert f'<html lang="{tag_of(language)}" dir="{direction}"' in page
        assert f'rel="canonical" href="http://localhost{prefix}{path}"' in page
        assert dict(
            re.findall(r'rel="alternate" hreflang="(.*?)" href="http://localhost(.*?)"', page)
        ) == {
            "x-default": path,
            **{tag_of(each).replace("fil", "tl"): prefix_of(each) + path for each in NAMES},
        }
        own_links = re.findall(
            r'<a (?:class="[^"]*" )?href="(/(?!api/)[^"]*)"(?![^>]*data-language)', page
        )
        assert own_links
        assert all(link.startswith(f"{prefix}/") for link in own_links)


def test_the_sitemap_lists_each_language_with_its_alternates(read):
    entries = re.findall("<url>(.*?)</url>", read("/sitemap.xml"))
    assert len(entries) == 8 * 24
    assert any("<loc>http://localhost/zh-hant/learn/</loc>" in entry for entry in entries)
    assert 'hreflang="tl" href="http://localhost/fil/"' in entries[0]
    assert {entry.count("hreflang") for entry in entries} == {25}


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT,en;q=0.5", "de"),
        ("sv,fr;q=0.8,en;q=0.7", "fr"),
        ("zh-TW", "zh-hant"),
        ("zh-HK", "zh-hant"),
        ("zh-Hans-HK", "zh-hans"),
        ("zh", "zh-hans"),
        ("tl", "fil"),
        ("pt", "pt-br"),
        ("pt-PT", "pt-br"),
        ("en-GB,de;q=0.9", None),
        ("de;q=0", None),
        ("sv,*", None),
        ("<nonsense>", None),
    ],
)
def test_the_visitors_language_is_offered_in_that_language(read, accepted, language):
    page = read("/learn/", accept_language=accepted)
    assert '<html lang="en"' in page
    assert offer_in(page) == (
        language and (tag_of(language), f"/{language}/learn/", NAMES[language])
    )
    assert "Also available" not in page


def test_english_is_offered_too_and_a_shared_deal_only_once(read):
    assert offer_in(read("/ja/deal/42/", accept_language="en-US")) == ("en", "/", "English")
    assert offer_in(read("/ja/", accept_language="ja")) is None


@pytest.mark.parametrize(
    ("guess", "target"),
    [
        ("/de", "/de/"),
        ("/en/learn/?a=b", "/learn/?a=b"),
        ("/pt?from=a", "/pt-br/?from=a"),
        ("/zh-TW/daily/", "/zh-hant/daily/"),
        ("/tl/", "/fil/"),
        ("/en//other.example/", "/other.example/"),
        ("/en/\\other.example/", "/%5Cother.example/"),
    ],
)
def test_a_guessed_prefix_leads_to_ours(visitor, guess, target):
    assert visitor.get(guess).headers["Location"] == target


def test_a_choice_is_renewed_by_a_visit_and_not_by_a_fetch_in_the_background(visitor):
    assert visitor.put("/language/xx/").status_code == 404
    assert visitor.post("/language/ja/").status_code == 405
    assert visitor.put("/language/ja/").cookies["language"].value == "ja"
    visit, fetch = (
        visitor.get("/learn/", headers={"Sec-Fetch-Mode": mode}) for mode in ("navigate", "cors")
    )
    assert visit.cookies["language"]["max-age"] == 400 * 24 * 3600
    assert "language" not in fetch.cookies


def test_an_error_page_is_in_its_language(read):
    assert catalog.read("de")["There is no page at this address."].string in read("/de/nowhere/")


@pytest.mark.parametrize("language", ["fil", "ms", "ar"])
def test_the_apis_messages_follow_accept_language(visitor, language):
    player, words = Player(), catalog.read(language)
    game = player.start()["id"]
    for body, message in (
        ({"moves": "recycle"}, "The waste turns over only when the stock is empty."),
        ({}, "This field is required."),
    ):
        reply = player.send("POST", f"games/{game}/move/", body, {"Accept-Language": language})
        assert reply.body["error"]["message"].endswith(words[message].string)
        assert player.attempt("move", **body).body["error"]["message"].endswith(message)


@pytest.mark.parametrize(
    "typed",
    ["623.347.347.958", "623\u202f347\u202f347\u202f958", "6,23,34,73,47,958", "۶۲۳٬۳۴۷٬۳۴۷٬۹۵۸"],
)
def test_a_deal_number_can_be_typed_as_any_language_shows_it(visitor, typed):
    reply = visitor.get("/hi/deal/", {"number": typed})
    assert reply.headers["Location"] == "/hi/deal/623347347958/?draw=1"
