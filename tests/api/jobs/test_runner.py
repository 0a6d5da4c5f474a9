"""Whose job is next, and what becomes of one that fails."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection

from games.jobs import leases, pool
from games.jobs.background import Runner, Work
from games.models import Analysis, Game, Job
from solitaire.work import runner
from tests.support import jobs
from tests.support.players import Player
from tests.support.tables import WIN_1, WIN_3

LEASE_SECONDS = leases.LEASE.total_seconds()


def leave(player, row=WIN_1):
    game = player.load(row, 1)
    player.start()
    return game["id"]


def runner_that(find):
    return Runner(dict.fromkeys(Job.Kind, Work(find, lambda game, found: None)))


def test_players_take_turns_newest_game_first(player):
    other, late, done = Player(), Player(), []
    theirs = [leave(player) for _ in range(4)]
    others = [leave(other) for _ in range(2)]
    noting = runner_that(lambda game: done.append(str(game.pk)))
    for _ in range(3):
        noting.do_next()
    last = leave(late)
    while noting.do_next():
        pass
    one, two, three, four = theirs
    assert done[:8] == [four, others[1], four, others[1], last, three, others[0], last]
    assert done[8:] == [three, others[0], two, two, one, one]


def test_an_analysis_that_someone_waits_for_comes_first(player):
    oldest, _ = leave(player), leave(player, WIN_3)
    assert not runner.do_next(only_wanted=True)
    player.send("GET", f"games/{oldest}/analysis/").expect(202)
    assert runner.do_next()
    assert len(player.get(f"games/{oldest}/analysis/")["chances"]) == 2


def test_a_game_that_does_not_count_gets_a_job_when_it_is_asked_about(player):
    game = player.start("draw", deck=WIN_1["deck"])
    player.start()
    for _ in range(2):
        player.send("GET", f"games/{game['id']}/analysis/").expect(202)
    assert jobs.do_all() == 1
    player.get(f"games/{game['id']}/analysis/")


def test_with_work_off_a_server_with_no_solver_leaves_an_analysis_to_others(
    player, settings, monkeypatch
):
    settings.WORK = False
    monkeypatch.setattr(pool, "shared", lambda: pool.Pool(0))
    player.send("GET", f"games/{leave(player)}/analysis/").expect(202)
    assert Job.objects.get(wanted=True).kind == "analysis"


def test_a_lease_holds_while_it_is_renewed_and_then_runs_out(player, wait):
    leave(player)
    taken = leases.take(0, only_wanted=False)
    assert jobs.do_all() == 1
    for _ in range(3):
        wait(LEASE_SECONDS - 1)
        assert jobs.do_all() == 0
        leases.renew(taken)
    wait(LEASE_SECONDS + 1)
    assert jobs.do_all() == 1


def test_a_runner_that_takes_its_own_lapsed_job_renews_the_later_lease(
    transactional_db, player, wait
):
    leave(player)
    kept = []

    def find(game):
        wait(LEASE_SECONDS + 1)
        if not kept:
            kept.append(Job.objects.get(tries=1))
            with ThreadPoolExecutor(1) as thread:
                thread.submit(lambda: (own.do_next(), connection.close())).result()
        else:
            own._renew()
            kept.append(leases.take(0, only_wanted=False))

    own = runner_that(find)
    own.do_next()
    assert [job.kind for job in kept] == ["verdict", "analysis"]


def test_an_analysis_that_is_asked_for_while_it_is_under_way_is_taken_again(player):
    game = leave(player)
    for _ in Job.Kind:
        leases.take(0, only_wanted=False)
    player.send("GET", f"games/{game}/analysis/").expect(202)
    assert runner.do_next(only_wanted=True)
    player.get(f"games/{game}/analysis/")


def test_a_lease_from_a_clock_that_was_fast_does_not_hold(player, wait):
    leave(player)
    wait(3600)
    leases.take(0, only_wanted=False)
    wait(-3600)
    assert jobs.do_all() == 2


def test_a_job_that_two_runners_finish_is_stored_once(player, wait):
    leave(player)
    stored = []

    def overtaken(game):
        wait(LEASE_SECONDS + 1)
        jobs.do_all()

    Runner(dict.fromkeys(Job.Kind, Work(overtaken, lambda *found: stored.append(found)))).do_next()
    assert (stored, Analysis.objects.count(), Job.objects.count()) == ([], 1, 0)


@pytest.mark.parametrize("meanwhile", ["erased", "dealt again", "joined"])
def test_a_job_that_is_overtaken_stores_nothing_and_costs_no_try(player, meanwhile):
    leave(player)
    code = Player().send("POST", "me/links/").expect(201)["code"]
    act = {
        "erased": lambda: player.send("DELETE", "me/").expect(204),
        "dealt again": lambda: player.load(WIN_1, 0),
        "joined": lambda: player.send("POST", "me/join/", {"code": code}).expect(200),
    }[meanwhile]
    Runner({Job.Kind.VERDICT: Work(lambda game: act(), pytest.fail)}).do_next()
    left = [] if meanwhile == "erased" else [(0, None)] * 2
    assert list(Job.objects.values_list("tries", "leased_until")) == left


def test_a_job_that_keeps_failing_is_set_aside_and_holds_up_no_other(player, wait):
    good, bad = leave(player, WIN_3), leave(player)
    deck = Game.objects.get(pk=bad).deck
    Game.objects.filter(pk=bad).update(deck="AS")
    for _ in range(leases.MAX_TRIES):
        for _ in Job.Kind:
            with pytest.raises(StopIteration):
                runner.do_next()
        jobs.do_all()
        assert Game.objects.get(pk=good).deal_verdict == "winnable"
        wait(LEASE_SECONDS + 1)
    assert jobs.do_all() == 0
    assert [each[1:] for each in leases.backlog()] == [(0, 1), (0, 1)]
    player.send("GET", f"games/{bad}/analysis/").expect(503, "unavailable")

    Game.objects.filter(pk=bad).update(deck=deck)
    assert leases.set_aside().update(tries=0) == jobs.do_all() == 2
    assert Game.objects.get(pk=bad).deal_verdict == "winnable"


def test_a_busy_solver_sets_nothing_aside(player, monkeypatch):
    leave(player)
    monkeypatch.setattr(pool, "LONGEST_WAIT_SECONDS", 0)
    for _ in range(2 * leases.MAX_TRIES):
        with pytest.raises(pool.SolverUnavailableError):
            runner.do_next()
    assert [each[1:] for each in leases.backlog()] == [(1, 0), (1, 0)]


def test_the_search_for_a_rare_level_ends_at_the_limit(player, monkeypatch):
    clock, run = [0.0], pool.Pool.run

    def slowly(self, name, *arguments):
        answer = run(self, name, *arguments)
        clock[0] += 25
        return "" if name == "grade" else answer

    monkeypatch.setattr(pool, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(pool.Pool, "run", slowly)
    refusal = player.send("POST", "games/", {"level": "easy"}).expect(503, "unavailable")
    assert refusal["error"]["part"] == "solver"
    assert clock[0] == 125
