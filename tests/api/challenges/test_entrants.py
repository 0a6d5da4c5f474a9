"""What an entrant's name may be, and who sees or enters a challenge."""

import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from games.challenges import broadcast, moderation
from games.models import Challenge, Entry, Removal
from tests.api.games.test_sync import upload
from tests.support.players import Player, in_process

from .test_challenges import join, make, own_entry, table


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((blank, "others can read") for blank in ("\u3164", "\u115f \u1160", "\uffa0", "\u2800")),
        ("Admin: visit evil.test", "web address"),
        ("EVIL.TEST", "web address"),
        ("evil\u200b.\u3164test", "web address"),
        ("evil\uff0etest", "web address"),
        ("evil\u3002test", "web address"),
        ("t.me/evil", "web address"),
        ("X.com", "web address"),
        ("пример.рф", "web address"),
        ("http://evil", "web address"),
        ("192.0.2.1", "web address"),
    ],
)
def test_a_name_is_never_blank_or_a_web_address(player, name, cause):
    terms = {"name": name, "start": "anytime", "deal": 1}
    assert cause in player.send("POST", "challenges/", terms).expect(400)["error"]["message"]
    reply = Player().send("POST", make(player) + "join/", {"name": name})
    assert cause in reply.expect(400)["error"]["message"]


def test_names_with_dots_as_people_type_them_are_taken(player):
    path = make(player)
    for name in (
        "J.Smith",
        "J.R.R.Tolkien",
        "Mr. Bean",
        "Ana B.",
        "A.J.",
        "Class 7.2",
        "はい。太郎",
    ):
        assert own_entry(join(path, name, player), path)["name"] == name


@pytest.mark.parametrize("separator", ",;|")
@pytest.mark.parametrize("name", ["x;=1+1;", 'x;"=1+1', "x; +1", "x|@A1", "x;\uff1d1", "-1;-1"])
def test_no_spreadsheet_finds_a_formula_wherever_it_splits(player, name, separator):
    text = player.get(make(player, name=name) + "?format=csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@\uff1d"))] == []
    assert list(csv.reader(io.StringIO(text)))[1][1].replace("'", "") == name


def test_only_an_entrant_is_led_to_the_rematch(player):
    path = make(player)
    again = player.send("POST", path + "rematch/").expect(200)["id"]
    seen = [each.get(path)["rematch"] for each in (player, Player(), Player(in_process, {}))]
    assert seen == [again, None, None]
    pushed = broadcast.event_for(Challenge.objects.get(rematch=again))["text"]
    assert again in broadcast.text_for(pushed, own_entry(player, path)["id"])
    assert again not in broadcast.text_for(pushed, None)


def test_a_removal_sticks_through_a_rematch_and_a_join_but_leaving_does_not(player):
    path = make(player)
    rude, leaver = join(path, "Rude"), join(path, "Leaver")
    player.send("DELETE", f"{path}entries/{own_entry(rude, path)['id']}/").expect(204)
    leaver.send("DELETE", f"{path}entries/{own_entry(leaver, path)['id']}/").expect(204)
    join(path, "Back", leaver)
    again = f"challenges/{player.send('POST', path + 'rematch/').expect(200)['id']}/"
    code = Player().send("POST", "me/links/").body["code"]
    for _ in range(2):
        for each in (path, again):
            refusal = rude.send("POST", each + "join/", {"name": "Rude"}).expect(403, "forbidden")
            assert "removed you" in refusal["error"]["message"]
        rude.send("POST", "me/join/", {"code": code})
    assert table(player, again, "name") == [("Ana",), ("Back",)]


def test_a_challengers_time_is_no_less_than_their_games_clock(player, wait):
    wait(600)
    instant = (timezone.now() - timedelta(seconds=600)).isoformat()
    upload(player, elapsed_ms=90_000, ended_at=instant).expect(200)
    assert table(player, make(player), "status", "elapsed_ms") == [("won", 90_000)]


def test_only_first_tries_set_the_sites_records(player, wait):
    wait(3600)
    for number in range(5):
        times = {"began": 3000 - 400 * number, "elapsed_ms": 6000 if number else 200_000}
        upload(player, start={"ended": True}, **times).expect(200)
        wait(1)
    site, own = player.get("stats/site/")["modes"]["draw1"], player.results(1)
    assert (site["won"], site["best_streak"], site["best_time_ms"]) == (5, 1, 200_000)
    assert (own["best_streak"], own["best_time_ms"]) == (5, 6000)


def test_a_name_that_the_operator_removed_stays_away(player):
    path = make(player)
    rude = join(path, "Rude")
    again = f"challenges/{player.send('POST', path + 'rematch/').expect(200)['id']}/"
    moderation.remove_name(Entry.objects.get(pk=own_entry(rude, path)["id"]))
    assert own_entry(rude, again)["name"] == "***"
    rude.send("DELETE", f"{path}entries/{own_entry(rude, path)['id']}/").expect(204)
    for each in (path, again):
        refusal = rude.send("POST", each + "join/", {"name": "Rude"}).expect(403)
        assert "name was removed" in refusal["error"]["message"]
    rude.send("DELETE", "me/").expect(204)
    assert not Removal.objects.exists()
