"""Games, their moves, and the requests that made them."""

import uuid
from collections.abc import Collection
from datetime import datetime

from django.db import models
from django.utils import timezone

from games.engine import notation
from games.engine.deal import deal
from games.engine.position import Position
from games.engine.score import VEGAS_STAKE, vegas

from .modes import InMode
from .players import Player

# What a player did in a game, as their devices count it. Of two counts, the higher stands. Each is
# a column of Game, and is in sync/saved-game.js too. Reports, history and files follow this list.
COUNTERS = ("hints", "undos")


class GameQuerySet(models.QuerySet["Game"]):
    def counted(self) -> "GameQuerySet":
        return self.filter(started_at__isnull=False).exclude(kind=Game.Kind.CUSTOM)

    def not_left_out(self, since: datetime | None) -> "GameQuerySet":
        """Without those that a fresh start at that moment leaves out."""
        if since is None:
            return self
        later = models.Q(ended_at=None) | models.Q(ended_at__gt=since)
        return self.filter(later | models.Q(counts_despite=since))

    def with_origin(self, origins: Collection[uuid.UUID]) -> list["Game"]:
        """In two queries, so that each has its index."""
        originals = self.filter(pk__in=origins, imported_from=None)
        return [*originals, *self.filter(imported_from__in=origins)]


