"""Trophies, worked out from a player's games each time, so that none is stored or counted twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from games.engine.ruleset import Ruleset
from games.models import Analysis, Game
from games.play.results.mistakes import parts_of
from games.solver.findings import UNKNOWN_CAUSE, Why

from . import dailies
from .personal import history
from .progress import MAX_HINTS

QUICK_MS, FEW_MOVES, ACCURATE = 180_000, 120, 90
# A game that is left sooner shows too little of how its player thinks.
TELLING_MOVES = 30
# A habit is a cause that comes up in this many games of ten, and is overcome after ten without it.
HABIT_GAMES, HABIT_SPAN = 3, 10
VEGAS = (Ruleset(1, 1), Ruleset(3, 3))

GOALS = {
    "first-win": 1,
    "wins-25": 25,
    "wins-250": 250,
    "streak": 5,
    "draw-3": 1,
    "hard": 1,
    "expert": 1,
    "one-pass": 1,
    "vegas-profit": 1,
    "quick": 1,
    "few-moves": 1,
    "unaided": 1,
    "comeback": 1,
    "no-mistake": 1,
    "accurate": 10,
    "habit": HABIT_SPAN,
    "daily": 1,
    "daily-pair": 2,
    "daily-week": 7,
    "daily-month": 30,
}


class Step(NamedTuple):
    """How far the player had come toward a trophy at some time."""

    trophy: str
    progress: int
    at: datetime


class Ended(NamedTuple):
    ended_at: datetime
    deal: int
    draw: int
    passes: int
    status: str
    level: str
    assisted: bool
    cursor: int
    elapsed_ms: int
    vegas: int
    hints: int
    undos: int
    accuracy: int | None
    mistake_counts: dict[str, int] | None
    is_analyzed: bool  # an imported game has its accuracy before its mistakes


def trophies(player_id: int, wins: list[dailies.Win], zone: tzinfo) -> list[dict[str, Any]]:
    """Progress is the furthest so far, so that nothing is lost by a bad day or by staying away."""
    games = _ended_games(player_id)
    rows: dict[str, dict[str, Any]] = {name: {"earned_at": None, "progress": 0} for name in GOALS}
    steps = [*_feats(games), *_streaks(games), *_habits(games), *_days(wins, zone)]
    for name, progress, at in sorted(steps, key=lambda step: step.at):
        row = rows[name]
        if not row["earned_at"] and progress > row["progress"]:
            row.update(progress=progress, earned_at=at if progress >= GOALS[name] else None)
    return [{"id": name, **rows[name], "goal": goal} for name, goal in GOALS.items()]


def _ended_games(player_id: int) -> list[Ended]:
    """Also those that a fresh start leaves out of the statistics."""
    ended = history(player_id, {}).counted().exclude(ended_at=None)
    known = ended.annotate(is_analyzed=Exists(Analysis.objects.filter(game=OuterRef("pk"))))
    return [*map(Ended._make, known.order_by("ended_at", "started_at").values_list(*Ended._fields))]


def _feats(games: Iterable[Ended]) -> Iterator[Step]:
    """The trophies that count games of some kind."""
    counts: Counter[str] = Counter()
    was_won: dict[tuple[int, int, int], bool] = {}  # at the first try
    for game in games:
        is_won = game.status == Game.Status.WON
        is_own = is_won and not game.assisted
        is_vegas = Ruleset(game.draw, game.passes) in VEGAS
        lost_before = not was_won.setdefault((game.deal, game.draw, game.passes), is_won)
        feats = {
            **dict.fromkeys(("first-win", "wins-25", "wins-250"), is_won),
            "draw-3": is_won and game.draw == 3,
            "hard": is_own and game.level in ("hard", "expert"),
            "expert": is_own and game.level == "expert",
            "one-pass": is_own and game.passes == 1,
            "vegas-profit": is_vegas and not game.assisted and game.vegas > 0,
            "quick": is_own and game.elapsed_ms < QUICK_MS,
            "few-moves": is_own and game.cursor <= FEW_MOVES,
            "unaided": is_own and not (game.hints or game.undos),
            "comeback": is_won and lost_before,
            "no-mistake": is_own and game.is_analyzed and not (game.hints or game.mistake_counts),
            "accurate": _is_telling(game) and (game.accuracy or 0) >= ACCURATE,
        }
        for name in (name for name, holds in feats.items() if holds and counts[name] < GOALS[name]):
            counts[name] += 1
            yield Step(name, counts[name], game.ended_at)


def _streaks(games: Iterable[Ended]) -> Iterator[Step]:
    in_a_row: Counter[tuple[int, int]] = Counter()
    for game in games:
        mode = game.draw, game.passes
        in_a_row[mode] = in_a_row[mode] + 1 if game.status == Game.Status.WON else 0
        yield Step("streak", in_a_row[mode], game.ended_at)


def _is_telling(game: Ended) -> bool:
    return not game.assisted and game.hints <= MAX_HINTS and game.cursor >= TELLING_MOVES


def _habits(games: Iterable[Ended]) -> Iterator[Step]:
    """In one mode, since some mistakes cannot be made in another."""
    played: Counter[tuple[int, int]] = Counter()
    seen_in: dict[tuple[int, int], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for game in filter(_is_telling, games):
        mode = game.draw, game.passes
        played[mode] += 1
        if not game.is_analyzed:  # it may yet turn out to have any mistake
            seen_in[mode].clear()
        causes = {parts_of(kind)["cause"] for kind in game.mistake_counts or ()}
        for cause in causes - {UNKNOWN_CAUSE, Why.LEFT_GAME}:
            seen_in[mode][cause].append(played[mode])
        for seen in seen_in[mode].values():
            if len(seen) >= HABIT_GAMES and seen[-1] - seen[-HABIT_GAMES] < HABIT_SPAN:
                yield Step("habit", played[mode] - seen[-1], game.ended_at)


def _days(wins: list[dailies.Win], zone: tzinfo) -> Iterator[Step]:
    modes = defaultdict(set)
    for win in wins:
        modes[win.day].add(win.draw)
        yield Step("daily", 1, win.ended_at)
        yield Step("daily-pair", len(modes[win.day]), win.ended_at)
    for run in dailies.runs(wins, zone):
        for length, at in enumerate(sorted(day.win.ended_at for day in run), 1):
            yield Step("daily-week", length, at)
            yield Step("daily-month", length, at)
