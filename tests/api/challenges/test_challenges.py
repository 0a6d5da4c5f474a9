import csv
import io
from datetime import timedelta
from uuid import UUID, uuid4

import pytest
from django.test import Client
from django.utils import timezone

from games.api.common import limits
from games.api.common.pace import pace
from games.challenges import lobby, moderation
from games.models import Challenge, Credential
from games.players import retention
from tests.support.players import Player
from tests.support.tables import WIN_1, WIN_3

LINE = WIN_1["moves"].split()


def make(host, start="anytime", name="Ana", **terms):
    terms = {"name": name, "start": start} | (terms or {"deal": WIN_1["deal"], "draw": 1})
    return f"challenges/{host.send('POST', 'challenges/', terms).expect(201)['id']}/"


def join(path, name, player=None):
    player = player or Player()
    player.send("POST", path + "join/", {"name": name}).expect(200)
    return player


def play(player, path, moves=()):
    player.game = player.send("POST", path + "play/").expect(200)
    return player.play(list(moves))


def table(player, path, *fields):
    return [tuple(entry[name] for name in fields) for entry in player.get(path)["entries"]]


def own_entry(player, path):
    return next(entry for entry in player.get(path)["entries"] if entry["you"])


def test_together_everyone_waits_for_the_host_and_shares_one_clock(player, wait):
    path = make(player, "together")
    guest = join(path, "Ben")
    guest.send("POST", path + "play/").expect(409, "not_started")
    guest.send("POST", path + "start/").expect(403, "forbidden")
    starts_at = player.send("POST", path + "start/").expect(200)["starts_at"]
    wait(4)
    assert player.send("POST", path + "start/").body["starts_at"] == starts_at
    guest.send("POST", path + "play/").expect(409, "not_started")
    wait(21)
    game = play(guest, path)
    assert (game["challenge"] in path, guest.current()["id"]) == (True, game["id"])
    for route in ("hint", "coach"):
        guest.attempt(route).expect(409, "in_challenge")
    wait(10)
    guest.play(LINE)
    wait(99)
    assert table(player, path, "name", "status", "elapsed_ms", "rank", "you") == [
        ("Ben", "won", 30_000, 1, False),
        ("Ana", "waiting", 0, 2, True),
    ]
    assert guest.results(1)["won"] == 1
    assert str(WIN_1["deal"]) not in map(str, player.get(path).values())


def test_wins_rank_by_the_servers_clock_then_moves_and_the_rest_by_cards(player, wait, monkeypatch):
    path = make(player)
    slow, long, short, far = (join(path, name) for name in ("slow", "long", "short", "far"))
    for each in (player, slow, long, short, far):
        play(each, path)
    began = timezone.now().isoformat()
    wait(50)
    long.play(["stock"] * 25 + LINE)
    short.play(LINE)
    far.play(LINE[:-1])
    far.do("undo")
    wait(50)
    monkeypatch.setattr(pace, "ms", 4000)
    claim = {"version": 0, "keep": 0, "moves": LINE, "cursor": len(LINE), "ended_at": began}
    assert slow.attempt("sync", **claim, started_at=began).expect(200)["pace_ms"] == 0
    assert table(player, path, "name", "elapsed_ms", "cards_up", "undos") == [
        ("short", 50_000, 52, 0),
        ("long", 50_000, 52, 0),
        ("slow", 100_000, 52, 0),
        ("far", 100_000, 50, 1),
        ("Ana", 100_000, 0, 0),
    ]


def test_there_is_one_try_even_after_leaving_and_a_known_deal_is_marked(player):
    path, guest = make(player), Player()
    guest.load(WIN_1, 2)
    game = play(join(path, "Ben", guest), path, LINE[:3])
    guest.start()
    guest.send("DELETE", f"{path}entries/{own_entry(guest, path)['id']}/").expect(204)
    guest.send("POST", path + "play/").expect(403)
    assert play(join(path, "Ben", guest), path)["id"] == game["id"] != guest.current()["id"]
    assert ("Ben", "gave_up", True) in table(player, path, "name", "status", "played_before")


