from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from games.players.options import DEFAULTS, OPTIONS
from tests.support.services import until
from tests.support.tables import OPENING, deck_with

TAKE_DOWN = {"deck": deck_with("3H 6H AC 2C 9D 7C KS"), "draw": 1, "moves": "AC>f 2C>f"}


def test_every_option_is_saved_and_reaches_another_tab(open_tab):
    tab = open_tab()
    other = open_tab(beside=tab)
    tab.button("options").click()
    offered = {name: list(each.choices) for name, each in OPTIONS.items() if each.title}
    chosen = {name: choices[-1] for name, choices in offered.items() if choices}
    for name, value in reversed(chosen.items()):  # a design hides the colors of the classic one
        tab.page.locator(f"input[name={name}][value={value}]").check()
    for name in ("Four colors", "Large index"):
        tab.page.get_by_role("radio", name=name).check()
    chosen |= {"four_color": False, "large_index": True}
    for name in [name for name, choices in offered.items() if not choices]:
        chosen[name] = not DEFAULTS[name]
        tab.page.locator(f"input[name={name}]").set_checked(chosen[name])
    expect(other.page.locator("input[name=letter_keys]")).not_to_be_checked()
    tab.ready()  # the other tab hears through storage, which may be before the server does
    zone = tab.page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
    assert tab.player.get("me/")["options"] == DEFAULTS | chosen | {"tz": zone}
    assert set(chosen) == set(DEFAULTS) - {"draw", "winnable", "passes", "level", "scoring", "tz"}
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
      AudioBufferSourceNode.prototype.start = function (at) {
        [notes, window.audio] = [notes + 1, this.context];
        start.call(this, at);
      };"""
    tab = open_tab(prepare=lambda page: page.add_init_script(count))
    tab.play(["draw"])
    assert tab.page.evaluate("notes") == 0
    tab.set_options(sounds=True)
    tab.play(["draw"])
    assert tab.page.evaluate("notes") == 1
    tab.page.wait_for_function("() => audio.state === 'suspended'")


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


def test_the_clock_stops_under_a_menu_and_an_idle_table_does_no_work(open_tab):
    count = """window.work = 0;
      for (const name of ["fetch", "setTimeout"]) {
        const usual = window[name];
        window[name] = (...given) => (work++, usual(...given));
      }
      work;"""
    tab = open_tab()
    tab.page.clock.install()
    tab.load(OPENING | {"moves": "draw"})

    def seconds_in_ten():
        times = []
        for ms in (0, 10_000):
            tab.page.clock.run_for(ms)
            minutes, seconds = tab.stat("time").inner_text().split(":")
            times.append(60 * int(minutes) + int(seconds))
        return times[1] - times[0]

    for opener in (tab.button("options"), tab.button("new"), tab.page.locator(".menu > summary")):
        opener.click()
        until(lambda: not tab.player.current()["clock"]["running"])
        assert seconds_in_ten() == 0
        tab.press("Escape")
        until(lambda: tab.player.current()["clock"]["running"])
    assert seconds_in_ten() >= 10

    tab.button("pause").click()
    tab.ready()
    tab.page.wait_for_load_state("networkidle")
    tab.page.clock.run_for(70_000)
    tab.page.evaluate(count)
    tab.page.clock.run_for(70_000)
    assert tab.page.evaluate("work") == 0


def test_a_photo_is_the_back_until_everything_is_deleted_and_is_never_sent(tab):
    def back():
        stock = tab.pile("stock").locator(".spot")
        picture = Image.open(BytesIO(stock.screenshot())).convert("RGB")
        return picture.getpixel((picture.width // 2, picture.height // 2))

    def choose(content):
        with tab.page.expect_file_chooser() as chooser:
            tab.button("photo").click()
        chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content})

    # Upright only by its EXIF tag, as phones save it: the red half is then on top.
    photo, file, tags = Image.new("RGB", (3000, 1000), "lime"), BytesIO(), Image.Exif()
    photo.paste("red", (0, 0, 1800, 1000))
    tags[0x0112] = 6
    photo.save(file, "JPEG", exif=tags)
    sent = []
    tab.page.on("request", lambda request: sent.append(request.post_data or ""))
    tab.button("options").click()
    choose(b"no picture")
    expect(tab.page.get_by_role("alert").filter(visible=True)).to_contain_text("cannot read")
    choose(file.getvalue())
    expect(tab.button("no-photo")).to_be_visible()
    tab.reload()
    tab.play(["draw"])
    red, green, _ = back()
    assert red > 200 > 50 > green
    assert max(map(len, sent)) < 2000
    tab.visit("/data/")
    tab.button("erase").click()
    tab.choose("Delete everything")
    expect(tab.notice()).to_have_text("Everything has been deleted.")
    assert tab.page.evaluate("localStorage['solitaire-photo']") is None
