import re
import subprocess
from io import BytesIO
from uuid import uuid4

import pytest
from PIL import Image, ImageChops, ImageStat

from frontend.pages import link_pictures
from games.engine.cards import CARDS
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.models import DailyDeal, Player
from tests.support.server import ROOT, fail

SCRIPTS = "frontend/static/frontend/"
ESLINT = f"eslint --config frontend/eslint.config.js --stdin --stdin-filename {SCRIPTS}"


def test_every_page_in_the_sitemap_has_its_own_title_and_description(read):
    addresses = [
        f"http://localhost/{path}" for path in ("", "learn/", "learn/drills/", "daily/", "privacy/")
    ]
    assert set(addresses) < set(re.findall("<loc>(.*?)</loc>", read("/sitemap.xml")))
    pages = [read(address) for address in addresses]
    for pattern in ("<title>(.{20,70})</title>", 'name="description" content="(.{50,160}?)">'):
        assert len({re.search(pattern, page)[1] for page in pages}) == len(pages)
    assert Player.objects.count() == 0


def test_absolute_links_use_the_public_address(read, settings):
    settings.PUBLIC_URL = "https://cards.example"
    assert "Sitemap: https://cards.example/sitemap.xml" in read("/robots.txt")
    assert "<loc>https://cards.example/learn/</loc>" in read("/sitemap.xml")
    assert 'rel="canonical" href="https://cards.example/"' in read("/?start=first")


@pytest.mark.parametrize(
    "path",
    [
        "",
        "learn/",
        "learn/drills/",
        "daily/",
        "stats/",
        "data/",
        "join/",
        "privacy/",
        "nowhere/",
        "deal/0/",
        f"games/{uuid4()}/",
    ],
    ids=lambda path: path[:6],
)
def test_every_page_has_the_one_menu(read, path):
    (menu,) = re.findall('<details class="menu">.*?</nav>', read(f"/{path}"), re.DOTALL)
    for section in ("/", "/daily/", "/learn/", "/stats/", "/data/", "/privacy/"):
        assert f'href="{section}"' in menu
    assert menu.count("data-language=") == 24


def unfurled(page):
    return dict(re.findall('property="og:(.*?)" content="(.*?)"', page))


def test_a_deals_link_unfurls_with_its_face_up_cards(read, visitor):
    DailyDeal.objects.create(date="2020-02-02", draw=3, number=42)
    link, daily = unfurled(read("/deal/42/?draw=3")), unfurled(read("/?daily=2020-02-02&draw=3."))
    assert link["title"] == "Klondike deal 42, Draw 3"
    assert daily["title"] == "The daily deal of February 2, 2020, Draw 3"
    assert link["description"]
    assert link["image"] == daily["image"] != unfurled(read("/de/learn/"))["image"]
    picture = Image.open(BytesIO(visitor.get(link["image"]).content))
    assert picture.size == (int(link["image:width"]), int(link["image:height"]))

    def card_at(column):
        x, y = link_pictures.corner_of(column, column)
        seen = picture.crop((x, y, x + link_pictures.CARD_WIDTH, y + link_pictures.CARD_HEIGHT))
        drawn = {card: link_pictures.card_image(card).convert("RGB") for card in CARDS}
        return min(
            CARDS, key=lambda c: sum(ImageStat.Stat(ImageChops.difference(seen, drawn[c])).sum)
        )

    tops = [column.cards[0] for column in deal(numbered_deck(42), Ruleset(3)).columns]
    assert [card_at(column) for column in range(7)] == tops
    assert visitor.get("/deal/0/picture.jpg").status_code == 404


@pytest.mark.parametrize("day", ["2026-02-30", "soon", "9999-01-01", "1999-12-31"])
def test_a_daily_link_with_a_bad_date_gets_a_clear_page(visitor, day):
    response = visitor.get(f"/?daily={day}&draw=1")
    assert response.status_code == 404
    assert "There is no daily deal for that date." in response.content.decode()


def test_the_sites_name_and_contact_are_settings_and_stay_text(read, settings, tmp_path):
    assert "Contact" not in read("/privacy/")
    settings.SITE_NAME, settings.CONTACT = "Cards <&> Co", ("a@b.example", "mailto:a@b.example")
    page = read("/privacy/")
    assert (page.count("Cards &lt;&amp;&gt; Co"), "<&>" in page) == (3, False)
    assert 'href="mailto:a@b.example"' in page
    assert "SOLITAIRE_CONTACT" in fail(tmp_path, "check", SOLITAIRE_CONTACT="javascript:alert(1)")


def test_the_guide_has_the_passes_and_every_control(read):
    page = read("/")
    rules, controls = (
        page.split(f'id="{name}-title"')[1].split("</section>")[0] for name in ("rules", "controls")
    )
    assert "as often as you like" in rules
    assert {"Stock", "Undo", "Pause", "Right click"} <= set(re.findall("<dt>(.*?)</dt>", controls))
    assert "The clock starts" in controls


def test_the_linters_hold_the_oldest_browsers_and_the_way_of_imports():
    for command, source, fault in (
        (
            "stylelint --stdin --config frontend/stylelint.config.js",
            "a { color: light-dark(red, blue) }",
            "light-dark",
        ),
        (f"{ESLINT}ui/a.js", "document.body.checkVisibility();", "checkVisibility"),
        (f"{ESLINT}ui/a.js", "requestIdleCallback(close);", "requestIdleCallback"),
        (f"{ESLINT}sync/a.js", "import '../ui/dom.js';", "Imports run one way"),
    ):
        words = f"frontend/node_modules/.bin/{command}".split()
        run = subprocess.run(words, cwd=ROOT, input=source, capture_output=True, text=True)
        assert (bool(run.returncode), fault in run.stdout + run.stderr) == (True, True), source
