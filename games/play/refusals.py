"""Why a well-formed request can be refused. Raising one rolls its transaction back."""

from enum import StrEnum

from games.engine.moves import IllegalMoveError


class Conflict(StrEnum):
    STALE_VERSION = "stale_version"
    PAUSED = "paused"
    GAME_OVER = "game_over"
    GAME_NOT_OVER = "game_not_over"
    NOTHING_TO_UNDO = "nothing_to_undo"
    NOTHING_TO_REDO = "nothing_to_redo"
    CANNOT_FINISH = "cannot_finish"
    GAME_TOO_LONG = "game_too_long"
    GAME_IN_PLAY = "game_in_play"
    OTHER_PLAYER = "other_player"
    NOT_STARTED = "not_started"
    IN_CHALLENGE = "in_challenge"
    CHALLENGE_FULL = "challenge_full"
    CHALLENGE_CLOSED = "challenge_closed"
    JUST_JOINED = "just_joined"
    RESTORED = "restored"


class ConflictError(Exception):
    def __init__(self, code: Conflict) -> None:
        super().__init__(code)
        self.code = code


class RefusedBatchError(Exception):
    """One move of a list is illegal, so none was played."""

    def __init__(self, index: int, illegal: IllegalMoveError) -> None:
        super().__init__(f"move {index}: {illegal}")
        self.index = index
        self.move = illegal.move
        self.reason = illegal.reason


class JoinUnderWayError(Exception):
    """Some of the player's games are still on their way from a player who has joined them."""


class ShortOfSpaceError(Exception):
    """What is left of the disk is kept for the moves of those who play already."""


class OverBudgetError(Exception):
    """The player has stored all that one may in a day."""


class AddressOverBudgetError(OverBudgetError):
    """All the players behind the caller's address have stored what they may in a day."""


class FlawedReportError(Exception):
    """A report of play that cannot be true. Its argument names the field at fault."""
