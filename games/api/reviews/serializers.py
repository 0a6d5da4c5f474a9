"""What a hint, the coach, a review and an analysis answer."""

from rest_framework import serializers as s

from games.api.common.serializers import CAUSES, REASONS, Line, Reply, strings, theme_field
from games.api.common.snapshot import Board
from games.engine.hint import Reason
from games.solver.findings import Kind
from games.solver.verdicts import Verdict

VERDICTS = [verdict.value for verdict in Verdict]


class Hint(Reply):
    move = s.CharField(allow_null=True)
    reason = s.ChoiceField([reason.value for reason in Reason])
    short = s.CharField(help_text="A few words about what is in view.")
    message = s.CharField(help_text="The move with its reasons.")
    simple = s.BooleanField(help_text="Whether it is the plain hint, as the solver was away.")
    version = s.IntegerField(help_text="The version of the game that the hint is for.")
    target = s.CharField(allow_null=True, help_text="The card move that this one is heading for.")


class Coaching(Reply):
    verdict = s.ChoiceField(VERDICTS)
    deal_verdict = s.ChoiceField(VERDICTS)
    last_winnable = s.IntegerField(allow_null=True, help_text="The latest move count proved so.")
    move = s.CharField(allow_null=True)
    version = s.IntegerField()


class Replay(Line):
    board = Board()
    turned = s.ListField(child=strings(), help_text="For each move, the cards that it turned.")


class Review(Reply):
    deck = s.CharField()
    verdict = s.ChoiceField(VERDICTS, help_text="Of the position where the game ended.")
    deal_verdict = s.ChoiceField(VERDICTS)
    last_winnable = s.IntegerField(allow_null=True)
    losing_move = s.IntegerField(allow_null=True, help_text="Its number, from 1, if it is proved.")
    line = strings(help_text="A win from the last winnable position.")
    turned = s.ListField(child=strings(), help_text="For each move of the line.")


class Moment(Reply):
    move = s.IntegerField(help_text="From 1. For `left_game`, one more than the last.")
    kind = s.ChoiceField([kind.value for kind in Kind])
    cost = s.FloatField(help_text="The size of the change in the chance.")
    better = strings(required=False, help_text="With a mistake: from the position before it.")
    reason = s.CharField(help_text=REASONS)
    message = s.CharField()
    before = s.FloatField()
    after = s.FloatField(help_text="For a mistake, before any card that it turned.")
    # The rest, like `better`, come only with a mistake.
    plan = strings(required=False, help_text="The better line, as far as its point.")
    cause = s.CharField(required=False, help_text=CAUSES)
    certain = s.BooleanField(required=False, help_text="False if the cause is only likely.")
    unseen = s.CharField(
        required=False, allow_null=True, help_text="A card that it turns on, and was not yet drawn."
    )
    lesson = s.CharField(required=False, help_text="Mistakes that teach the same have the same.")
    tip = s.CharField(required=False, allow_null=True, help_text="What to do differently.")
    theme = theme_field(required=False)


class Analysis(Reply):
    chances = s.ListField(child=s.FloatField(), help_text="At the deal, and after each move.")
    moments = Moment(many=True)
    accuracy = s.IntegerField()
    has_decisions = s.BooleanField(help_text="False if too little was decided to judge accuracy.")
    advised = s.ListField(child=s.IntegerField(), help_text="The moves that were ours, by number.")
    deal_verdict = s.CharField(allow_null=True, help_text="Null while the deal is in play again.")
    losing_move = s.IntegerField(allow_null=True, help_text="Seeing every card, as in review/.")
