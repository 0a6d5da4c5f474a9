from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Challenge, Credential, Entry, Game, Move, Receipt
from games.models import Player as PlayerRow
from games.players import retention, steady_time
from tests.support.tables import WIN_1

DAY = 24 * 3600


def prune(*arguments):
    call_command("prune", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


@pytest.fixture
def let_pass(wait):
    """Days on which the server runs and looks at its clock."""

    def days(count):
        with transaction.atomic():
            for _ in range(count // 2):
                steady_time.look()
                wait(2 * DAY)
            steady_time.look()
            wait(count % 2 * DAY)

    return days


@pytest.fixture
def browser(transactional_db, static_files, wait, client):
    def post(path, **body):
        return client.post(f"/api/v1/{path}", body, "application/json").json()

    post("session/")
    game = post("games/", deal=WIN_1["deal"], draw=1, request_id="a")
    post(f"games/{game['id']}/move/", moves=WIN_1["moves"])
    return post


def test_a_player_goes_only_when_their_cookie_has_expired(browser, client, let_pass):
    let_pass(399)
    assert prune() == "Deleted: players 0, credentials 0, sessions 0, receipts 1, challenges 0.\n"
    client.get("/learn/")  # any page renews it
    let_pass(399)
    prune()
    assert client.get("/api/v1/stats/").json()["modes"]["draw1"]["won"] == 1
    let_pass(4)
    assert (
        prune("--dry-run")
        == "Would delete: players 1, credentials 1, sessions 1, receipts 0, challenges 0.\n"
    )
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
def test_a_token_or_recovery_link_keeps_a_player_for_good(browser, let_pass, path, body, kept):
    browser(path, **body)
    let_pass(500)
    prune()
    assert Game.objects.count() == Credential.objects.count() == kept


def test_a_request_id_outlasts_its_day(browser, wait):
    wait(DAY + 60)
    prune()
    assert Receipt.objects.count() == 1


@pytest.mark.django_db(transaction=True)  # prune closes its connection
def test_an_embeds_player_goes_when_it_has_been_idle_as_long_as_a_cookie_lasts(player, let_pass):
    for _ in range(2):
        player.send("POST", "session/", {"expires": True}).expect(200)
        let_pass(399)
        prune()
    let_pass(4)
    prune()
    player.send("GET", "me/").expect(401)


def test_a_clock_that_is_ahead_erases_nobody_however_long_it_stays_so(
    browser, client, wait, let_pass
):
    prune()
    wait(402 * DAY)
    assert prune("--dry-run").startswith("Would delete: players 0, credentials 0, sessions 0")
    let_pass(398)
    prune()
    assert client.get("/api/v1/stats/").json()["modes"]["draw1"]["won"] == 1
    let_pass(6)  # they have now truly been away for 400 days
    assert prune().startswith("Deleted: players 1")


@pytest.mark.parametrize("is_seen", [True, False])
def test_a_visit_while_the_clock_was_behind_erases_nobody(browser, client, wait, is_seen):
    prune()
    wait(-500 * DAY)
    if is_seen:
        prune()
    browser("session/")
    Client().post("/api/v1/session/")
    wait(500 * DAY)
    assert prune().startswith("Deleted: players 0")
    assert client.get("/api/v1/stats/").json()["modes"]["draw1"]["won"] == 1


def test_a_player_goes_with_their_last_key(browser, client):
    device = browser("session/")["device"]
    client.delete(f"/api/v1/me/devices/{device}/")
    assert prune().startswith("Deleted: players 1")


def test_a_closed_challenge_expires_with_its_names_and_leaves_its_games(browser, wait, let_pass):
    prune()
    wait(300 * DAY)  # a jump before it is made does not put its end off
    prune()
    made = browser("challenges/", name="Ana", start="anytime", deal=7)
    browser(f"challenges/{made['id']}/play/")
    let_pass(7 + 90)
    assert prune().endswith("challenges 0.\n")
    let_pass(3)
    assert prune().endswith("challenges 1.\n")
    assert [model.objects.count() for model in (Challenge, Entry, Game)] == [0, 0, 2]


def test_the_hourly_prune_reads_no_table_whole(browser):
    with CaptureQueriesContext(connection) as made:
        retention.prune()
    is_sqlite = connection.vendor == "sqlite"
    explain, scan = ("EXPLAIN QUERY PLAN", "SCAN") if is_sqlite else ("EXPLAIN", "Seq Scan")
    with transaction.atomic(), connection.cursor() as cursor:
        if not is_sqlite:
            cursor.execute("SET LOCAL enable_seqscan = off")
        for query in (each["sql"] for each in made if each["sql"].startswith("SELECT")):
            cursor.execute(f"{explain} {query}")
            assert scan not in str(cursor.fetchall()), query
