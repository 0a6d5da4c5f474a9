import pytest
from playwright.sync_api import expect

from games.play.snapshot import board
from lessons.pictures import scenes
from tests.support.browser import DESKTOP, PHONE, PILES, piles_of
from tests.support.tables import WIN_3

CELEBRATION = "Both goals met"


@pytest.fixture
def open_practice(open_tab):
    def opener(device=PHONE, **settings):
        tab = open_tab(device, path="/learn/", **settings)
        tab.page.locator(".practice").scroll_into_view_if_needed()
        return tab

    return opener


def goals(tab):
    tab.ready()
    return [text == "Goal met." for text in tab.page.locator(".goals span").all_text_contents()]


def assert_pictures(picture, position):
    seen, whole = picture.evaluate(PILES), piles_of(board(position))
    assert [seen[f"t{n}"] for n in range(1, 5)] == [whole[f"t{n}"] for n in range(1, 5)]
    assert seen["waste"][-3:] == whole["waste"][-3:]
    for pile in ("stock", "fC", "fS"):
        assert seen[pile][-1:] == whole[pile][-1:]


def test_without_javascript_the_whole_lesson_reads(browser, server):
    context = browser.new_context(**PHONE, java_script_enabled=False)
    page = context.new_page()
    page.goto(f"{server.url}/learn/")
    for number, (step, before, _, after) in enumerate(scenes(), 1):
        section = page.locator(f"#step-{number}")
        expect(section.get_by_role("heading", level=2)).to_contain_text(str(step.title))
        assert_pictures(section.get_by_role("img").first, before)
        assert_pictures(section.get_by_role("img").last, after)
        assert section.locator(".face").last.bounding_box()["width"] > 40
        for answer in step.question.answers if step.question else ():
            section.get_by_text(str(answer.text), exact=True).click()
            expect(section.get_by_text(str(answer.reason)).first).to_be_visible()
    assert "The practice needs JavaScript" in page.locator("main").inner_text()
    expect(page.locator(".practice")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    context.close()


@pytest.mark.moving
def test_every_move_plays_from_before_to_after_and_can_be_replayed(open_tab):
    tab = open_tab(path="/learn/", prepare=lambda p: p.clock.install())
    tab.page.clock.pause_at("2100-01-01")
    for number, (_, before, moves, after) in enumerate(scenes(), 1):
        section = tab.page.locator(f"#step-{number}")
        for _ in range(2 if moves else 0):
            section.get_by_role("button", name="Watch the move").dispatch_event("click")
            assert_pictures(section.locator(".picture").last, before)
            tab.page.clock.run_for(5000)
            assert_pictures(section.locator(".picture").last, after)


def test_both_goals_by_touch_leave_the_saved_game_untouched(open_tab):
    game = open_tab(PHONE)
    game.load(WIN_3, 9)
    game.page.get_by_role("link", name="Learn to play in ten minutes").click()
    game.page.wait_for_selector(".practice[data-status=playing]")
    tab, results = game, game.player.get("stats/")
    saved = tab.player.current()

    tab.card("8S").tap()
    tab.card("4D").tap()
    expect(tab.page.locator(".practice")).to_contain_text("one rank higher")
    for card, pile in (("AH", "fH"), ("KC", "t1"), (None, "stock"), ("2H", "fH")):
        tab.ready()
        if card:
            tab.card(card).tap()
            expect(tab.pile(pile).locator(".target")).to_be_visible()
        tab.page.touchscreen.tap(*tab.pile_spot(pile))
    assert goals(tab) == [True, True]
    expect(tab.page.get_by_text(CELEBRATION)).to_be_visible()

    tab.page.locator(".brand").click()
    expect(tab.stat("moves")).to_have_text("9")
    now = tab.assert_in_step()
    assert [now[key] for key in ("id", "version", "board")] == [
        saved[key] for key in ("id", "version", "board")
    ]
    assert tab.player.get("stats/") == results


@pytest.mark.quick
def test_both_goals_by_keyboard(open_practice):
    tab = open_practice(DESKTOP)
    tab.page.get_by_role("link", name="Skip to the practice").press("Enter")
    expect(tab.card("AH")).to_be_focused()
    tab.press("a")
    assert goals(tab) == [False, False]
    tab.press("Tab", "Tab", "ArrowUp", "Space", "ArrowLeft", "ArrowLeft", "Enter")
    assert goals(tab) == [False, True]
    tab.press("ArrowUp", "ArrowUp", "Enter")
    tab.ready()
    tab.press("Tab", "Enter", "Tab", "Tab", "Tab", "Enter")
    assert goals(tab) == [True, True]
    tab.press("Control+z")
    assert goals(tab) == [False, True]


def test_explain_plays_only_on_apply_and_a_reset_can_be_undone(open_practice):
    tab = open_practice(DESKTOP)
    start, assisted = tab.piles(), tab.page.get_by_text("Assisted", exact=True)
    tab.button("hint").click()
    expect(tab.page.get_by_text("Send the ace of hearts up")).to_be_visible()
    expect(assisted).to_be_visible()
    assert tab.piles() == start
    tab.button("apply").click()
    tab.tap_stock()
    tab.ready()
    tab.page.mouse.dblclick(*tab.card_spot("2H"))
    assert goals(tab) == [True, False]
    attempt = tab.piles()

    tab.button("reset").click()
    tab.choose("Keep playing")
    assert goals(tab) == [True, False]
    tab.button("reset").click()
    tab.choose("Reset")
    expect(assisted).to_be_hidden()
    assert tab.piles() == start
    tab.button("undo").click()
    expect(assisted).to_be_visible()
    assert tab.piles() == attempt
    for _ in range(3):
        tab.button("undo").click()
    tab.ready()
    assert tab.piles() == start


def test_the_lesson_offers_a_winnable_first_game_with_a_way_back(open_practice):
    tab = open_practice()
    tab.card("AH").press("a")
    offer = tab.page.get_by_role("link", name="Play an easy game")
    offer.click()
    back = tab.page.get_by_role("link", name="Return to your practice")
    expect(back).to_be_visible()
    tab.ready()
    current = f"{tab.server.url}/api/v1/games/current/"
    first = tab.page.request.get(current).json()
    assert (first["kind"], first["level"], first["draw"]) == ("winnable", "easy", 1)

    tab.play(["draw"])
    tab.reload()
    back.click()
    expect(tab.pile("fH").locator("[data-card=AH]")).to_be_in_viewport()
    offer.click()
    tab.choose("Keep playing")
    assert tab.page.request.get(current).json()["id"] == first["id"]


def test_skipping_to_the_practice_shows_all_of_it_and_the_keys_work(open_tab):
    tab = open_tab(PHONE, path="/learn/")
    tab.page.get_by_role("link", name="Skip to the practice").tap()
    expect(tab.card("AH")).to_be_focused()
    expect(tab.notice()).to_contain_text("H to explain")
    for _ in range(4):
        tab.press("h")
        tab.button("apply").dispatch_event("click")
    onward = tab.page.get_by_role("link", name="Play your first game")
    for part in (tab.page.get_by_text(CELEBRATION), onward, tab.button("undo"), tab.pile("stock")):
        expect(part).to_be_in_viewport(ratio=0.99)
    tab.press("d")
    expect(onward).to_be_visible()


@pytest.mark.parametrize(
    ("moves", "words", "waste_after"),
    [
        ("AH>f draw draw KC>t1", "The 2 of hearts has gone by", "2H"),
        (f"AH>f {'draw ' * 17}KD>t1", "The king of clubs needed that empty column", "KD"),
    ],
)
def test_explain_says_what_was_missed_and_offers_undo(open_practice, moves, words, waste_after):
    tab = open_practice(DESKTOP, reduced_motion="reduce")
    tab.play(moves.split())
    tab.button("hint").click()
    expect(tab.notice()).to_contain_text(words)
    api = tab.player.send("POST", "practice/", {"moves": moves, "explain": True}).expect(200)
    expect(tab.notice()).to_have_text(api["explanation"]["message"])
    tab.button("go-back").click()
    assert tab.piles()["waste"][-1] == waste_after


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing(open_practice, theme, device):
    tab = open_practice(device, color_scheme=theme, reduced_motion="reduce")
    tab.page.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
    tab.page.get_by_role("button", name="Watch the move").first.click()
    tab.button("hint").click()
    expect(tab.button("apply")).to_be_visible()
    tab.assert_accessible()
    tab.button("reset").click()
    tab.assert_accessible()
