"""Makes the course, drills.json, from seeded games: python -m lessons.making [GAMES]"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from multiprocessing import Pool
from typing import Any, NamedTuple

from tqdm import tqdm

from games.engine import notation, rules
from games.engine.aims import Aim, Purpose
from games.engine.best import is_safe
from games.engine.blindfold import blindfolded
from games.engine.deal import deal, numbered_deck
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.engine.ruleset import DRAW_MODES, Ruleset
from games.engine.steps import Step, reachable, steps_up, take
from games.solver.exact.layout import lay_out_blindly
from games.solver.exact.plans import action_of
from games.solver.findings import Drill, Try, Why
from games.solver.odds import policy
from games.solver.odds.causes import plan
from games.solver.odds.drills import AS_GOOD, drill, lasting_steps, worth_after
from games.solver.odds.hints import is_reversible
from games.solver.odds.weighing import Playouts, state_after
from games.solver.slices import finish

from . import storage
from .costs import Loss, cost_of, depth

FIRST_DEAL = 700_000_001  # far from the deals of fitting and benchmarks
GAMES = 12_000  # in each mode
DRILLS_A_THEME = 15
LEVELS = 7  # of difficulty. Harder positions turn on more than a theme can teach
# The best move's lead over every wrong one: by the network, the chance, and games played out.
MIN_WORTH_LEAD, MIN_CHANCE_LEAD, MIN_PLAYED_LEAD = 0.14, 0.2, 0.18
PLAYOUTS = 400
MIN_FACE_DOWN, MIN_WORTH, MIN_CHANCE = 2, 0.2, 0.3
SOUND = 0.85  # the share of a position's worth that the player's moves keep


class Found(NamedTuple):
    theme: str
    deal: int
    line: list[Move]
    position: Position
    drill: Drill
    plan_length: int

    @property
    def id(self) -> str:
        """Progress is stored by it, so it stays the same when the course is made again."""
        text = f"{self.position.ruleset.draw} {notation.format_position(self.position)}"
        return sha256(text.encode()).hexdigest()[:8]

    @property
    def wrong(self) -> list[Try]:
        return [each for each in self.drill.tries if each.cause]

    @property
    def vagueness(self) -> int:
        """How many wrong tries have only their chance to be told."""
        return _losses(self.position, self.drill).count(None)

    @property
    def is_evident(self) -> bool:
        """Whether the reason shows on the table: what the move turns, or a card that it is for."""
        best, aim = self.drill.tries[0].moves[-1], self.drill.advice.aim
        own = depth(self.position, best.card)
        rival = max(depth(self.position, each.moves[-1].card) for each in self.wrong)
        if self.drill.tries[0].chance < MIN_CHANCE or len(self.drill.tries) > len(self.wrong) + 1:
            return False
        if best.place == FOUNDATION and is_reversible(self.position, action_of(best)):
            return False
        if self.theme == "which-twin" and own:  # that is "look-first" again, or "deep-column"
            return (
                all(each.moves[-1].card not in self.position.talon for each in self.wrong)
                and not rival
            )
        if self.theme == "regroup":
            return bool(aim and aim.purpose == Purpose.REGROUPS)
        # A twin that turns a card also makes any place that the other would.
        may_outweigh = self.theme in ("keep-down", "take-back", "which-king")
        return own > rival or bool(aim and (may_outweigh or not rival))

    @property
    def difficulty(self) -> int:
        is_in_stock = len(self.drill.tries[0].moves) > 1
        return len(self.wrong) + self.plan_length + 2 * is_in_stock + self.position.ruleset.draw


def positions(number: int, draw: int) -> Iterator[tuple[list[Move], Position]]:
    """A game by a player who likes to play whatever can be played, but avoids blunders."""
    chance, position = random.Random(number), deal(numbered_deck(number), Ruleset(draw))
    line: list[Move] = []
    while position.hidden_count >= MIN_FACE_DOWN:
        blind = blindfolded(position)
        steps = lasting_steps(blind)
        loose = [each for each in steps_up(blind) if not (each.lead_in or each in steps)]
        if loose and chance.random() < 0.7:
            step = loose[0]
        elif (worth := policy.survey(*lay_out_blindly(blind)).best) < MIN_WORTH:
            return
        else:
            draws = _to_a_whole_packet(position)
            yield line + draws, rules.replay(position, draws)
            chance.shuffle(steps)
            steps.sort(key=lambda each: blind.turns_a_card(each.move.card))
            sound = (each for each in steps if worth_after(blind, each) >= SOUND * worth)
            if not (found := next(sound, None) or _hints_way(blind)):
                return
            step = found
        position, line = take(position, step), line + list(step.moves)


def _hints_way(blind: Position) -> Step | None:
    """As far as its first move that lasts."""
    moves: list[Move] = []
    for step in plan(blind):
        moves += step.moves
        if not is_reversible(blind, action_of(step.move)):
            return Step(moves[-1], tuple(moves[:-1]))
        blind = take(blind, step)
    return None


def _to_a_whole_packet(position: Position) -> list[Move]:
    """Once cards have left a pass, drawing can lose a chance. In a drill it should be free."""
    draws: list[Move] = []
    while len(position.waste) % position.ruleset.draw and position.stock:
        draws.append(rules.stock_move(position))
        position, _ = rules.play(position, draws[-1])
    return draws


def search(game: tuple[int, int]) -> list[Found]:
    number, draw = game
    found = (_fair(number, line, position) for line, position in positions(number, draw))
    return list(filter(None, found))


def _fair(number: int, line: list[Move], position: Position) -> Found | None:
    blind = blindfolded(position)
    if not _is_promising(blind):
        return None
    made: Drill | None = finish(drill(blind))
    if not made or not made.tries[0].moves[-1].card:
        return None
    best, steps = made.tries[0], list(plan(blind))
    right = [each for each in made.tries if not each.cause]
    wrong = [each for each in made.tries if each.cause]
    made = _with_regrouping(blind, made, steps)
    planned = {action_of(step.move) for step in steps}
    is_clear = (
        best.chance - wrong[0].chance >= MIN_CHANCE_LEAD
        and all(action_of(each.moves[-1]) in planned for each in right)
        and len({_outcome(blind, each) for each in right}) == 1
    )
    if (
        is_clear
        and (theme := _theme(blind, made))
        and _lead(blind, right, wrong) >= MIN_PLAYED_LEAD
    ):
        return Found(theme, number, line, blind, made, len(steps))
    return None


def _is_promising(blind: Position) -> bool:
    """A quick look: one or two moves are sound, none of them automatic, and the rest are bad."""
    steps, sound = lasting_steps(blind), 0
    # In Draw 3 even an ace from the stock is a choice, since taking it regroups the rest.
    plain = [
        each.move for each in steps if blind.ruleset.draw == 1 or each.move.card not in blind.talon
    ]
    if any(move.place == FOUNDATION and is_safe(blind, move.card) for move in plain):
        return False
    worth = policy.survey(*lay_out_blindly(blind)).best
    for step in steps:
        loss = worth - worth_after(blind, step)
        sound += loss <= AS_GOOD
        if AS_GOOD < loss < MIN_WORTH_LEAD or sound > 2:
            return False
    return sound < len(steps)


def _state(blind: Position, tried: Try) -> tuple[Any, int, int]:
    return state_after(rules.replay(blind, tried.moves[:-1]), tried.moves[-1])


def _outcome(blind: Position, tried: Try) -> tuple[str, ...]:
    """Tries come to the same thing if Hint's plans from them have the same moves."""
    after = rules.replay(blind, tried.moves)
    later = [] if after.hidden_count < blind.hidden_count else [step.move for step in plan(after)]
    return tuple(sorted(str(action_of(move)) for move in (tried.moves[-1], *later)))


