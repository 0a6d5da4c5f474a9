"""Sentences about particular cards, for hints and analyses."""

from babel.numbers import format_percent
from django.utils.translation import get_language, gettext_noop, to_locale
from django.utils.translation import gettext as _

from games.api.common import wording
from games.engine.aims import Purpose
from games.engine.cards import RANKS, Card
from games.engine.moves import DRAW, FOUNDATION
from games.engine.position import Position
from games.solver.findings import Advice, Cause, Moment, Why

_ACE_TO_KING = "ace two three four five six seven eight nine ten jack queen king"
_RANK_WORDS = dict(zip(RANKS, _ACE_TO_KING.split(), strict=True))
_SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

MOMENTS = {
    Why.BLOCKS_STOCK_CARD: gettext_noop(
        "The %(card)s took the place that the stock’s %(other)s needed."
    ),
    Why.WRONG_TWIN: gettext_noop(
        "The %(card)s took the place that the %(other)s needed to clear its column."
    ),
    Why.WRONG_KING: gettext_noop("The %(card)s took the empty column that the %(other)s needed."),
    Why.UP_TOO_SOON: gettext_noop(
        "The %(card)s went up while the %(other)s still needed it to lie on."
    ),
    Why.COVERS_CARD: gettext_noop(
        "The %(card)s covered the %(other)s, which was needed on its foundation."
    ),
    Why.REGROUPS_STOCK: gettext_noop(
        "Taking the %(card)s regrouped the stock, so that the %(other)s no longer came to the top."
    ),
    Why.PASSED_OVER: gettext_noop(
        "Turning the stock here put the %(other)s out of reach, and it was needed."
    ),
    Why.LEFT_GAME: gettext_noop("Your chance of winning was still %(before)s when you left."),
    Why.WEAKER_MOVE: gettext_noop(
        "This move left a chance of %(after)s, where %(before)s was to be had."
    ),
    Why.TURNED_CARD: gettext_noop(
        "The %(card)s turned up, and your chance went from %(before)s to %(after)s."
    ),
    Why.DRAWN_CARD: gettext_noop(
        "The %(card)s was drawn, and your chance went from %(before)s to %(after)s."
    ),
}
# Where the card that was kept out would have led to turning a face-down one.
_FREEING = {
    Why.BLOCKS_STOCK_CARD: gettext_noop(
        "The %(card)s took the place that the stock’s %(other)s needed to free the %(freed)s."
    ),
    Why.WRONG_KING: gettext_noop(
        "The %(card)s took the empty column that the %(other)s needed to free the %(freed)s."
    ),
}
_TURNING = {
    Why.WRONG_TWIN: gettext_noop(
        "The %(card)s took the place that the %(other)s needed to uncover the card beneath it."
    ),
}

_TAKES_PLACE = gettext_noop("The %(card)s should wait: it would take the place of the %(other)s.")
_COMES_AGAIN = gettext_noop("The %(card)s is not needed yet, and it will come round again.")
WAITING = {
    Why.BLOCKS_STOCK_CARD: _TAKES_PLACE,
    Why.WRONG_TWIN: _TAKES_PLACE,
    Why.WRONG_KING: _TAKES_PLACE,
    Why.UP_TOO_SOON: gettext_noop("The %(card)s should not go up yet: the %(other)s needs it."),
    Why.COVERS_CARD: gettext_noop("The %(card)s should wait: it would cover the %(other)s."),
    Why.REGROUPS_STOCK: gettext_noop(
        "The %(card)s should wait: taking it would put the %(other)s out of reach."
    ),
    Why.WEAKER_MOVE: gettext_noop("Playing the %(card)s first would not improve your chance."),
}

AIMS = {
    Purpose.MAKES_PLACE: gettext_noop("That makes a place for the %(card)s, and so turns a card."),
    Purpose.LEADS_TO: gettext_noop("That leads to moving the %(card)s, and so to turning a card."),
    Purpose.CLEARS: gettext_noop("That leads to moving the %(card)s, and so to an empty column."),
    Purpose.REGROUPS: gettext_noop("That regroups the stock, so that the %(card)s can be played."),
}


def card_name(card: Card) -> str:
    # The catalog has each of these names, from ui/names.js.
    name = f"{_RANK_WORDS[card[0]]} of {_SUIT_WORDS[card[1]]}"
    return _(name)


def percent(share: float) -> str:
    return format_percent(share, locale=to_locale(get_language() or "en"))


def of_moment(moment: Moment) -> str:
    why, _card, other, freed = moment.cause
    variants = _TURNING if freed == other else _FREEING
    text = (freed and variants.get(why)) or MOMENTS[why]
    chances = {"before": percent(moment.before), "after": percent(moment.after)}
    return _(text) % (_names(moment.cause) | chances)


def of_hint(position: Position, advice: Advice) -> str:
    parts = [_what_to_do(position, advice)]
    if advice.aim:
        parts.append(_(AIMS[advice.aim.purpose]) % {"card": card_name(advice.aim.card)})
    if advice.waiting:
        why, card, *_rest = advice.waiting
        comes_again = position.ruleset == (1, None) and card in position.waste
        text = _COMES_AGAIN if comes_again and why == Why.WEAKER_MOVE else WAITING[why]
        parts.append(_(text) % _names(advice.waiting))
    return " ".join(parts)


def _what_to_do(position: Position, advice: Advice) -> str:
    move, reason, target, aim, _waiting = advice
    if move and not move.card and target:
        if target.place == FOUNDATION:
            text = _("Turn through the stock to the %(card)s, and send it up.")
        else:
            text = _("Turn through the stock to the %(card)s, and play it to a column.")
        return text % {"card": card_name(target.card)}
    if move and aim and move.card in position.waste:
        text = _("Send the %(card)s up.") if move.place == FOUNDATION else _("Play the %(card)s.")
        return text % {"card": card_name(move.card)}
    is_blind = move == DRAW and position.stock_is_unseen
    return str(wording.BLIND_DRAW if is_blind else wording.HINTS[reason])


def _names(cause: Cause) -> dict[str, str]:
    cards = {"card": cause.card, "other": cause.other, "freed": cause.freed}
    return {part: card_name(card) for part, card in cards.items() if card}
