"""Erasing a player, and everything that is stored about them."""

from contextlib import suppress

from games.models import FormerDevice, Player, Receipt
from games.play import entries
from games.play.changes import Change, quietly
from games.push import events

from . import batches, devices


def erase(player_id: int, *, at_their_word: bool = True) -> None:
    """Nobody can reach the player after the first step. If the rest is cut short, it is resumed.

    Only an erasure at their word leaves the marks by which their browsers delete their games too.
    """
    with quietly(player_id) as change:
        player = change.player
        player.closed_at, player.current_game_id = change.now, None
        devices.end(player.credentials.all())
        if at_their_word:
            FormerDevice.objects.filter(player=player).update(player=None)
        guests = list(player.guests.all())  # whose games were still on their way here
        player.guests.update(joins=None)
    events.close_sockets(player_id)
    for each in (player, *guests):
        finish_erasing(each.pk)


def finish_erasing(player_id: int) -> None:
    batches.delete(Receipt.objects.filter(player=player_id))
    with suppress(Player.DoesNotExist):  # by our last step, or another process's
        while True:
            with batches.giving_way(), quietly(player_id, erasing=True) as change:
                _erase_some(change)


def _erase_some(change: Change) -> None:
    player = change.player
    if entry := player.entries.first():
        entries.withdraw_player(change, entry.challenge_id)
    elif removal := player.removals.first():
        entries.hand_over_removal(change, removal, None)
    elif games := batches.some_games(player):
        for game in games:
            change.remove(game)
    else:
        Player.objects.filter(pk=player.pk).delete()
