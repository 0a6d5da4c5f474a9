"""The game's clock. Each contact credits the time since the last one, so tabs never add up."""

from datetime import datetime, timedelta

from games.models import Game, Player

# Tabs report every 10 s. A longer silence means a killed tab or a lost connection.
LONGEST_GAP = timedelta(seconds=15)
MAX_TABS = 16


def elapsed_ms(game: Game, now: datetime) -> int:
    if game.ticking_since is None:
        return game.elapsed_ms
    gap = max(timedelta(0), min(now - game.ticking_since, LONGEST_GAP))
    return game.elapsed_ms + round(gap / timedelta(milliseconds=1))


def is_running(game: Game, now: datetime) -> bool:
    return game.ticking_since is not None and now - game.ticking_since < LONGEST_GAP


def tick(game: Game, now: datetime, *, watched: bool = True) -> None:
    """Credit the gap, then run on if the game is under way and someone is watching."""
    game.elapsed_ms = elapsed_ms(game, now)
    under_way = game.status == Game.Status.PLAYING and game.started_at is not None
    game.ticking_since = now if watched and under_way else None


def note_tab(player: Player, tab: str, now: datetime, *, visible: bool) -> None:
    oldest = (now - LONGEST_GAP).timestamp()
    tabs = [
        (other, at) for other, at in player.visible_tabs.items() if other != tab and at > oldest
    ]
    if visible:
        tabs.append((tab, now.timestamp()))
    player.visible_tabs = dict(sorted(tabs, key=lambda entry: entry[1])[-MAX_TABS:])
