"""The job of analyzing an ended game, and the stored form of its findings."""

from collections.abc import Callable
from typing import Any

from django.conf import settings

from games.engine import notation
from games.jobs import leases, pool
from games.models import Analysis, Game, Job, Mistake
from games.play import advised, history
from games.play.changes import quietly
from games.play.results import mistakes
from games.play.snapshot import current_game
from games.solver import findings
from games.solver.verdicts import Verdict

MAX_UNDOS = 3  # for slips of the finger. More can show face-down cards, and hide mistakes


def stored(game: Game) -> findings.Analysis | None:
    found = Analysis.objects.filter(game=game).values_list("findings", flat=True).first()
    return _read(found) if found else None


def is_outdated(found: findings.Analysis) -> bool:
    """One from 1.3.0 has fewer causes, and holds leaving against accuracy."""
    return found.has_decisions is None


def want(game: Game, spend: Callable[[], None]) -> None:
    """Put its job ahead of the rest, or give it one. `spend` may refuse that."""
    job = Job.objects.filter(game=game, kind=Job.Kind.ANALYSIS)
    has_failed = leases.set_aside().filter(pk__in=job).exists()
    if has_failed or (settings.WORK and not pool.shared().workers):
        raise pool.SolverUnavailableError
    if not job.filter(wanted=True).exists():
        spend()
        with quietly(game.player_id) as change:
            is_due = change.game(game.pk).is_over and (
                not (found := stored(game)) or is_outdated(found)
            )
            # A try that is under way gives way to all else, so its lease ends for a quicker one.
            if is_due and not job.update(wanted=True, leased_until=None):
                job.create(game=game, player=change.player, kind=Job.Kind.ANALYSIS, wanted=True)


def find(game: Game) -> findings.Analysis:
    line = history.line(game)
    advice = advised.numbers(game, line), game.assisted
    moves = notation.parse_moves(line)
    found: findings.Analysis = pool.shared().run("analyze", game.dealt, moves, *advice)
    return found


def store(game: Game, found: findings.Analysis) -> None:
    Analysis.objects.update_or_create(game=game, defaults={"findings": _written(found)})
    game.accuracy = found.accuracy
    game.mistakes.all().delete()
    # A game that does not count may be a retry, which begins with another game's mistakes.
    Mistake.objects.bulk_create(
        Mistake(
            game=game,
            move=each.move,
            reason=each.cause.reason,
            cause=each.cause.name,
            cost=round(1000 * _cost(each, found)),
        )
        for each in found.moments
        if each.kind == findings.Kind.MISTAKE and game.counts
    )
    mistakes.recount(game)
    if found.chance_lost is not None and _is_first_sight(game):
        game.chance_lost = round(1000 * found.chance_lost)


def _cost(mistake: findings.Moment, found: findings.Analysis) -> float:
    """Leaving costs nothing unless a win was left."""
    was_open = found.deal_verdict == Verdict.WINNABLE and not found.losing_move
    is_free = mistake.cause.why == findings.Why.LEFT_GAME and not was_open
    return 0 if is_free else mistake.before - mistake.after


def _is_first_sight(game: Game) -> bool:
    """Whether its player had seen nothing of these cards, in any mode."""
    is_new = game.counts and (game.first_try or game.imported_from)
    if not is_new or game.assisted or game.undos > MAX_UNDOS:
        return False
    earlier = Game.objects.filter(
        player=game.player_id, deal=game.deal, started_at__lt=game.started_at
    )
    # Each has an index. An imported game is nobody's first try.
    kinds = earlier.filter(first_try=True), earlier.filter(imported_from__isnull=False)
    return not any(each.exists() for each in kinds)


def is_in_play_again(game: Game) -> bool:
    """Whether a verdict on the game's deal would help with one that counts."""
    current = current_game(game.player_id)
    if not current or current.is_over or current.kind == Game.Kind.CUSTOM:
        return False
    return current.deck == game.deck


def _written(found: findings.Analysis) -> dict[str, Any]:
    moments = [
        each._asdict()
        | {"cause": each.cause._asdict()}
        | {"better": notation.format_moves(each.better), "plan": notation.format_moves(each.plan)}
        for each in found.moments
    ]
    return found._asdict() | {"moments": moments}


def _read(written: dict[str, Any]) -> findings.Analysis:
    moments = [
        findings.Moment(**each)._replace(
            kind=findings.Kind(each["kind"]),
            cause=findings.Cause(**each["cause"] | {"why": findings.Why(each["cause"]["why"])}),
            better=tuple(map(notation.parse_move, each["better"])),
            plan=tuple(map(notation.parse_move, each.get("plan", each["better"]))),
        )
        for each in written["moments"]
    ]
    verdict = Verdict(written["deal_verdict"])
    return findings.Analysis(**written)._replace(moments=moments, deal_verdict=verdict)
