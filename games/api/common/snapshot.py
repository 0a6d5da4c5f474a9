"""The shape of a snapshot, which an error may carry too. Tests hold real replies to it."""

from rest_framework import serializers as s

from games.engine.ruleset import DRAW_MODES
from games.models import Game

from .serializers import Reply, level_known, passes_used, strings


class Clock(Reply):
    elapsed_ms = s.IntegerField()
    running = s.BooleanField()


class Foundations(Reply):
    C = s.IntegerField()
    D = s.IntegerField()
    H = s.IntegerField()
    S = s.IntegerField()


class Column(Reply):
    hidden = s.IntegerField()
    cards = strings()


class Board(Reply):
    stock = s.IntegerField()
    waste = strings()
    foundations = Foundations()
    tableau = Column(many=True)


class Can(Reply):
    undo = s.BooleanField()
    redo = s.BooleanField()
    finish = s.BooleanField()


class Score(Reply):
    standard = s.IntegerField()
    vegas = s.IntegerField()
    bonus = s.IntegerField(help_text="For a quick win.")


class Race(Reply):
    timed_from = s.DateTimeField(help_text="The clock that is ranked has run since then.")
    elapsed_ms = s.IntegerField(allow_null=True, help_text="On that clock, once the try has ended.")


class Snapshot(Reply):
    id = s.UUIDField()
    seq = s.IntegerField(help_text="Orders all of a player's snapshots: keep the highest.")
    version = s.IntegerField()
    draw = s.ChoiceField(DRAW_MODES)
    kind = s.ChoiceField(Game.Kind.values)
    deal = s.IntegerField(allow_null=True)
    date = s.DateField(allow_null=True, help_text="Of a daily deal.")
    first_try = s.BooleanField(help_text="The player's first counted game on this deal.")
    status = s.ChoiceField(Game.Status.values)
    moves = s.IntegerField()
    started = s.BooleanField(help_text="A move has been made, even if it was undone.")
    assisted = s.BooleanField()
    clock = Clock()
    board = Board(allow_null=True, help_text="Null while paused.")
    legal = strings()
    best = s.DictField(child=s.CharField(), help_text="Where a tap sends each card.")
    safe = strings(help_text="Cards that can go to their foundations with nothing to lose.")
    can = Can()
    passes = passes_used()
    recycles_left = s.IntegerField(allow_null=True)
    level = level_known()
    score = Score()
    challenge = s.UUIDField(allow_null=True, help_text="The one that it was dealt for.")
    race = Race(allow_null=True, help_text="Null unless it has a `challenge`.")