def _lead(blind: Position, right: list[Try], wrong: list[Try]) -> float:
    def share_won(tried: Try) -> float:
        games = Playouts(*_state(blind, tried))
        return sum(map(games.wins, range(PLAYOUTS))) / PLAYOUTS

    return min(map(share_won, right)) - max(map(share_won, wrong))


def _with_regrouping(blind: Position, made: Drill, steps: list[Step]) -> Drill:
    """A hint names what a move leads to. Where it does so by regrouping, that is the lesson."""
    gained = reachable(take(blind, steps[0])).keys() - reachable(blind).keys()
    card = next((step.move.card for step in steps if step.move.card in gained), None)
    aim = Aim(Purpose.REGROUPS, card) if card else made.advice.aim
    return made._replace(advice=made.advice._replace(aim=aim))


def _losses(blind: Position, made: Drill) -> list[Loss | None]:
    """Of each wrong try that has no certain cause."""
    vague = [moves for moves, _, cause in made.tries if cause and cause.why == Why.WEAKER_MOVE]
    costs = (cost_of(rules.replay(blind, moves[:-1]), moves[-1]) for moves in vague)
    return [cost and cost.loss for cost in costs]


def _theme(blind: Position, made: Drill) -> str | None:
    best, aim, losses = made.tries[0].moves[-1], made.advice.aim, _losses(blind, made)
    causes = [each.cause for each in made.tries if each.cause]
    whys = {cause.why for cause in causes}
    rivals = [c.card for c in causes if c.why == Why.WRONG_TWIN and c.other == best.card]
    in_the_way = [cause.card for cause in causes if cause.other == best.card]
    fits = {
        "take-back": blind.is_up(best.card),
        "keep-down": Why.UP_TOO_SOON in whys or (blind.ruleset.draw == 1 and Loss.HOLDER in losses),
        "regroup": Why.REGROUPS_STOCK in whys
        or Loss.GROUPING in losses
        or (aim and aim.purpose == Purpose.REGROUPS and best.card in blind.talon),
        "deep-column": any(0 < depth(blind, card) < depth(blind, best.card) for card in rivals),
        "which-king": Why.WRONG_KING in whys,
        "look-first": depth(blind, best.card) and any(card in blind.stock for card in in_the_way),
        "which-twin": whys & {Why.WRONG_TWIN, Why.BLOCKS_STOCK_CARD},
    }
    return next((theme for theme, does in fits.items() if does), None)


