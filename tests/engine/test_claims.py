"""Every kind of claim, offered of plans and moves good or bad, and held to rules of its own."""

import random
from collections import Counter

from games.api.reviews import sentences
from games.engine import hint, rules
from games.engine.blindfold import blindfolded
from games.engine.cards import CARDS, KING, PARENTS, RANK, TWIN
from games.engine.claims.values import Says, Scene
from games.engine.deal import deal, numbered_deck
from games.engine.ruleset import RULESETS
from games.engine.steps import Step, moves_of, tableau_steps, take, talon_steps
from games.solver import cause_claims
from games.solver.findings import Advice, Cause, Habit, Why
from tests.support import sentences as checker

POSITIONS = 2000
KINGS = [card for card in CARDS if RANK[card] == KING]


def steps_at(position):
    known = position.in_sight
    steps = [*tableau_steps(known), *talon_steps(known)]
    return steps + [Step(move) for move in rules.legal_moves(position) if not move.card]


def any_plan(position, avoided, chance):
    """It leans to steps that the one before has made possible, as a real plan does."""
    steps, earlier = [], {avoided}
    while len(steps) < 5 and (options := steps_at(position)):
        new = [step for step in options if step.move.card and step.move not in earlier]
        steps.append(step := chance.choice(new if new and chance.random() < 0.9 else options))
        earlier, before = {avoided, *(each.move for each in options)}, position
        position = take(position, step)
        shows = position.hidden_count < before.hidden_count or not step.move.card
        if shows:
            break
    return moves_of(steps)


def scenes():
    """From games of random moves. Each is judged beside a plan that avoids it."""
    chance = random.Random(24)
    while True:
        position = deal(numbered_deck(chance.randrange(1, 10**6)), chance.choice(RULESETS))
        for _ in range(90):
            steps = [
                s for s in steps_at(position) if not (s.move.card and position.is_up(s.move.card))
            ]
            onward = [step for step in steps if step.move.card]
            if not (onward or position.stock_is_unseen):
                break
            step = chance.choice(onward if onward and chance.random() < 0.8 else steps)
            blind = blindfolded(rules.replay(position, step.lead_in))
            if len(onward) > 1 or chance.random() < 0.15:
                yield Scene(blind, any_plan(blind, step.move, chance), step.move)
            position = take(position, step)


def causes_to_try(scene, chance):
    card = scene.move.card
    planned = [move.card for move in scene.plan if move.card]
    near = [TWIN[card], *PARENTS[card], *(c for c in CARDS if card in PARENTS[c])] if card else []
    others = [
        *planned,
        *near,
        chance.choice(KINGS),
        *scene.position.waste[-1:],
        chance.choice(CARDS),
    ]
    for why in list(Why)[:7]:
        for other in dict.fromkeys(others):
            is_rival = card and RANK[other] == RANK[card]
            for freed in [*planned, *scene.position.stock[-4:]] if is_rival else [""]:
                yield Cause(why, card, other, freed)
    for habit in Habit:
        yield Cause(Why.WEAKER_MOVE, card, habit=habit)


def test_whatever_is_claimed_is_true_and_every_kind_of_claim_is_made():
    chance, forms = random.Random(1), Counter()
    for scene, _ in zip(scenes(), range(POSITIONS), strict=False):
        position, plan, move = scene
        waiting = None
        for cause in causes_to_try(scene, chance):
            if claims := cause_claims.of_cause(scene, cause):
                text = " ".join(sentences.worded(claims))
                forms.update(checker.check_mistake(position, text, [move], plan))
                waiting = cause if cause_claims.of_waiting(scene, cause) else waiting
        said = sentences.of_hint(position, Advice(hint.Reason.DRAW, plan, move, waiting))
        forms.update(checker.check_hint(position, said, plan, [[move]]))
    assert set(sentences.SENTENCES) == set(Says)
    assert {*checker.OF_A_PLAN, *checker.OF_A_MISTAKE, *checker.OF_A_RIVAL} - set(forms) == set()