def test_a_fair_first_try_is_the_challengers_entry_and_no_other_is(player, wait):
    player.load(WIN_1, 1)
    wait(8)
    player.play(LINE[1:])
    assert table(player, make(player), "status", "elapsed_ms") == [("won", 8000)]
    for help_ in ("hint", "coach"):
        helped = Player()
        helped.load(WIN_1, 1)
        helped.do(help_)
        helped.play(LINE[1:])
        assert table(helped, make(helped), "status") == [("waiting",)]


def test_a_challenge_closes_after_a_week_and_is_full_at_its_limit(player, wait, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_ENTRANTS", 2)
    path = make(player)
    late = join(path, "Ben")
    Player().send("POST", path + "join/", {"name": "Cy"}).expect(409, "challenge_full")
    play(join(path, "Benny", late), path, LINE[:-1])
    wait(7 * 24 * 3600 + 1)
    late.play(LINE[-1:])
    assert own_entry(late, path)["status"] == "gave_up"
    player.send("POST", path + "play/").expect(409, "challenge_closed")
    Player().send("POST", path + "join/", {"name": "Cy"}).expect(409, "challenge_closed")


def test_no_move_is_ranked_after_the_operator_has_closed_a_challenge(player):
    path = make(player)
    play(player, path, LINE[:2])
    moderation.close(UUID(player.get(path)["id"]))
    player.play(LINE[2:])
    entry = own_entry(player, path)
    assert (entry["status"], entry["moves"]) == ("gave_up", 2)


@pytest.mark.parametrize("ending", ["left", "closed"])
@pytest.mark.parametrize("reopen", [False, True])
def test_a_try_that_has_ended_never_changes(player, wait, ending, reopen):
    path = make(player)
    play(player, path, LINE[:40])
    late = join(path, "Ben")
    game = play(late, path, LINE[:2])
    if ending == "left":
        late.start()
    else:
        wait(7 * 24 * 3600 + 1)
    before, wins = player.get(path)["entries"], ending == "closed" or reopen
    late.game = late.get(f"games/{game['id']}/")
    rest = LINE[2:] if wins else LINE[2:-1]
    report = {"version": late.game["version"], "keep": 2, "moves": rest, "cursor": 2 + len(rest)}
    more = {"reopen": {"ended": True}} if reopen else {} if wins else {"status": "abandoned"}
    assert late.attempt("sync", **report | more).expect(200)["game"]["moves"] == 2 + len(rest)
    fields = ("name", "status", "rank", "moves", "cards_up")
    assert table(player, path, *fields) == [tuple(map(each.get, fields)) for each in before]


def test_making_and_joining_have_rates(player, settings, monkeypatch):
    settings.RATE_LIMITS = True
    for part in ("challenges", "entries"):
        monkeypatch.setitem(limits.RATES, part, limits.Rate(10**9, 1, 100))
    path = make(player)
    join(path, "Ana", player)
    for route, body in (("challenges/", {"start": "anytime"}), (path + "join/", {})):
        player.send("POST", route, body | {"name": "Ana"}).expect(429, "rate_limited")
    limits.forget_addresses()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0301 \t Li\n", "Zoé Li"),
        ("\u202eمريم", "مريم"),
        ("क्षि" * 12, "क्षि" * 12),
        ("😀" * 24, "😀" * 24),
        ("x" * 25, None),
        ("e" + "\u0301" * 200, None),
        ("\u200b \u200b", None),
        ("a\x07", None),
        ("", None),
    ],
)
def test_a_name_is_24_characters_of_any_script(player, typed, kept):
    reply = player.send("POST", make(player) + "join/", {"name": typed})
    if kept:
        assert reply.expect(200)["entries"][0]["name"] == kept
    else:
        assert reply.expect(400)["error"]["message"].startswith("name: ")


