from playwright.sync_api import expect

from games.play.snapshot import board
from tests.support.browser import PHONE, piles_of
from tests.support.players import Player, over_http
from tests.support.tables import position_of, rows

LOST = rows("mistakes")[0]


def part(tab, name):
    return tab.page.locator(f"[data-review={name}]")


def winning_moves(server, count):
    """Up to where Finish can take over. The coach is asked by someone else."""
    scout, moves = Player(over_http(server)), []
    scout.load(LOST, count)
    while not scout.game["can"]["finish"]:
        moves.append(scout.do("coach")["move"])
        scout.play(moves[-1:])
    return moves


def test_a_player_on_a_phone_loses_by_a_mistake_reads_why_tries_again_and_wins(open_tab):
    tab, before = open_tab(PHONE), LOST["mistake"] - 1
    tab.load(LOST, before)
    tab.play(LOST["moves"].split()[before:])
    tab.button("hint").tap()
    tab.button("stuck-review").tap()
    expect(part(tab, "verdict")).to_have_text(f"A mistake lost this game: move {before + 1}.")
    expect(part(tab, "message")).to_contain_text("put the king of clubs out of reach")
    expect(part(tab, "played")).to_have_text("Played: turn the stock")
    expect(part(tab, "better")).to_contain_text("ten of diamonds to column")
    expect(part(tab, "title")).to_contain_text("Look at the waste’s top card before you draw")
    expect(tab.page.locator(".arrows .played")).to_have_attribute("data-move", "draw")
    expect(tab.page.locator(".arrows .better")).to_have_count(1)
    assert tab.piles() == piles_of(board(position_of(LOST, before)))
    tab.assert_accessible()

    tab.button("plan").tap()
    expect(part(tab, "title")).to_have_text("The better plan")
    expect(tab.page.locator(".column [data-card=KC]")).to_be_visible()
    tab.button("last").tap()
    hidden = sum(pile.count(None) for name, pile in tab.piles().items() if name != "stock")
    assert hidden == position_of(LOST, before).hidden_count
    tab.button("own").tap()
    tab.button("last").tap()
    expect(tab.button("retry")).to_have_text(f"Try from move {before + 1}")
    tab.button("retry").tap()
    tab.page.wait_for_url(tab.server.url + "/")
    expect(tab.stat("moves")).to_have_text(str(before))
    expect(tab.notice()).to_contain_text("will not count")
    tab.play(winning_moves(tab.server, before))
    tab.button("finish").tap()
    expect(tab.page.locator(".table")).to_have_attribute("data-status", "won")
    game = tab.assert_in_step()
    assert (game["kind"], game["assisted"], tab.player.results(3)["won"]) == ("custom", False, 0)

    tab.page.goto(tab.server.url + "/stats/")
    expect(tab.page.locator(".answer").first).to_have_text("It is too early to tell.")


def test_the_graph_scrubs_and_only_hidden_cards_mark_the_deal(tab):
    tab.load(LOST)
    tab.button("new").click()
    tab.choose("New game")
    tab.page.get_by_role("link", name="Review your last game").click()
    expect(part(tab, "moments").get_by_role("button").first).to_be_visible()
    tab.page.locator(".scrubber").click(position={"x": 0, "y": 9})
    assert tab.piles() == piles_of(board(position_of(LOST, 1)))  # a marked moment is that near
    tab.page.get_by_role("slider").press("ArrowRight")
    spoken = tab.page.get_by_role("slider").get_attribute("aria-valuetext")
    assert spoken.startswith("Move 2, five of spades to column 3, chance to win ")
    assert tab.piles() == piles_of(board(position_of(LOST, 2)))

    tab.player.load(LOST, 0)
    tab.reload()
    tab.button("reveal").click()
    expect(part(tab, "in-play")).to_be_visible()
    tab.choose("Not now")
    assert not tab.player.current()["assisted"]
    expect(tab.page.locator(".unturned")).to_have_count(0)
    tab.button("first").click()
    tab.button("reveal").click()
    tab.choose("Show me")
    expect(tab.page.locator(".unturned")).to_have_count(21)
    expect(part(tab, "stock").locator("li")).to_have_count(24)
    assert tab.player.current()["assisted"]

    tab.button("win").click()
    expect(tab.button("own")).to_be_visible()
    tab.button("last").click()
    expect(tab.page.locator(".foundation [data-card]")).to_have_count(52)
    tab.button("previous").click()
    expect(tab.button("retry")).to_be_hidden()  # a retry could not begin in the solver's line
