"""What the solver has found out about a game."""

from django.db import models

from .games import Game


class WinningLine(models.Model):
    """The win that the coach is showing, kept while the player follows it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    start = models.CharField(max_length=160)  # a position
    recycles = models.SmallIntegerField(default=0)  # of that position
    moves = models.TextField()


class Analysis(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    findings = models.JSONField()


class Mistake(models.Model):
    """One of an analysis's mistakes again, so that statistics can count them by kind."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mistakes")
    move = models.IntegerField()
    reason = models.CharField(max_length=24)
    cause = models.CharField(max_length=24, default="")
    cost = models.SmallIntegerField(default=0)  # in thousandths of a win
    drill = models.JSONField(null=True)  # once it has been asked for. Empty if it makes none
