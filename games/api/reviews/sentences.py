"""Hints and moments in words. Only a claim that the engine has checked is ever worded."""

from collections.abc import Mapping

from babel.numbers import format_percent
from django.utils.translation import get_language, gettext_noop, to_locale
from django.utils.translation import gettext as _

from games.api.common import wording
from games.engine.cards import RANKS, Card
from games.engine.claims import of_plans
from games.engine.claims.values import Claim, Says, Scene
from games.engine.hint import Reason
from games.engine.position import Position
from games.solver import cause_claims
from games.solver.findings import Advice, Cause, Moment, Why

_ACE_TO_KING = "ace two three four five six seven eight nine ten jack queen king"
_RANK_WORDS = dict(zip(RANKS, _ACE_TO_KING.split(), strict=True))
_SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

SENTENCES = {
    Says.SEND_UP: gettext_noop("Send the %(card)s up."),
    Says.PUT_ON: gettext_noop("Put the %(card)s on the %(other)s."),
    Says.FILL_COLUMN: gettext_noop("Move the %(card)s to an empty column."),
    Says.BRING_DOWN: gettext_noop("Bring the %(card)s back down."),
    Says.DRAW: gettext_noop("Draw from the stock."),
    Says.DRAW_FOR_A_CARD: gettext_noop("Draw. A card that you can play is coming."),
    Says.DRAW_BLINDLY: gettext_noop("Draw, and see what comes."),
    Says.RECYCLE: gettext_noop("Turn the waste over."),
    Says.DRAW_TO_SEND: gettext_noop("Turn through the stock to the %(card)s, and send it up."),
    Says.DRAW_TO_PLAY: gettext_noop(
        "Turn through the stock to the %(card)s, and play it to a column."
    ),
    Says.TURNS_CARD: gettext_noop("This turns over a face-down card."),
    Says.CLEARS_COLUMN: gettext_noop("This clears a column."),
    Says.IS_SAFE: gettext_noop("No other card needs it."),
    Says.BARES: gettext_noop("Then the %(other)s can go up."),
    Says.HOLDS: gettext_noop("The %(other)s needs it to lie on."),
    Says.LETS_DOWN: gettext_noop("Then the %(other)s can come down too."),
    Says.MAKES_PLACE: gettext_noop(
        "That makes a place for the %(other)s, whose move turns a card."
    ),
    Says.LEADS_TO_TURN: gettext_noop("That leads to moving the %(other)s, which turns a card."),
    Says.LEADS_TO_SPACE: gettext_noop("That leads to moving the %(other)s, which clears a column."),
    Says.BRINGS_UP: gettext_noop("Taking it lets the %(other)s come to the top of the waste."),
    Says.TOOK_PLACE_TO_TURN: gettext_noop(
        "The %(card)s took the place that the %(other)s needed to uncover the card beneath it."
    ),
    Says.TOOK_PLACE_TO_CLEAR: gettext_noop(
        "The %(card)s took the place that the %(other)s needed to clear its column."
    ),
    Says.TOOK_STOCK_PLACE: gettext_noop(
        "The %(card)s took the only free place for the stock’s %(other)s."
    ),
    Says.TOOK_HIDDEN_PLACE: gettext_noop(
        "The %(card)s took the only free place for the %(other)s, which had not turned up yet."
    ),
    Says.TOOK_COLUMN: gettext_noop(
        "The %(card)s took the only empty column, and left none for the %(other)s."
    ),
    Says.TOOK_COLUMN_TO_FREE: gettext_noop(
        "The %(card)s took the empty column that the %(other)s needed to free the %(freed)s."
    ),
    Says.TOOK_HIDDEN_COLUMN: gettext_noop(
        "The %(card)s took the only empty column, and the %(other)s had not turned up yet."
    ),
    Says.LAY_DEEPER: gettext_noop("The %(other)s lay on more face-down cards than the %(card)s."),
    Says.WOULD_BRING_UP: gettext_noop(
        "Playing the %(other)s instead would have let you reach the %(freed)s in the stock."
    ),
    Says.WENT_UP_NEEDED: gettext_noop(
        "The %(card)s went up while the %(other)s still needed it to lie on."
    ),
    Says.WENT_UP: gettext_noop(
        "The %(card)s went up, and the %(other)s had no other card to lie on."
    ),
    Says.BURIED: gettext_noop(
        "The %(card)s went up on top of the %(other)s, which then could not come back down."
    ),
    Says.BURIED_NEEDED: gettext_noop(
        "The %(card)s went up on top of the %(other)s, which had to come back down."
    ),
    Says.COVERED_NEEDED: gettext_noop(
        "The %(card)s covered the %(other)s, which was needed on its foundation."
    ),
    Says.COVERED: gettext_noop(
        "The %(card)s covered the %(other)s, which cannot go up while a card lies on it."
    ),
    Says.REGROUPED: gettext_noop(
        "Taking the %(card)s regrouped the stock, so that the %(other)s no longer came to the top."
    ),
    Says.LEFT_OUT_OF_REACH: gettext_noop(
        "Taking the %(card)s regrouped the stock, and left the %(other)s out of reach."
    ),
    Says.SHIFTED: gettext_noop(
        "Taking the %(card)s moved the %(other)s to another place in its group of three."
    ),
    Says.PASSED_NEEDED: gettext_noop(
        "Turning the stock here put the %(other)s out of reach, and it was needed."
    ),
    Says.PASSED: gettext_noop("Turning the stock here let the %(other)s go by."),
    Says.COULD_WAIT: gettext_noop(
        "The %(card)s freed nothing, and it could have waited in the stock."
    ),
    Says.FREED_NOTHING: gettext_noop(
        "The %(card)s came out of the stock without freeing a card in any column."
    ),
    Says.EMPTIED_FOR_NO_KING: gettext_noop(
        "Moving the %(card)s emptied a column before any king was ready for it."
    ),
}
_TAKES_PLACE = gettext_noop("The %(card)s should wait: it would take the place of the %(other)s.")
# The same claims, of a move that has not been made. Any other is not worth a hint's words.
WAITING = {
    Says.TOOK_PLACE_TO_TURN: _TAKES_PLACE,
    Says.TOOK_PLACE_TO_CLEAR: _TAKES_PLACE,
    Says.TOOK_STOCK_PLACE: _TAKES_PLACE,
    Says.TOOK_COLUMN: _TAKES_PLACE,
    Says.TOOK_COLUMN_TO_FREE: _TAKES_PLACE,
    Says.WENT_UP_NEEDED: gettext_noop("The %(card)s should not go up yet: the %(other)s needs it."),
    Says.COVERED_NEEDED: gettext_noop("The %(card)s should wait: it would cover the %(other)s."),
    Says.REGROUPED: gettext_noop(
        "The %(card)s should wait: taking it would put the %(other)s out of reach."
    ),
    Says.COULD_WAIT: gettext_noop("The %(card)s frees nothing yet, and it will come round again."),
}
_CHANGES = {
    Why.LEFT_GAME: gettext_noop(
        "Going by the cards that you could see, your chance was still %(before)s when you left."
    ),
    Why.TURNED_CARD: gettext_noop(
        "The %(card)s turned up, and your chance went from %(before)s to %(after)s."
    ),
    Why.DRAWN_CARD: gettext_noop(
        "The %(card)s was drawn, and your chance went from %(before)s to %(after)s."
    ),
}