def test_names_stay_text_in_the_csv_and_the_unindexed_page(player):
    path = make(player, name='"><script>x</script>')
    for name in ("=1+1", "@a,b", "李"):
        join(path, name)
    text = Player(headers={}).get(path + "?format=csv")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert [row["name"] for row in rows] == ['"><script>x</script>', "'=1+1", "'@a,b", "李"]
    page = Client(SERVER_NAME="localhost").get(f"/{path}").content.decode()
    assert "<script>x" not in page
    assert 'og:title" content="\u2068&quot;&gt;&lt;script' in page
    assert '<meta name="robots" content="noindex">' in page
    assert Client(SERVER_NAME="localhost").get(f"/challenges/{uuid4()}/").status_code == 404


def test_only_the_host_removes_others_and_a_host_who_goes_has_an_heir(player):
    path = make(player, "together")
    ben, cy = join(path, "Ben"), join(path, "Cy")
    cys = f"{path}entries/{own_entry(cy, path)['id']}/"
    for other in (ben, Player()):
        other.send("DELETE", cys).expect(403)
    player.send("DELETE", cys).expect(204)
    player.send("DELETE", cys).expect(404)
    player.send("DELETE", "me/").expect(204)
    assert table(ben, path, "name", "host") == [("Ben", True)]
    Credential.objects.update(expires_at=timezone.now() - timedelta(days=3))
    retention.prune()
    assert not Challenge.objects.exists()


def test_ended_games_can_be_watched_once_your_own_has_ended(player):
    path = make(player)
    guest = join(path, "Ben")
    play(guest, path, LINE)
    replay = f"{path}entries/{own_entry(guest, path)['id']}/replay/"
    play(player, path, LINE[:2])
    player.send("GET", replay).expect(409, "game_not_over")
    Player().send("GET", replay).expect(403)
    guest.send("GET", f"{path}entries/{own_entry(player, path)['id']}/replay/").expect(409)
    player.start()
    assert player.get(replay)["moves"] == LINE
    assert player.load(WIN_1, 0)["assisted"]


def test_new_results_are_news_until_seen_and_the_list_is_paged(player, wait):
    older = make(player)
    wait(1)
    make(player, deal=WIN_3["deal"])
    wait(1)
    play(player, older, LINE)
    assert player.send("POST", "session/").body["news"] == 0
    for name in ("Ben", "Cy"):
        play(join(older, name), older, LINE)
    assert player.send("POST", "session/").body["news"] == 2
    first = player.get("challenges/?limit=1")
    (second,) = player.get(first["next"].split("/api/v1/")[1])["results"]
    assert (first["results"][0]["news"], second["news"], second["id"] in older) == (0, 2, True)
    player.send("POST", older + "seen/").expect(204)
    assert player.send("POST", "session/").body["news"] == 0


def test_a_rematch_brings_everyone_to_one_new_deal(player):
    path = make(player, "together", draw=3, passes=3)
    guest = join(path, "Ben")
    Player().send("POST", path + "rematch/").expect(403)
    again, same = (each.send("POST", path + "rematch/").expect(200) for each in (guest, player))
    assert again["id"] == same["id"] == player.get(path)["rematch"]
    assert (again["draw"], again["passes"], again["starts_at"]) == (3, 3, None)
    assert [(each["name"], each["host"]) for each in again["entries"]] == [
        ("Ana", True),
        ("Ben", False),
    ]
    assert len(set(Challenge.objects.values_list("deal"))) == 2


def test_joined_devices_keep_one_entry_with_the_first_try_and_export_it(player):
    shared, phone = make(player), Player()
    game = play(join(shared, "Phone", phone), shared, LINE[:2])
    make(phone)
    code = player.send("POST", "me/links/").body["code"]
    phone.send("POST", "me/join/", {"code": code}).expect(200)
    assert table(player, shared, "name", "host", "you", "moves") == [("Phone", True, True, 2)]
    entries = player.get("me/export/")["entries"]
    assert [(each["name"], each["game"]) for each in entries] == [
        ("Phone", game["id"]),
        ("Ana", None),
    ]
