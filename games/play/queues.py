"""Lining ended games up for a verdict, a level and an analysis."""

from games import rows
from games.models import Analysis, Game, Job, Mistake, Player

from .results.counting import Edit


def starts_or_ends(edit: Edit) -> bool:
    """Whether the game comes, goes, ends or is reopened, or gains moves after its end."""
    before, after = edit
    if before is None or after is None:
        return True
    return before.version != after.version and (before.is_over or after.is_over)


def forget_findings(edits: list[Edit]) -> None:
    """Deletes the findings on an ended game that has changed. Call this before it is counted."""
    for before, game in filter(starts_or_ends, edits):
        if before and game and before.is_over:
            game.accuracy = game.solved = game.mistake_counts = game.open_mistakes = None
            game.chance_lost = None
            for model in (Analysis, Mistake, Job):
                model.objects.filter(game=game).delete()


def line_up(edits: list[Edit]) -> None:
    changed = (edit.after for edit in edits if starts_or_ends(edit))
    jobs = []
    for game in (game for game in changed if game and game.is_over and game.counts):
        about = {"game_id": game.pk, "player_id": game.player_id}
        jobs.append(Job(kind=Job.Kind.ANALYSIS, **about))
        if not game.level and game.deal_verdict in ("", "winnable"):
            jobs.append(Job(kind=Job.Kind.VERDICT, deck=game.deck, **about))
    rows.insert_as(Job, jobs)


def hold_verdicts(player: Player, current: Game | None) -> None:
    """A verdict on an earlier try would give away that of a restart that is still in play."""
    deck = current.deck if current and not current.is_over else ""
    if rows.exists(Job, "held", player_id=player.pk):
        player.jobs.filter(held=True).exclude(deck=deck).update(held=False)
    if deck and rows.exists(Job, player_id=player.pk, deck=deck):
        player.jobs.filter(deck=deck, held=False).update(held=True)