def card_name(card: Card) -> str:
    # The catalog has each of these names, from ui/names.js.
    name = f"{_RANK_WORDS[card[0]]} of {_SUIT_WORDS[card[1]]}"
    return _(name)


def percent(share: float) -> str:
    return format_percent(share, locale=to_locale(get_language() or "en"))


def worded(claims: list[Claim], texts: Mapping[Says, str] = SENTENCES) -> list[str]:
    return [_(texts[claim.says]) % _names(claim) for claim in claims if claim.says in texts]


def of_hint(blind: Position, advice: Advice) -> dict[str, str]:
    """`short` is about what is in view, and `message` has the reasons."""
    if not advice.plan:
        return dict.fromkeys(("short", "message"), str(wording.HINTS[Reason.STUCK]))
    scene = Scene(blind, advice.plan, advice.tempting)
    waiting = cause_claims.of_waiting(scene, advice.waiting) if advice.waiting else []
    return {
        "short": " ".join(worded(of_plans.in_view(scene))),
        "message": " ".join(worded(of_plans.in_full(scene)) + worded(waiting, WAITING)),
    }


def of_change(moment: Moment) -> str:
    """Of a moment that is no move: a card that showed, or leaving."""
    chances = {"before": percent(moment.before), "after": percent(moment.after)}
    return _(_CHANGES[moment.cause.why]) % (_names(moment.cause) | chances)


def of_mistake(scene: Scene, cause: Cause, before: float, after: float) -> list[str]:
    found = worded(cause_claims.of_cause(scene, cause))
    doubt = [_("That is probably what cost you.")] if found and cause.is_likely else []
    cut = _("This cut your chance from %(before)s to %(after)s.")
    return [*found, *doubt, cut % {"before": percent(before), "after": percent(after)}]


def of_unseen(card: Card) -> str:
    text = _(
        "The %(card)s had not been drawn yet. Looking through the stock first would have shown it."
    )
    return text % {"card": card_name(card)}


def _names(about: Claim | Cause) -> dict[str, str]:
    cards = {"card": about.card, "other": about.other, "freed": about.freed}
    return {part: card_name(card) for part, card in cards.items() if card}
