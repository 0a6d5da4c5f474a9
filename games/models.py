"""What is stored. The text formats in these rows are described in docs/architecture.md."""

import uuid
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import models
from django.utils import timezone

from games.engine import notation
from games.engine.deal import deal
from games.engine.position import Position
from games.engine.ruleset import Ruleset
from games.engine.score import VEGAS_STAKE, vegas


class InMode(models.Model):
    draw = models.SmallIntegerField()
    passes = models.SmallIntegerField(default=0)  # 0 is unlimited: nulls would never be unique

    class Meta:
        abstract = True

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.draw, self.passes or None)


def mode(ruleset: Ruleset) -> dict[str, Any]:
    """The columns of an InMode row."""
    return {"draw": ruleset.draw, "passes": ruleset.passes or 0}


class Database(models.Model):
    """One row, which a backup carries. By its id a browser tells a restored site from another."""

    uuid = models.UUIDField(default=uuid.uuid4)
    probed_at = models.DateTimeField(null=True)  # the health check's write
    # For players/steady_time.py: the clock as last seen, and when it has jumped ahead.
    clock_seen_at = models.DateTimeField(null=True)
    jumps = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"database {self.uuid}"


class Player(models.Model):
    """Someone with no account. Every write to their games first locks this row."""

    created_at = models.DateTimeField(default=timezone.now)
    options = models.JSONField(default=dict)  # only those that the player has set
    seq = models.BigIntegerField(default=0)
    current_game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="+")
    visible_tabs = models.JSONField(default=dict)  # tab id -> last heartbeat, in Unix seconds
    reported = models.JSONField(null=True)  # device id -> the times of its latest reports
    stats_since = models.DateTimeField(null=True)  # games that had ended by then are left out
    drills = models.JSONField(null=True)  # the ids of the course's that are solved
    open_mistakes = models.IntegerField(db_default=0, default=0)  # their games', added up
    # A closed player has no credentials. Their games are being erased, or handed to another.
    closed_at = models.DateTimeField(null=True)
    joins = models.ForeignKey("self", models.SET_NULL, null=True, related_name="guests")
    # What they have stored on their latest day of play, in UTC.
    day = models.DateField(null=True)
    day_bytes = models.BigIntegerField(db_default=0, default=0)
    day_games = models.IntegerField(db_default=0, default=0)
    day_moves = models.IntegerField(db_default=0, default=0)

    class Meta:
        indexes = [
            models.Index(fields=["day"], name="players_of_a_day"),
            models.Index(
                fields=["closed_at"], condition=models.Q(closed_at__isnull=False), name="closed"
            ),
        ]

    def __str__(self) -> str:
        return f"player {self.pk}"


class Credential(models.Model):
    """A way to act as a player, or to become one: a browser's session, a token or a code."""

    class Kind(models.TextChoices):
        BROWSER = "browser"
        OWNER_TOKEN = "owner"
        PLAY = "play"
        READ = "read"
        LINK = "link"
        RECOVERY = "recovery"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=16, choices=Kind)
    # The SHA-256 of a token or code. Browsers have none, and nulls do not collide.
    digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    created_at = models.DateTimeField(default=timezone.now)
    renewed_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["kind", "renewed_at"], name="idle_credentials"),
            models.Index(
                fields=["expires_at"], condition=models.Q(expires_at__isnull=False), name="expiring"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} credential of player {self.player_id}"


class FormerDevice(models.Model):
    """The id of a credential that has ended, for a browser that still holds games under it.

    With no player, it is the mark of an erasure: a random id, and nothing else.
    """

    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="former_devices")

    def __str__(self) -> str:
        return f"former device {self.pk}"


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

    def in_ending_order(self) -> "GameQuerySet":
        return self.order_by(models.F("ended_at").asc(nulls_last=True), "started_at")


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
    # These four are only for a game that was dealt for a challenge.
    challenge = models.ForeignKey(
        "Challenge", models.SET_NULL, null=True, related_name="games", db_index=False
    )
    finished_at = models.DateTimeField(null=True)  # when its end reached the server
    played_before = models.BooleanField(default=False)
    ranked = models.JSONField(null=True)  # the try as it ended, if the game has changed since
    solved = models.JSONField(null=True)  # the moves whose mistakes have been put right in a drill
    # From its Mistake rows: how many have each reason, and how many a drill can still put right.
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

    def __str__(self) -> str:
        return f"game {self.pk}"

    @property
    def dealt(self) -> Position:
        return deal(tuple(self.deck.split()), *self.ruleset)

    @property
    def position(self) -> Position:
        return notation.parse_position(self.position_text, *self.ruleset, self.recycles)

    @position.setter
    def position(self, position: Position) -> None:
        self.position_text, self.vegas = notation.format_position(position), vegas(position)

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

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"


class Sums(InMode):
    played = models.BigIntegerField(default=0)
    won = models.BigIntegerField(default=0)
    won_unassisted = models.BigIntegerField(default=0)
    winnable_played = models.BigIntegerField(default=0)
    winning_ms = models.BigIntegerField(default=0)
    winning_moves = models.BigIntegerField(default=0)
    vegas_bank = models.BigIntegerField(default=0)  # under a limit
    analyzed = models.BigIntegerField(default=0)
    accuracy = models.BigIntegerField(default=0)  # of those, added up

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Draw {self.draw}: {self.won} of {self.played}"


