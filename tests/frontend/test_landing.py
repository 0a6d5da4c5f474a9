"""What search engines and damaged links find."""

import json
import re
from uuid import uuid4

import pytest

PAGES = ("", "draw-3/", "vegas/", "rules/")


def tag(html, pattern):
    return re.search(pattern, html)[1]


@pytest.mark.parametrize("home", ["/", "/fr/", "/ar/"])
def test_each_page_has_its_own_title_description_picture_and_facts(visitor, home):
    found, sitemap = [], visitor.get("/sitemap.xml").content.decode()
    for path in PAGES:
        html = visitor.get(home + path).content.decode()
        facts = json.loads(tag(html, r'application/ld\+json">(.+?)</script>'))
        picture = visitor.get(tag(html, 'og:image" content="(.+?)"'))
        assert (picture["Content-Type"], facts["inLanguage"]) == (
            "image/jpeg",
            home.strip("/") or "en",
        )
        assert facts["url"] == tag(html, 'canonical" href="(.+?)"')
        assert f"<loc>{facts['url']}</loc>" in sitemap
        assert "&#" not in facts["name"] + facts["description"]
        found.append((tag(html, "<title>(.+?)<"), facts["description"], picture.content))
    assert [len(set(column)) for column in zip(*found, strict=True)] == [len(PAGES)] * 3


def test_a_link_that_was_damaged_on_its_way_leads_where_it_meant(visitor):
    race = f"/challenges/{uuid4()}/"
    for damaged, meant in {
        "/deal/42/?passes=3&amp;draw=3": "/deal/42/?passes=3&draw=3",
        "/de/?daily=2026-01-01&amp;amp;draw=3": "/de/?daily=2026-01-01&draw=3",
        race + ")": race,
        race[:-1] + ").": race,
        "/de/daily/.": "/de/daily/",
    }.items():
        assert visitor.get(damaged)["Location"] == meant
    assert visitor.get("/nowhere/)").status_code == 404
