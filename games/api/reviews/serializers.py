"""What a hint, the coach, a review and an analysis answer."""

from rest_framework import serializers as s

from games.api.common.serializers import REASONS, Line, Reply, strings
from games.api.common.snapshot import Board
from games.engine.hint import Reason
from games.solver.findings import Kind
from games.solver.verdicts import Verdict

VERDICTS = [verdict.value for verdict in Verdict]


class Hint(Reply):
    move = s.CharField(allow_null=True)
    reason = s.ChoiceField([reason.value for reason in Reason])
    message = s.CharField()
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


class Analysis(Reply):
    chances = s.ListField(child=s.FloatField(), help_text="At the deal, and after each move.")
    moments = Moment(many=True)
    accuracy = s.IntegerField()
    deal_verdict = s.CharField(allow_null=True, help_text="Null while the deal is in play again.")
    losing_move = s.IntegerField(allow_null=True, help_text="Seeing every card, as in review/.")
