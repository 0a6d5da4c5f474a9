"""A sentence for each code that the engine and the commands produce."""

from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotAuthenticated

from games.challenges.lobby import NameRemovedError, NotAllowedError, RemovedError
from games.engine.hint import Reason
from games.engine.moves import Refusal
from games.engine.notation import Fault
from games.models import Challenge, Entry, Game, Player
from games.play.refusals import Conflict
from games.players.joining import BotAndPersonError

REFUSALS = {
    Refusal.FACE_DOWN: _("That card is face down."),
    Refusal.COVERED: _("Another card lies on that one."),
    Refusal.SAME_PILE: _("That card is already there."),
    Refusal.WRONG_COLOR: _("Columns alternate red and black."),
    Refusal.WRONG_RANK: _("A card goes on one that is one rank higher."),
    Refusal.KING_ONLY: _("Only a king can fill an empty column."),
    Refusal.FOUNDATION_ORDER: _("A foundation goes from ace to king, in order."),
    Refusal.NO_PLACE: _("That card has nowhere to go."),
    Refusal.STOCK_EMPTY: _("The stock is empty. Turn the waste over first."),
    Refusal.STOCK_NOT_EMPTY: _("The waste turns over only when the stock is empty."),
    Refusal.NOTHING_TO_DRAW: _("There are no cards left to draw."),
    Refusal.NO_PASSES_LEFT: _("That was the last pass through the stock."),
    Refusal.ALREADY_WON: _("The game is won before this move."),
}

CONFLICTS = {
    Conflict.STALE_VERSION: _("The game has changed since that version."),
    Conflict.PAUSED: _("The game is paused."),
    Conflict.GAME_OVER: _("This game is over."),
    Conflict.GAME_NOT_OVER: _("This game is not over yet."),
    Conflict.NOTHING_TO_UNDO: _("There is no such move to undo."),
    Conflict.NOTHING_TO_REDO: _("There is no move to redo."),
    Conflict.CANNOT_FINISH: _("The game cannot be finished automatically from here."),
    Conflict.GAME_TOO_LONG: _("A game can have at most 10,000 moves. Undo, or deal again."),
    Conflict.GAME_IN_PLAY: _("Another device has a game in play."),
    Conflict.OTHER_PLAYER: _("These moves were made by another player."),
    Conflict.NOT_STARTED: _("This challenge has not started yet."),
    Conflict.IN_CHALLENGE: _("A challenge has no hints and no coach."),
    Conflict.CHALLENGE_FULL: _("This challenge is full: it takes at most 100 players."),
    Conflict.CHALLENGE_CLOSED: _("This challenge has closed."),
    Conflict.JUST_JOINED: _("This device has just joined other games, so nothing was deleted."),
    Conflict.RESTORED: _("The server has lost this device’s latest reports. Send its games again."),
}

FLAWS = {
    "keep": _("The stored game has fewer moves than this."),
    "cursor": _("This must be within the moves, and at their end if they win."),
}

FAULTS = {
    Fault.NOT_A_CARD: _("%(text)s is not a card. Cards look like 6H or 10S."),
    Fault.NOT_A_MOVE: _("%(text)s is not a move. Moves look like draw, 6H>t3 or AS>f."),
    Fault.NOT_A_DEAL: _("%(text)s is not a deal number from 1 to 999,999,999,999."),
    Fault.CARD_TWICE: _("%(text)s appears twice."),
    Fault.CARDS_MISSING: _("A deck has 52 cards. Missing: %(text)s."),
    Fault.EMPTY: _("There is no deal here."),
    Fault.WRONG_COLUMN: _(
        "This looks like seven columns, but column %(text)s has the wrong number of cards."
    ),
    Fault.WRONG_BRACKETS: _(
        "In column %(text)s, all cards but the last should be in angle brackets."
    ),
    Fault.DIGIT_COUNT: _("A deal in digits has 156 of them. Found: %(text)s."),
    Fault.NOT_DIGITS_OF_A_CARD: _("%(text)s is not a rank from 01 to 13 and a suit from 1 to 4."),
    Fault.NOT_A_DEAL_LINK: _("%(text)s is not a link to a deal."),
    Fault.DAILY_LINK: _("This link names a day, not its cards. Open the link instead."),
    Fault.WRONG_MODE: _("%(text)s must be 1 or 3."),
    Fault.NOT_JSON: _("This is not JSON: %(text)s"),
    Fault.KEY_TWICE: _("%(text)s is given twice, with different values."),
    Fault.NOT_PILES: _("%(text)s should list cards, and the tableau seven piles of them."),
    Fault.IMPOSSIBLE_PILE: _(
        "Play cannot lead to %(text)s. Face-down cards are those with a small suit letter."
    ),
    Fault.OTHER_FORM: _(
        "This form of deal is not read. You can give a deal number, a link to a deal, 52 cards, "
        "seven columns and a stock, ShootMe’s digits or piles, and Solvitaire’s JSON."
    ),
    Fault.UNDER_WAY: _("This is a game under way. Only a fresh deal can be played here."),
}

