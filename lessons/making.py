"""Makes the course, drills.json, from seeded games: python -m lessons.making [GAMES]"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from multiprocessing import Pool
from typing import NamedTuple

from tqdm import tqdm

from games.engine import notation, rules
from games.engine.actions import action_of, is_reversible
from games.engine.best import is_safe
from games.engine.blindfold import blindfolded
from games.engine.claims.of_moves import depth
from games.engine.claims.values import Says
from games.engine.deal import deal, numbered_deck
from games.engine.moves import FOUNDATION, Move
from games.engine.position import Position
from games.engine.ruleset import DRAW_MODES, Ruleset
from games.engine.steps import Step, steps_up, take
from games.solver import cause_claims
from games.solver.exact.layout import lay_out_blindly
from games.solver.findings import Drill, Habit, Try, Why
from games.solver.odds import policy
from games.solver.odds.causes import plan
from games.solver.odds.drills import AS_GOOD, drill, lasting_steps, worth_after
from games.solver.odds.trials import Playouts
from games.solver.slices import finish

from . import drill_claims, storage

FIRST_DEAL = 700_000_001  # far from the deals of fitting and benchmarks
GAMES = 7000  # in each mode
A_SET = 15  # drills, from easy to hard. A theme has at least one set
MAX_SETS = 6
LEVELS = 7  # of difficulty. Harder positions turn on more than a theme can teach
PLAYOUTS = 400
MIN_FACE_DOWN, MIN_WORTH, MIN_CHANCE = 2, 0.2, 0.3
AIMS = {Says.MAKES_PLACE, Says.LEADS_TO_TURN, Says.LEADS_TO_SPACE, Says.BRINGS_UP}
SOUND = 0.85  # the share of a position's worth that the player's moves keep


class Leads(NamedTuple):
    """Of the best move over every wrong one."""

    worth: float  # by the network
    chance: float
    played: float  # in games played out


CLEAR = Leads(0.14, 0.2, 0.18)
# These mistakes are common in play, but one seldom costs as much as the others do.
SLIGHT, SLIGHT_THEMES = Leads(0.1, 0.12, 0.1), ("let-it-wait", "keep-down", "keep-place")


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
    def is_explained(self) -> bool:
        """Whether every wrong try has a cause to be told."""
        wrong = drill_claims.wrong_tries(self.position, self.drill)
        return all(cause_claims.of_cause(*each) for each in wrong)

    @property
    def is_evident(self) -> bool:
        """Whether the reason shows on the table: what the move turns, or a card that it is for."""
        best, says = self.drill.tries[0].moves[-1], _said_for_the_best(self.position, self.drill)
        own = depth(self.position, best.card)
        rival = max(depth(self.position, each.moves[-1].card) for each in self.wrong)
        if self.drill.tries[0].chance < MIN_CHANCE or len(self.drill.tries) > len(self.wrong) + 1:
            return False
        if best.place == FOUNDATION and is_reversible(self.position, action_of(best)):
            return False
        if self.theme == "which-twin" and own:  # that is "look-first" again, or "deep-column"
            from_stock = (each.moves[-1].card in self.position.talon for each in self.wrong)
            return not any(from_stock) and not rival
        if self.theme == "regroup":
            return Says.BRINGS_UP in says
        has_aim = bool(says & AIMS)
        may_outweigh = self.theme not in ("deep-column", "look-first", "which-twin")
        return own > rival or (has_aim and (may_outweigh or not rival))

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
    if not (leads := _promise(blind)):
        return None
    made: Drill | None = finish(drill(blind))
    if not made or not made.tries[0].moves[-1].card or not (theme := _theme(blind, made)):
        return None
    if theme in SLIGHT_THEMES:
        leads = SLIGHT
    elif leads != CLEAR:
        return None
    steps = list(plan(blind))
    right = [each for each in made.tries if not each.cause]
    wrong = [each for each in made.tries if each.cause]
    planned = {action_of(step.move) for step in steps}
    is_clear = (
        right[0].chance - wrong[0].chance >= leads.chance
        and right[-1].chance - wrong[0].chance >= SLIGHT.worth
        and all(action_of(each.moves[-1]) in planned for each in right)
        and len({_outcome(blind, each) for each in right}) == 1
    )
    if not is_clear or _lead(blind, right, wrong) < leads.played:
        return None
    if theme == "let-it-wait" and all(len(each.moves) > 1 for each in wrong):
        draws = list(wrong[0].moves[:-1])  # a card tempts only from the top of the waste
        return _fair(number, line + draws, rules.replay(position, draws))
    return Found(theme, number, line, blind, made, len(steps))


def _promise(blind: Position) -> Leads | None:
    """A quick look: one or two moves are sound, none of them automatic, and the rest are bad."""
    steps, losses = lasting_steps(blind), []
    # In Draw 3 even an ace from the stock is a choice, since taking it regroups the rest.
    plain = [
        each.move for each in steps if blind.ruleset.draw == 1 or each.move.card not in blind.talon
    ]
    if any(move.place == FOUNDATION and is_safe(blind, move.card) for move in plain):
        return None
    worth = policy.survey(*lay_out_blindly(blind)).best
    least = SLIGHT.worth if blind.ruleset.draw == 1 else CLEAR.worth
    for step in steps:
        losses.append(worth - worth_after(blind, step))
        if AS_GOOD < losses[-1] < least or sum(loss <= AS_GOOD for loss in losses) > 2:
            return None
    if not (bad := [loss for loss in losses if loss > AS_GOOD]):
        return None
    return CLEAR if min(bad) >= CLEAR.worth else SLIGHT


def _outcome(blind: Position, tried: Try) -> tuple[str, ...]:
    """Tries come to the same thing if Hint's plans from them have the same moves."""
    after = rules.replay(blind, tried.moves)
    later = [] if after.hidden_count < blind.hidden_count else [step.move for step in plan(after)]
    return tuple(sorted(str(action_of(move)) for move in (tried.moves[-1], *later)))


