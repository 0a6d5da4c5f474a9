"""The game's clock. Each contact credits the time since the last one, so tabs never add up."""

from datetime import datetime, timedelta

from games.models import Game, Player

# Tabs report every 10 s, or at a longer pace if we have asked for one. A silence that outlasts
# that by more than the slack means a killed tab or a lost connection.
HEARTBEAT_MS, SLACK_MS = 10_000, 5000
MAX_TABS = 16


def longest_gap(game: Game) -> timedelta:
    return timedelta(milliseconds=max(HEARTBEAT_MS, game.pace_ms) + SLACK_MS)


def elapsed_ms(game: Game, now: datetime) -> int:
    if game.ticking_since is None:
        return game.elapsed_ms
    gap = max(timedelta(0), min(now - game.ticking_since, longest_gap(game)))
    return game.elapsed_ms + round(gap / timedelta(milliseconds=1))


def is_running(game: Game, now: datetime) -> bool:
    return game.ticking_since is not None and now - game.ticking_since < longest_gap(game)


def tick(game: Game, now: datetime, *, watched: bool = True) -> None:
    """Credit the gap, then run on if the game is under way and someone is watching."""
    game.elapsed_ms = elapsed_ms(game, now)
    game.pace_ms = 0
    under_way = game.status == Game.Status.PLAYING and game.started_at is not None
    game.ticking_since = now if watched and under_way else None


def note_tab(player: Player, game: Game, tab: str, now: datetime, *, visible: bool) -> None:
    oldest = (now - longest_gap(game)).timestamp()
    tabs = [
        (other, at) for other, at in player.visible_tabs.items() if other != tab and at > oldest
    ]
    if visible:
        tabs.append((tab, now.timestamp()))
    player.visible_tabs = dict(sorted(tabs, key=lambda entry: entry[1])[-MAX_TABS:])
