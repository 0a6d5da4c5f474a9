"""The lesson's ten steps. They name only moves; the engine works out every picture."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Answer(NamedTuple):
    text: str | Promise
    move: str  # the answer is right if this is legal after the step
    reason: str | Promise


class Question(NamedTuple):
    text: str | Promise
    answers: tuple[Answer, ...]


class Step(NamedTuple):
    title: str | Promise
    moves: str
    story: str | Promise
    rule: str | Promise
    choice: str | Promise | None = None
    question: Question | None = None


STEPS = (
    Step(
        _("Down by one, in the other color"),
        "",
        _(
            "Most of the play happens in the columns. Look at column 2: a black 5 lies on a red 6. "
            "Cards in order like that are called a run."
        ),
        _(
            "A card may lie on one that is one rank higher and of the other color. Hearts and "
            "diamonds are red; clubs and spades are black."
        ),
        question=Question(
            _("Where can the run that starts with the 6 of hearts land?"),
            (
                Answer(_("On the 2 of spades"), "6H>t4", _("A 2 is too low. A 6 needs a 7.")),
                Answer(
                    _("On the 7 of spades"),
                    "6H>t1",
                    _("The 7 of spades is one rank higher than the 6, and black against its red."),
                ),
                Answer(
                    _("On the queen of spades"),
                    "6H>t3",
                    _("The color fits, but a queen takes only a jack."),
                ),
            ),
        ),
    ),
    Step(
        _("A run travels together"),
        "6H>t1",
        _(
            "The 6 moves onto the 7, and the 5 rides along. That uncovers a face-down card: "
            "the ace of spades."
        ),
        _("A card moves with everything that lies on it. An uncovered card turns face up."),
        _(
            "Moves that turn a card are usually the ones to look for. Each tells you more, "
            "though none promises a win."
        ),
    ),
    Step(
        _("Aces start the foundations"),
        "AS>f",
        _("The ace goes up to the spades foundation, and leaves column 2 empty."),
        _(
            "Each suit has a foundation, built one card at a time from ace to king. "
            "Get all 52 cards there and you win."
        ),
        question=Question(
            _("Which card can follow the ace of spades?"),
            (
                Answer(
                    _("The 2 of spades"),
                    "2S>f",
                    _("The 2 of spades is the same suit and the next rank up."),
                ),
                Answer(
                    _("The 5 of clubs"),
                    "5C>f",
                    _("Being black is not enough. Clubs have their own foundation."),
                ),
                Answer(
                    _("The queen of spades"),
                    "QS>f",
                    _("Right suit, but too soon. The queen must wait for the jack."),
                ),
            ),
        ),
    ),
    Step(
        _("Making room"),
        "2S>f",
        _("The 2 follows its ace. Now columns 2 and 4 are both empty."),
        _("An empty column does not take just any card. Only the highest rank may start one."),
        question=Question(
            _("What may move into an empty column?"),
            (
                Answer(
                    _("The run from the 7 of spades"),
                    "7S>t2",
                    _("It is a good run, but length does not matter. It needs a king at its head."),
                ),
                Answer(
                    _("The queen of spades alone"),
                    "QS>t2",
                    _("A queen is one rank short. She can come along on her king."),
                ),
                Answer(
                    _("The run from the king of diamonds"),
                    "KD>t2",
                    _("The king of diamonds may fill a space, and his queen goes with him."),
                ),
            ),
        ),
    ),
    Step(
        _("A king fills the space"),
        "KD>t2",
        _(
            "King and queen move to column 2, and the 8 of clubs turns up. It has nowhere to go "
            "yet. That is normal."
        ),
        _("An empty column takes a king, alone or leading a run."),
        _("A space is worth most when you have a king that can turn a card by moving there."),
    ),
    Step(
        _("Draw from the stock"),
        "draw",
        _(
            "The face-down pile is the stock. In a game you tap it, and cards turn onto the waste "
            "beside it. This table is Draw 3, so three turn: a 9, a 2, and last the ace of clubs."
        ),
        _("Only the top card of the waste can be played. In Draw 1, each tap turns one card."),
        _("You may draw at any time. It pays to look over the columns first."),
    ),
    Step(
        _("Play from the waste"),
        "AC>f",
        _(
            "The ace of clubs goes up, which frees the 2 of hearts. That 2 cannot go on clubs or "
            "spades: it has to wait for the ace of hearts."
        ),
        _(
            "The waste’s top card may go to a column or a foundation. And a foundation’s top card "
            "may come back down to a column where it fits."
        ),
    ),
    Step(
        _("On through the stock"),
        "draw draw draw draw draw draw draw",
        _("Seven more draws empty the stock. The last finds only two cards, so it turns those."),
        _("New cards cover the old ones, which stay in the waste in order."),
        _(
            "This is a demonstration, not advice. We hurried past good cards, such as the 2 of "
            "clubs. In a game, look after every draw."
        ),
    ),
    Step(
        _("Turn the waste over"),
        "recycle",
        _("A tap on the empty stock puts the whole waste back, face down. Nothing is shuffled."),
        _("You may go through the stock as often as you like."),
        _(
            "If you play nothing in a whole pass, the next shows the very same cards. "
            "Look to the columns for a move instead."
        ),
    ),
    Step(
        _("One opening leads to the next"),
        "draw",
        _(
            "With the ace of clubs gone, the first three cards now end on the king of spades. "
            "And column 4 is free for him, because the 2 of spades went up. Two earlier moves "
            "made this one."
        ),
        _("In Draw 3, playing a card from the waste regroups the later ones on the next pass."),
        _("Pick moves that open others, and undo when one leads nowhere. That is the whole art."),
    ),
)