class Records(models.Model):
    best_time_ms = models.BigIntegerField(null=True)
    fewest_moves = models.IntegerField(null=True)
    current_streak = models.IntegerField(default=0)
    best_streak = models.IntegerField(default=0)
    best_score = models.IntegerField(null=True)
    last_ended_at = models.DateTimeField(null=True)  # null if it is not known
    stale_at = models.DateTimeField(null=True)  # the latest change, while a recount is due

    class Meta:
        abstract = True


def _stale_index(name: str) -> models.Index:
    return models.Index(fields=["stale_at"], condition=models.Q(stale_at__isnull=False), name=name)


class Result(Sums, Records):
    """A player's running totals and records in one mode."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    mistake_counts = models.JSONField(null=True)  # its games', added up

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "draw", "passes"], name="one_result_a_mode")
        ]
        indexes = [_stale_index("stale_results")]


class PublicResult(InMode, Records):
    """The records that a player adds to the site's: of first tries only, and never reset."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="public_results", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "draw", "passes"], name="one_public_result")
        ]
        indexes = [
            _stale_index("stale_public_results"),
            *(
                models.Index(fields=["draw", "passes", record], name=f"public_{record}")
                for record in ("best_time_ms", "fewest_moves", "best_streak", "best_score")
            ),
        ]

    def __str__(self) -> str:
        return f"records of player {self.player_id}"


class SiteResult(Sums):
    """A share of the whole site's totals. Only the sum of the shares means anything."""

    shard = models.SmallIntegerField()
    untimed = models.BigIntegerField(db_default=0, default=0)  # wins too quick to have been played

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["draw", "passes", "shard"], name="one_row_a_shard")
        ]


class DealTally(InMode):
    """How many first tries at a deal were played, were won, or took some time or moves."""

    deal = models.BigIntegerField()
    measure = models.CharField(max_length=8)
    bucket = models.IntegerField()
    count = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["deal", "draw", "passes", "measure", "bucket"], name="one_tally"
            )
        ]

    def __str__(self) -> str:
        return f"deal {self.deal}: {self.measure} {self.bucket}"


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

    def __str__(self) -> str:
        return self.request_id


class WinningLine(models.Model):
    """The win that the coach is showing, kept while the player follows it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    start = models.CharField(max_length=160)  # a position
    recycles = models.SmallIntegerField(default=0)  # of that position
    moves = models.TextField()

    def __str__(self) -> str:
        return self.moves


class WinnableDeal(InMode):
    """A deal whose win has been replayed, waiting for a player."""

    level = models.CharField(max_length=8, default="")
    number = models.BigIntegerField()

    def __str__(self) -> str:
        return f"deal {self.number} in Draw {self.draw}"


class ReservedDeal(InMode):
    """A proved deal that a browser holds, so that it can deal it with no network."""

    credential = models.ForeignKey(Credential, models.CASCADE, related_name="reserved_deals")
    level = models.CharField(max_length=8, default="")
    number = models.BigIntegerField()

    def __str__(self) -> str:
        return f"deal {self.number} in Draw {self.draw}"


class DailyDeal(models.Model):
    date = models.DateField()
    draw = models.SmallIntegerField()
    number = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "draw"], name="one_deal_a_day")]
        indexes = [models.Index(fields=["number"], name="daily_numbers")]

    def __str__(self) -> str:
        return f"{self.date}, Draw {self.draw}"


class AwaitedVerdict(models.Model):
    """An ended game whose deal the solver has yet to judge or grade."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="awaited_verdicts")
    deck = models.CharField(max_length=155)
    held = models.BooleanField(default=False)  # while the player has the same deal in play
    failures = models.SmallIntegerField(db_default=0, default=0)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(held=False), name="to_judge"),
            models.Index(fields=["player"], condition=models.Q(held=True), name="held"),
            models.Index(fields=["player", "deck"], name="awaited_decks"),
        ]

    def __str__(self) -> str:
        return f"verdict on game {self.game_id}"


class Analysis(models.Model):
    """An ended game's analysis or, until `findings` is set, the job of making it."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    findings = models.JSONField(null=True)
    wanted_at = models.DateTimeField(null=True)  # when a process took it up for someone waiting
    tries = models.SmallIntegerField(default=0)  # in the background

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(findings__isnull=True), name="to_analyze"
            )
        ]

    def __str__(self) -> str:
        return f"analysis of game {self.game_id}"


class Mistake(models.Model):
    """One of an analysis's mistakes again, so that statistics can count them by kind."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mistakes")
    move = models.IntegerField()
    reason = models.CharField(max_length=24)
    drill = models.JSONField(null=True)  # once it has been asked for. Empty if it makes none

    def __str__(self) -> str:
        return f"move {self.move}: {self.reason}"


class Challenge(InMode):
    """A deal that friends each play once. Its id is the secret in its link."""

    class Start(models.TextChoices):
        TOGETHER = "together"
        ANYTIME = "anytime"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    deal = models.BigIntegerField()
    kind = models.CharField(max_length=16, choices=Game.Kind)
    level = models.CharField(max_length=8, default="")
    start = models.CharField(max_length=16, choices=Start)
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField()
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["closes_at"], name="closing")]

    def __str__(self) -> str:
        return f"challenge {self.pk}"


class Removal(models.Model):
    """A player who is out of a challenge, as when its host removed them, and cannot enter again."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="removals", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    for_name = models.BooleanField(
        default=False
    )  # they left, once the operator had removed their name

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"removal of player {self.player_id}"


class Entry(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=96)
    name_removed = models.BooleanField(db_default=False, default=False)  # by the operator
    host = models.BooleanField(default=False)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)  # later results are news

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_try_each")]

    def __str__(self) -> str:
        return self.name
