import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from games.engine import notation, rules
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import Ruleset
from games.solver.exact import search
from games.solver.exact.judge import judge
from games.solver.exact.layout import lay_out
from games.solver.exact.solve import EASIER_GAMES, solve
from games.solver.slices import finish
from tests.support.server import ROOT
from tests.support.tables import WIN_1, position_of, reference, rows

from . import oracle

AMPLE_MS = 60_000


@pytest.mark.parametrize("row", rows("deals") + rows("positions"))
@pytest.mark.parametrize("shorten", [True, False])
def test_reference_verdicts(row, shorten):
    position = position_of(row)
    solution = solve(position, AMPLE_MS, shorten=shorten)
    assert solution.verdict == row["verdict"]
    assert rules.replay(position, solution.moves).won == (row["verdict"] == "winnable")


@pytest.mark.parametrize("plain", [oracle.by_moves, oracle.by_steps])
@pytest.mark.parametrize("limited", [False, True])
@pytest.mark.long
def test_verdicts_equal_a_plain_search(plain, limited):
    decided = Counter()
    for seed in range(1, 150):
        position = (oracle.crowded_position if seed % 2 else oracle.late_position)(seed)
        position = oracle.limited(position, seed) if limited else position
        if (expected := plain(position, 500)) is not None:
            decided[expected] += 1
            assert (solve(position, AMPLE_MS).verdict == "winnable") == expected, seed
    assert min(decided[True], decided[False]) >= 10, decided


@pytest.mark.parametrize("limited", [False, True])
@pytest.mark.long
def test_no_move_leads_from_a_lost_position_to_a_won_one(limited):
    """An unsound shortcut would show as a loss with a win one move on."""
    losses = 0
    for seed in range(80):
        chance, position = random.Random(seed), oracle.crowded_position(seed)
        position = oracle.limited(position, seed) if limited else position
        for _ in range(60):
            if not (legal := rules.legal_moves(position)):
                break
            if solve(position, AMPLE_MS, shorten=False).verdict == "unwinnable":
                losses += 1
                for move in legal:
                    assert not solve(rules.play(position, move)[0], AMPLE_MS).moves, seed
                break
            position, _ = rules.play(position, chance.choice(legal))
    assert losses > 15


def test_an_easier_game_is_never_lost_when_the_real_one_is_won():
    memory = search.new_search(20)
    winnable = [p for p in map(oracle.crowded_position, range(300)) if solve(p, AMPLE_MS).moves]
    assert len(winnable) > 50
    for position in winnable:
        for ordered in EASIER_GAMES:
            layout, key = lay_out(position, ordered=ordered)
            search.begin(memory, layout, key)
            assert search.run(memory, layout, 10**6) == search.WON


def test_a_spent_budget_or_a_full_table_is_unknown():
    hard = position_of(reference("deals", "unwinnable"))
    assert solve(hard, 0).verdict == "unknown"
    memory, (layout, key) = search.new_search(13), lay_out(hard)
    search.begin(memory, layout, key)
    assert search.run(memory, layout, 10**9) == search.OPEN


def test_a_won_game_needs_no_moves():
    assert solve(position_of(WIN_1), AMPLE_MS)[:2] == ("winnable", [])


@pytest.mark.parametrize("draw", [1, 3])
def test_shortened_lines_have_no_detours(draw):
    for number in range(1, 11):
        position = deal(numbered_deck(number), Ruleset(draw))
        moves = solve(position, AMPLE_MS).moves
        assert len(moves) < 160
        seen = {position}
        for move in moves:
            position, _ = rules.play(position, move)
            assert position not in seen
            seen.add(position)


@pytest.mark.parametrize("row", [r for r in rows("positions") if r["verdict"] == "unwinnable"])
def test_the_losing_move_is_the_one_after_the_last_winnable_position(row):
    found = finish(judge(position_of(row, 0), notation.parse_moves(row["moves"]), AMPLE_MS))
    assert (found.verdict, found.deal_verdict) == ("unwinnable", "winnable")
    assert rules.replay(position_of(row, found.last_winnable), found.line).won
    assert found.losing_move == found.last_winnable + 1
    assert solve(position_of(row, found.losing_move), AMPLE_MS).verdict == "unwinnable"


@pytest.mark.long
def test_nothing_is_read_out_of_bounds():
    """Numba reads past an array's end silently unless it is compiled with checks."""
    script = """
from games.solver.interface import grade, solve
from games.solver.odds.hints import hint
from tests.solver.oracle import crowded_position, limited
from games.solver.slices import finish
from tests.support.analyses import analysis_of, careless_game
from tests.support.tables import position_of, rows
for position in [*map(position_of, rows("deals") + rows("positions")), *map(crowded_position, range(60))]:
    solve(position, 2000), hint(position)
for seed in range(60):
    position = limited(crowded_position(seed), seed)
    solve(position, 2000), hint(position), finish(grade(position, True))
for game in ((108, 1), (215, 3), (137, 1, 3), (100, 3, 3), (5, 3, 1)):
    analysis_of(*careless_game(*game))
"""  # noqa: E501
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=checked, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
