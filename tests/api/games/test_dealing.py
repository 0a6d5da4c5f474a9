from games.models import Game
from tests.support.deal_formats import DECK, FORMS, PILES
from tests.support.tables import WIN_1


def test_a_new_player_has_no_game(player):
    player.send("GET", "games/current/").expect(404, "not_found")


def test_each_kind_of_deal(player):
    random, other = player.start(), player.start(kind="random")
    assert (random["kind"], random["draw"]) == ("random", 1)
    assert random["deal"] != other["deal"]
    numbered, custom = player.start(deal=WIN_1["deal"]), player.start(deck=WIN_1["deck"])
    assert (numbered["kind"], custom["kind"], custom["deal"]) == ("numbered", "custom", None)
    assert numbered["board"] == custom["board"]


def test_the_default_mode_comes_from_the_options(player):
    changed = player.send("PATCH", "me/", {"options": {"draw": 3}}).expect(200)
    assert changed == player.get("me/")
    assert (player.start()["draw"], player.start(draw=1)["draw"]) == (3, 1)


def test_a_new_deal_abandons_the_old_game_and_outranks_it(player):
    old = player.start("draw")
    new = player.start()
    player.game = old
    assert player.do("clock", running=True)["status"] == "abandoned"
    assert old["seq"] < player.game["seq"] < new["seq"]
    player.attempt("move", moves=["draw"]).expect(409, "game_over")
    assert player.current()["id"] == new["id"]


def test_a_won_game_stays_won(player):
    won = player.load(WIN_1)
    player.start()
    assert player.get(f"games/{won['id']}/")["status"] == "won"


def test_a_repeated_deal_deals_once(player):
    first = player.start("draw", request_id="deal")
    again = player.start(request_id="deal")
    assert (again["id"], again["moves"], Game.objects.count()) == (first["id"], 1, 1)


def test_a_deal_can_be_posted_as_people_write_it(player):
    board = player.start(deal=2)["board"]
    for deck in (*FORMS.values(), PILES, FORMS["columns"].splitlines()):
        assert player.start(deck=deck)["board"] == board
        assert player.get("games/current/record/")["deck"] == " ".join(DECK)
    linked = player.start(deck=FORMS["link"] + "?draw=3&passes=1")
    assert [linked[key] for key in ("kind", "deal", "draw", "passes")] == ["numbered", 2, 3, 1]
    refusal = player.send("POST", "games/", {"deck": FORMS["digits"][3:]}).expect(400)
    assert refusal["error"]["message"] == "deck: A deal in digits has 156 of them. Found: 153."