class Game(InMode):
    class Kind(models.TextChoices):
        RANDOM = "random"
        WINNABLE = "winnable"
        DAILY = "daily"
        NUMBERED = "numbered"
        CUSTOM = "custom"

    class Status(models.TextChoices):
        PLAYING = "playing"
        PAUSED = "paused"
        WON = "won"
        ABANDONED = "abandoned"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    deal = models.BigIntegerField(null=True)
    date = models.DateField(null=True)  # of a daily deal, also if it was dealt by its number
    # Where its player was when a daily deal was dealt, as an IANA name. Empty if it is not known.
    zone = models.CharField(max_length=64, db_default="", default="")
    deal_verdict = models.CharField(max_length=16, default="")  # empty until it is judged
    level = models.CharField(max_length=8, default="")  # empty unless asked for, or graded
    first_try = models.BooleanField(default=False)  # the player's first counted game on the deal
    deck = models.CharField(max_length=155)
    position_text = models.CharField(max_length=160)
    cursor = models.IntegerField(default=0)  # moves in the line as it stands
    length = models.IntegerField(default=0)  # those, and the ones that Redo would bring back
    recycles = models.IntegerField(default=0)  # in the line as it stands, like the two scores
    standard = models.IntegerField(default=0)
    vegas = models.SmallIntegerField(default=-VEGAS_STAKE)
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    assisted = models.BooleanField(default=False)
    studied = models.BooleanField(default=False)  # coached or reviewed
    version = models.IntegerField(default=0)
    seq = models.BigIntegerField(default=0)
    elapsed_ms = models.BigIntegerField(default=0)
    ticking_since = models.DateTimeField(null=True)  # time after this is not yet in elapsed_ms
    pace_ms = models.IntegerField(db_default=0, default=0)  # the silence that we last asked for
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)  # the first move, even if it was undone
    ended_at = models.DateTimeField(null=True)
    # elapsed_ms and cursor again, from the win on, so that no index holds what a move changes.
    winning_ms = models.BigIntegerField(null=True)
    winning_moves = models.IntegerField(null=True)
    winning_score = models.IntegerField(null=True)  # with its bonus
    hints = models.IntegerField(default=0)
    undos = models.IntegerField(default=0)
    accuracy = models.SmallIntegerField(null=True)  # until it is analyzed
    # In thousandths, by the player's own moves. Null unless it counts toward their strength.
    chance_lost = models.IntegerField(null=True)
    advised = models.TextField(db_default="", default="")  # as games/play/advised.py writes it
    # These five are only for a game that was dealt for a challenge.
    challenge = models.ForeignKey(
        "Challenge", models.SET_NULL, null=True, related_name="games", db_index=False
    )
    timed_from = models.DateTimeField(null=True)  # when the race's clock began for it
    finished_at = models.DateTimeField(null=True)  # when its end reached the server
    played_before = models.BooleanField(default=False)
    ranked = models.JSONField(null=True)  # the try as it ended, if the game has changed since
    solved = models.JSONField(null=True)  # the moves whose mistakes have been put right in a drill
    # From its Mistake rows: how many are of each kind, and how many a drill can still put right.
    mistake_counts = models.JSONField(null=True)
    open_mistakes = models.SmallIntegerField(null=True)
    imported_from = models.UUIDField(null=True)  # its first id, if it is a copy from elsewhere
    # A fresh start that it ended before, but that was made without it: it came by a join or a file.
    counts_despite = models.DateTimeField(null=True)

    added_moves = 0  # not stored: what the next save adds to its player's day

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["player", "deal"], condition=models.Q(first_try=True), name="first_tries"
            ),
            models.Index(
                fields=["player", "date"], condition=models.Q(date__isnull=False), name="dailies"
            ),
            # With every column that statistics read, so that they need not visit the rows.
            models.Index(
                fields=[
                    "player",
                    "started_at",
                    "id",
                    "draw",
                    "kind",
                    "status",
                    "assisted",
                    "winning_ms",
                    "winning_moves",
                    "deal_verdict",
                    "ended_at",
                    "passes",
                    "level",
                    "winning_score",
                    "accuracy",
                    "counts_despite",
                    "chance_lost",
                ],
                name="history",
            ),
            models.Index(
                fields=["player", "deck"], condition=models.Q(studied=True), name="studied"
            ),
            models.Index(
                fields=["challenge"], condition=models.Q(challenge__isnull=False), name="raced"
            ),
            models.Index(fields=["player", "created_at", "id"], name="dealt"),
            models.Index(
                fields=["player", "ended_at"],
                condition=models.Q(open_mistakes__gt=0),
                name="to_drill",
            ),
            models.Index(
                fields=["started_at"],
                condition=models.Q(started_at__isnull=False, imported_from=None),
                name="begun_here",
            ),
            models.Index(
                fields=["player", "imported_from"],
                condition=models.Q(imported_from__isnull=False),
                name="imported",
            ),
        ]

    @property
    def dealt(self) -> Position:
        return deal(tuple(self.deck.split()), self.ruleset)

    @property
    def position(self) -> Position:
        return notation.parse_position(self.position_text, self.ruleset, self.recycles)

    @position.setter
    def position(self, position: Position) -> None:
        self.position_text, self.vegas = notation.format_position(position), vegas(position)

    @property
    def score(self) -> dict[str, int]:
        bonus = 0 if self.winning_score is None else self.winning_score - self.standard
        return {"standard": self.standard, "vegas": self.vegas, "bonus": bonus}

    @property
    def origin(self) -> uuid.UUID:
        """The same in every copy of the game, on any server."""
        return self.imported_from or self.pk

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.WON, self.Status.ABANDONED)

    @property
    def counts(self) -> bool:
        """Whether the game is part of the player's results."""
        return self.started_at is not None and self.kind != self.Kind.CUSTOM

    @property
    def raced_in(self) -> uuid.UUID | None:
        """The challenge that it was dealt for, unless it was taken up again after that try."""
        return None if self.ranked and self.ranked["ended_at"] else self.challenge_id

    @property
    def is_at_stake(self) -> bool:
        """Whether dealing another game would cost its player a loss, or a try in a challenge."""
        return not self.is_over and bool(self.started_at or self.raced_in)

    def is_left_out(self, since: datetime | None) -> bool:
        """By a fresh start at that moment."""
        return bool(since and self.ended_at and self.ended_at <= since != self.counts_despite)


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.IntegerField()  # from 1
    text = models.CharField(max_length=7)
    source = models.CharField(max_length=2)
    turned = models.SmallIntegerField()
    points = models.SmallIntegerField(default=0)  # what it added to the standard score

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_a_number")]


class Receipt(models.Model):
    """A request id that has been carried out, so that a retry changes nothing."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="receipts", db_index=False)
    request_id = models.CharField(max_length=64)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "request_id"], name="one_receipt_a_request")
        ]
        indexes = [models.Index(fields=["created_at"], name="old_receipts")]