def course(found: list[Found]) -> dict[str, list[dict[str, Any]]]:
    """Each theme's example, and then its drills from easy to hard. No deal is used twice."""
    fair = [each for each in found if each.is_evident and not each.vagueness]
    themes, used = {}, set()
    for theme, _ in reversed(Counter(each.theme for each in fair).most_common()):
        own = {each.deal: each for each in fair if each.theme == theme and each.deal not in used}
        if len(own) > DRILLS_A_THEME:
            chosen = _spread(list(own.values()))
            used |= {each.deal for each in chosen}
            themes[theme] = list(map(_written, chosen))
    return themes


def _spread(found: list[Found]) -> list[Found]:
    """One of each difficulty in turn, since easy positions are by far the most common."""
    seen: Counter[int] = Counter()

    def turn(each: Found) -> tuple[int, int]:
        seen[each.difficulty] += 1
        return seen[each.difficulty], each.difficulty

    usable = sorted(found, key=lambda each: each.difficulty)
    easiest = [each for each in usable if each.difficulty < usable[0].difficulty + LEVELS]
    taken = sorted(easiest if len(easiest) > DRILLS_A_THEME else usable, key=turn)
    return sorted(taken[: DRILLS_A_THEME + 1], key=lambda each: each.difficulty)


def _written(found: Found) -> dict[str, Any]:
    return {
        "id": found.id,
        "deal": found.deal,
        "line": " ".join(notation.format_moves(found.line)),
        **storage.written(found.position, found.drill),
    }


def main(games: int = GAMES) -> None:
    dealt = [(FIRST_DEAL + 2 * at + (draw > 1), draw) for at in range(games) for draw in DRAW_MODES]
    with Pool() as workers:
        searched = tqdm(workers.imap(search, dealt, 10), total=len(dealt), disable=None)
        found = [each for some in searched for each in some]
    write(course(found))


def write(made: dict[str, list[dict[str, Any]]]) -> None:
    """A line for each drill."""
    themes = (
        f'"{theme}": [\n' + ",\n".join(map(json.dumps, drills)) + "\n]"
        for theme, drills in sorted(made.items())
    )
    storage.COURSE.write_text("{\n" + ",\n".join(themes) + "\n}\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