def _lead(blind: Position, right: list[Try], wrong: list[Try]) -> float:
    def share_won(tried: Try) -> float:
        games = Playouts(blind, tried.moves)
        return sum(map(games.wins, range(PLAYOUTS))) / PLAYOUTS

    return min(map(share_won, right)) - max(map(share_won, wrong))


def _said_for_the_best(blind: Position, made: Drill) -> set[Says]:
    return {claim.says for claim in drill_claims.for_the_best(blind, made)}


def _theme(blind: Position, made: Drill) -> str | None:
    best, causes = made.tries[0].moves[-1], [each.cause for each in made.tries if each.cause]
    names = {cause.name for cause in causes}
    rivals = [c.card for c in causes if c.why == Why.WRONG_TWIN and c.other == best.card]
    in_the_way = [cause.card for cause in causes if cause.other == best.card]
    fits = {
        "take-back": blind.is_up(best.card),
        "keep-down": Why.UP_TOO_SOON in names,
        "regroup": Why.REGROUPS_STOCK in names or Says.BRINGS_UP in _said_for_the_best(blind, made),
        "deep-column": any(0 < depth(blind, card) < depth(blind, best.card) for card in rivals),
        "which-king": Why.WRONG_KING in names,
        "look-first": depth(blind, best.card) and any(card in blind.stock for card in in_the_way),
        "which-twin": names & {Why.WRONG_TWIN, Why.BLOCKS_STOCK_CARD},
        "leave-bare": Why.COVERS_CARD in names,
        "keep-place": Habit.EARLY_COLUMN_MOVE in names,
        "let-it-wait": Habit.IDLE_STOCK_CARD in names,
    }
    return next((theme for theme, does in fits.items() if does), None)


def course(found: list[Found]) -> dict[str, list[storage.Row]]:
    """Each theme's example, and then its sets. No deal is used twice.

    Drills of the course as it stands keep their themes and places while they are still fair, so
    that players' progress and links last.
    """
    fair = {each.id: each for each in found if each.is_explained}
    kept = {name: [fair.get(r["id"]) for r in rows] for name, rows in storage.stored().items()}
    themes, used = {}, {each.deal for places in kept.values() for each in places if each}
    new = [each for each in fair.values() if each.is_evident]
    counts = Counter(each.theme for each in new)
    for theme in sorted({*kept, *counts}, key=lambda name: (counts[name], name)):
        own = {each.deal: each for each in new if each.theme == theme and each.deal not in used}
        themes[theme] = _filled(kept.get(theme, []), list(own.values()))
        used |= {each.deal for each in themes[theme]}
    return {theme: list(map(_written, all_)) for theme, all_ in themes.items() if len(all_) > A_SET}


def _filled(places: list[Found | None], found: list[Found]) -> list[Found]:
    """With its gaps closed, and as many whole sets as there are drills for."""
    spare = _spread(found, places.count(None)) if found else []
    found, fillers = [each for each in found if each not in spare], iter(spare)
    chosen = list(filter(None, (each or next(fillers, None) for each in places)))
    for size in range(A_SET + 1, MAX_SETS * A_SET + 2, A_SET):  # with the example
        if 0 < (wanted := size - len(chosen)) <= len(found):
            taken = _spread(found, wanted)
            chosen, found = chosen + taken, [each for each in found if each not in taken]
    return chosen


def _spread(found: list[Found], wanted: int) -> list[Found]:
    """One of each difficulty in turn, since easy positions are by far the most common."""
    seen: Counter[int] = Counter()

    def turn(each: Found) -> tuple[int, int]:
        seen[each.difficulty] += 1
        return seen[each.difficulty], each.difficulty

    usable = sorted(found, key=lambda each: each.difficulty)
    easiest = [each for each in usable if each.difficulty < usable[0].difficulty + LEVELS]
    taken = sorted(easiest if len(easiest) >= wanted else usable, key=turn)
    return sorted(taken[:wanted], key=lambda each: each.difficulty)


def _written(found: Found) -> storage.Row:
    return {
        "id": found.id,
        "deal": found.deal,
        "line": " ".join(notation.format_moves(found.line)),
        **storage.written(found.position, found.drill),
    }


def main(games: int = GAMES) -> None:
    fresh = {(FIRST_DEAL + 2 * at + (draw > 1), draw) for at in range(games) for draw in DRAW_MODES}
    kept = {(row["deal"], row["draw"]) for rows in storage.stored().values() for row in rows}
    dealt = sorted(fresh | kept)
    with Pool() as workers:
        searched = tqdm(workers.imap(search, dealt, 10), total=len(dealt), disable=None)
        found = [each for some in searched for each in some]
    write(course(found))


def write(made: dict[str, list[storage.Row]]) -> None:
    """A line for each drill."""
    themes = (
        f'"{theme}": [\n' + ",\n".join(map(json.dumps, drills)) + "\n]"
        for theme, drills in sorted(made.items())
    )
    storage.COURSE.write_text("{\n" + ",\n".join(themes) + "\n}\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
