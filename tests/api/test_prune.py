from io import StringIO

import pytest
from django.core.management import call_command

from games.models import Credential, Game, Move, Receipt
from games.models import Player as PlayerRow
from tests.support.tables import WIN_1

DAY = 24 * 3600


def prune(*arguments):
    call_command("prune", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


@pytest.fixture
def browser(transactional_db, static_files, wait, client):
    def post(path, **body):
        return client.post(f"/api/v1/{path}", body, "application/json").json()

    post("session/")
    game = post("games/", deal=WIN_1["deal"], draw=1, request_id="a")
    post(f"games/{game['id']}/move/", moves=WIN_1["moves"])
    return post


def test_a_player_goes_only_when_their_cookie_has_expired(browser, client, wait):
    wait(399 * DAY)
    assert prune() == "Deleted: players 0, credentials 0, sessions 0, receipts 1.\n"
    client.get("/learn/")  # any page renews it
    wait(399 * DAY)
    prune()
    assert client.get("/api/v1/stats/").json()["modes"]["draw1"]["won"] == 1
    wait(2 * DAY)
    assert prune("--dry-run") == "Would delete: players 1, credentials 1, sessions 1, receipts 0.\n"
    assert Game.objects.count() == 1
    prune()
    assert not any(model.objects.exists() for model in (PlayerRow, Credential, Game, Move))
    assert client.get("/api/v1/stats/site/").json()["modes"]["draw1"]["played"] == 0


@pytest.mark.parametrize(
    ("path", "body", "kept"),
    [
        ("me/tokens/", {"scope": "read"}, 1),
        ("me/links/", {"recovery": True}, 1),
        ("me/links/", {}, 0),
    ],
)
def test_a_token_or_recovery_link_keeps_a_player_for_good(browser, wait, path, body, kept):
    browser(path, **body)
    wait(4000 * DAY)
    prune()
    assert Game.objects.count() == Credential.objects.count() == kept


def test_a_request_id_outlasts_its_day(browser, wait):
    wait(DAY + 60)
    prune()
    assert Receipt.objects.count() == 1


@pytest.mark.django_db(transaction=True)  # prune closes its connection
def test_an_embeds_player_goes_when_it_has_been_idle_as_long_as_a_cookie_lasts(player, wait):
    for _ in range(2):
        player.send("POST", "session/", {"expires": True}).expect(200)
        wait(399 * DAY)
        prune()
    wait(2 * DAY)
    prune()
    player.send("GET", "me/").expect(401)