HINTS = {
    Reason.SAFE_FOUNDATION: _("No other card needs this one, so it can go up."),
    Reason.FOUNDATION: _("This card can go up to its foundation."),
    Reason.TURNS_CARD: _("This turns over a face-down card."),
    Reason.OPENS_MOVE: _("This sets up a move that turns over a card."),
    Reason.PLAYS_WASTE: _("This brings a card from the waste into play."),
    Reason.EMPTIES_COLUMN: _("This clears a column."),
    Reason.FREES_CARD: _("This frees the card underneath for its foundation."),
    Reason.TAKES_BACK: _("Bringing this card back down makes way for a later move."),
    Reason.DRAW: _("Draw. A card that you can play is coming."),
    Reason.RECYCLE: _("Turn the waste over. The next pass has a card to play."),
    Reason.STUCK: _("No moves left."),
}

LIMITS = {
    "players": _("Too many new players have come from your network. Please try again shortly."),
    "games": _("That is too many new games at once. Please try again in a minute."),
    "links": _("That is too many links at once. Please try again in a few minutes."),
    "solver": _("That is too many questions for the solver. Please try again in a minute."),
    "challenges": _("That is too many challenges at once. Please try again in a few minutes."),
    "entries": _("That is too many tries at joining. Please try again in a few minutes."),
    "exports": _("That is too many downloads at once. Please try again in a few minutes."),
    "imports": _("That is too many uploads at once. Please try again in a few minutes."),
    "resets": _("That is too many fresh starts at once. Please try again in a few minutes."),
    "storage": _("A player can store 200 MB a day. The server takes more after midnight in UTC."),
}

ADDRESS_OVER_BUDGET = _(
    "Your network has stored all that it may today. The server takes more after midnight in UTC."
)

# Each with its status.
FAILURES: dict[type[Exception], tuple[int, object]] = {
    Player.DoesNotExist: (401, _("This player no longer exists.")),
    NotAuthenticated: (
        401,
        _("Send a bearer token or a session cookie. For your own games, make a token at /data/."),
    ),
    NotAllowedError: (
        403,
        _("Only a challenge’s players may do this, and some things only its host."),
    ),
    BotAndPersonError: (400, _("A bot’s games and a person’s cannot be joined.")),
    RemovedError: (403, _("The host has removed you from this challenge.")),
    NameRemovedError: (403, _("Your name was removed from this challenge, and cannot be changed.")),
    Game.DoesNotExist: (404, _("You have no such game.")),
    Challenge.DoesNotExist: (404, _("There is no such challenge or entry.")),
    Entry.DoesNotExist: (404, _("There is no such challenge or entry.")),
}

# By the part that is away.
UNAVAILABLE = {
    "database": _("We cannot reach your saved games right now. Please try again in a moment."),
    "server": _("The server is busy. Please try again in a moment."),
    "solver": _("The solver is busy. Please try again in a moment."),
    "storage": _("The server is short of space, so it takes no new players or files for now."),
}
BAD_CODE = _("This link is unknown, used up or expired. Make a new one.")
TOO_MANY = _("You have %(count)s of these already. Revoke one, or let one expire.")
JOIN_UNDER_WAY = _("Games from a joining device are still on their way. Try again in a moment.")

# DRF's own messages that our routes can give. It lacks some of our languages.
FRAMEWORK = (
    _("This field is required."),
    _("This field may not be null."),
    _("This field may not be blank."),
    _("Must be a valid boolean."),
    _("A valid integer is required."),
    _("Not a valid string."),
    _("Ensure this field has no more than {max_length} characters."),
    _("Ensure this value is greater than or equal to {min_value}."),
    _("Ensure this value is less than or equal to {max_value}."),
    _("Invalid data. Expected a dictionary, but got {datatype}."),
    _("Must be a valid UUID."),
    _('Method "{method}" not allowed.'),
)
