"""What each of a drill's sentences claims, checked against the position with the rules alone."""

import re
from itertools import pairwise

from games.api.reviews.sentences import card_name
from games.engine import notation, rules
from games.engine.cards import CARDS, KING, PARENTS, RANK, TWIN
from games.engine.ruleset import Ruleset
from games.engine.steps import reachable

NAMED = {card_name(card): card for card in CARDS}
NAME = re.compile("|".join(NAMED))


def under(position, card):
    """The face-down cards that it lies on, or None if it is not the lowest face-up card."""
    return next((len(down) for down, up in position.columns if up[:1] == (card,)), None)


def is_in_sight(position, card):
    return card in position.talon or position.column_of(card) is not None or position.is_up(card)


def are_rivals(card, other):
    return card != other and (TWIN[card] == other or RANK[card] == RANK[other] == KING)


def places(position, card):
    return len(rules.accepting_columns(position, card))


def a_whole_pass(position):
    return reachable(position._replace(stock=position.talon[::-1], waste=()))


def takes_place(s, card, other):
    """`s` has the positions before and after the move of `card`."""
    fewer = places(s.after, other) < places(s.before, other) or s.uncovers
    return s.card == card and are_rivals(card, other) and is_in_sight(s.before, other) and fewer


def covers(s, card, other):
    lies_on = any((other, card) in pairwise(up) for _, up in s.after.columns)
    return s.card == card and lies_on


def went_up(s, card, other):
    return (
        s.card == card
        and s.after.is_up(card)
        and card in PARENTS[other]
        and not s.after.is_up(other)
    )


def regroups(s, card, other):
    return s.card == card and other in a_whole_pass(s.before) and other not in a_whole_pass(s.after)


# About the move that was tried. A # stands for a card's name.
OF_THE_TRY = {
    "Play the #.": lambda s, card: s.card == card and not s.after.is_up(card),
    "Send the # up.": lambda s, card: s.card == card and s.after.is_up(card),
    "That makes a place for the #, and so turns a card.": lambda s, card: (
        under(s.after, card) and places(s.after, card)
    ),
    "That leads to moving the #, and so to turning a card.": lambda s, card: under(s.after, card),
    "That leads to moving the #, and so to an empty column.": lambda s, card: (
        under(s.after, card) == 0
    ),
    "That regroups the stock, so that the # can be played.": lambda s, card: (
        card in reachable(s.after) and card not in reachable(s.before)
    ),
    "The # lay on more face-down cards than the #.": lambda s, card, other: (
        under(s.before, card) > under(s.before, other)
    ),
    "The # took the place that the stock’s # needed.": lambda s, card, other: (
        takes_place(s, card, other) and other in s.before.talon
    ),
    "The # took the place that the stock’s # needed to free the #.": lambda s, card, other, freed: (
        takes_place(s, card, other) and other in s.before.talon and under(s.before, freed)
    ),
    "The # took the place that the # needed to clear its column.": lambda s, card, other: (
        takes_place(s, card, other) and under(s.before, other) == 0
    ),
    "The # took the place that the # needed to uncover the card beneath it.": (
        lambda s, card, other: takes_place(s, card, other) and under(s.before, other)
    ),
    "The # took the empty column that the # needed.": takes_place,
    "The # took the empty column that the # needed to free the #.": lambda s, card, other, freed: (
        takes_place(s, card, other) and under(s.before, freed)
    ),
    "The # took the only free place, which the # may need.": lambda s, card, other: (
        s.card == card and are_rivals(card, other) and places(s.before, card) == 1
    ),
    "The # covered the #, which was needed on its foundation.": covers,
    "The # went up while the # still needed it to lie on.": went_up,
    "The # went up, though the # may still need it to lie on.": went_up,
    "Taking the # regrouped the stock, so that the # no longer came to the top.": regroups,
    "Taking the # regrouped the stock: from the next pass on, the # no longer comes to the top.": (
        regroups
    ),
    "Turning the stock here put the # out of reach, and it was needed.": lambda s, card: (
        card in reachable(s.before) and card not in reachable(s.after)
    ),
}
# About a wrong try, which the sentence names first.
OF_A_RIVAL = {
    "The # should wait: it would take the place of the #.": takes_place,
    "The # should not go up yet: the # needs it.": went_up,
    "The # should wait: it would cover the #.": covers,
    "The # should wait: taking it would put the # out of reach.": regroups,
}


class Scene:
    def __init__(self, start, moves):
        *draws, move = notation.parse_moves(moves)
        self.card, self.before = move.card, rules.replay(start, draws)
        self.after = rules.play(self.before, move)[0]
        self.uncovers = self.after.hidden_count < self.before.hidden_count


def assert_true(drill):
    start = notation.parse_position(drill["position"], Ruleset.of(drill), drill["recycles"])
    scenes = [Scene(start, each["moves"]) for each in drill["tries"]]
    for tried, scene in zip(drill["tries"], scenes, strict=True):
        assert len(re.findall(r"\d+%", tried["message"])) == 2, "both chances"
        for sentence in re.split(r"(?<=\.) ", tried["message"]):
            cards, form = [NAMED[name] for name in NAME.findall(sentence)], NAME.sub("#", sentence)
            if form in OF_A_RIVAL:
                assert any(OF_A_RIVAL[form](each, *cards) for each in scenes), (drill, sentence)
            elif cards:
                assert OF_THE_TRY[form](scene, *cards), (drill, sentence)
            elif "turns over a face-down card" in form:
                assert scene.uncovers, (drill, sentence)
