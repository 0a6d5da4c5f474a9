import pytest
from playwright.sync_api import expect

from games.players.options import DEFAULTS, OPTIONS
from tests.support.tables import OPENING, deck_with

TAKE_DOWN = {"deck": deck_with("3H 6H AC 2C 9D 7C KS"), "draw": 1, "moves": "AC>f 2C>f"}


def test_every_option_is_saved_and_reaches_another_tab(open_tab):
    tab = open_tab()
    other = open_tab(beside=tab)
    tab.button("options").click()
    offered = {name: list(each.choices) for name, each in OPTIONS.items() if each.title}
    chosen = {name: choices[-1] for name, choices in offered.items() if choices}
    for name, value in chosen.items():
        tab.page.locator(f"input[name={name}][value={value}]").check()
    for name in [name for name, choices in offered.items() if not choices]:
        chosen[name] = not DEFAULTS[name]
        tab.page.locator(f"input[name={name}]").set_checked(chosen[name])
    expect(other.page.locator("input[name=letter_keys]")).not_to_be_checked()
    tab.ready()  # the other tab hears through storage, which may be before the server does
    assert tab.player.get("me/")["options"] == DEFAULTS | chosen
    assert set(chosen) == set(DEFAULTS) - {"draw", "winnable", "passes", "level", "scoring"}
    expect(other.stat("time")).to_be_hidden()
    expect(other.page.locator(".results")).to_be_hidden()
    expect(other.page.locator("html")).to_have_css("color-scheme", "dark")
    assert other.pile("stock").bounding_box()["x"] > other.pile("fS").bounding_box()["x"]


@pytest.mark.moving
def test_autoplay_never_snatches_back_a_card(tab):
    def line_after_a_while():
        tab.page.clock.run_for(5000)  # every timer that is due by then fires now
        tab.assert_in_step()
        return tab.player.line()

    tab.page.clock.install()
    tab.load(OPENING)
    tab.tap_stock()
    assert line_after_a_while() == ["draw"], "it is off by default"

    tab.set_options(autoplay=True)
    tab.load(OPENING)
    assert line_after_a_while() == [], "an untouched deal stays untouched"
    tab.tap_stock()
    expect(tab.pile("fC").locator("[data-card]")).to_have_count(2)
    played = line_after_a_while()
    assert "3C>f" not in played, "it is not safe"
    tab.button("undo").click()
    assert line_after_a_while() == played[:-1]

    tab.load(TAKE_DOWN)
    tab.drag("2C", "t1")
    assert line_after_a_while()[-1] == "2C>t1"
    tab.tap_stock()
    expect(tab.pile("fC").locator("[data-card]")).to_have_count(2)


def test_sounds_are_made_only_when_asked_for(open_tab):
    count = """window.notes = 0;
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (at) { notes++; start.call(this, at); };"""
    tab = open_tab(prepare=lambda page: page.add_init_script(count))
    tab.play(["draw"])
    assert tab.page.evaluate("notes") == 0
    tab.set_options(sounds=True)
    tab.play(["draw"])
    assert tab.page.evaluate("notes") == 1


def test_the_site_can_go_on_a_home_screen(tab):
    found = tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = tab.page.request.get(found["url"]).json()
    assert manifest["display"] == "standalone"
    assert tab.page.request.get(f"{tab.server.url}/de/manifest.webmanifest").json()["id"] == "/"
    assert manifest["id"] == "/"
    for icon in manifest["icons"]:
        assert tab.page.request.get(tab.server.url + icon["src"]).body().startswith(b"\x89PNG")


@pytest.mark.moving
def test_autoplay_waits_for_a_finger_that_is_down(tab):
    tab.page.clock.install()
    tab.set_options(autoplay=True)
    tab.load(OPENING)
    tab.page.mouse.move(*tab.pile_spot("stock"))
    tab.page.mouse.down()
    tab.page.mouse.up()
    tab.page.mouse.down()
    tab.page.clock.run_for(5000)
    tab.page.mouse.up()
    expect(tab.pile("fC").locator("[data-card]")).to_have_count(2)
    tab.assert_in_step()
    assert tab.player.line()[:2] == ["draw", "draw"]
