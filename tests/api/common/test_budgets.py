"""What one address may store, and what is refused first as the disk fills."""

from types import SimpleNamespace

import pytest
from django.db import connection

from games.api.common import address_budget
from games.play import usage
from tests.support.players import Player, in_process
from tests.support.tables import WIN_1


@pytest.fixture
def limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(address_budget, "_addresses", {})
    monkeypatch.setattr(address_budget, "STEP_BYTES", 30_000)
    monkeypatch.setattr(usage, "MAX_BYTES_AN_ADDRESS_FOR_IMPORTS", 200_000)
    monkeypatch.setattr(usage, "MAX_BYTES_AN_ADDRESS", 400_000)


def until_refused(attempt):
    for _ in range(100):
        if (reply := attempt()).status > 201:
            return reply
    pytest.fail("It was never refused.")


def test_new_players_do_not_renew_an_addresss_budget(player, limited, wait, client):
    player.load(WIN_1)
    file = player.get("me/export/")
    refusal = until_refused(lambda: Player().send("POST", "me/import/", file))
    assert "Your network" in refusal.expect(429, "rate_limited")["error"]["message"]
    assert player.start("draw")["moves"] == 1  # imports alone never stop play

    refusal = until_refused(lambda: player.attempt("move", moves=["stock"] * 100))
    assert refusal.expect(429)["error"]["part"] == "storage"
    address_budget.forget_quiet_addresses()
    Player(in_process, {}).send("POST", "players/").expect(429)
    assert (
        client.post("/api/v1/players/", {}, "application/json", REMOTE_ADDR="192.0.2.7").status_code
        == 201
    )
    wait(int(refusal.headers["Retry-After"]))
    player.play("stock")
    address_budget.forget_quiet_addresses()
    assert address_budget._addresses == {}


def test_near_a_full_disk_imports_and_new_players_are_refused_before_any_move(player, monkeypatch):
    nearly_full = SimpleNamespace(total=10**11, free=usage.SPARE_BYTES - 1)
    monkeypatch.setattr(usage.shutil, "disk_usage", lambda folder: nearly_full)
    newcomer = Player(in_process, {})
    replies = [newcomer.send("POST", "players/"), player.send("POST", "me/import/", {"games": []})]
    if connection.vendor == "sqlite":
        assert [each.expect(503)["error"]["part"] for each in replies] == ["storage"] * 2
    else:  # its disk is not ours
        assert [each.status for each in replies] == [201, 200]
    assert player.load(WIN_1)["status"] == "won"
