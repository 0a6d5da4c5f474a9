"""What the routes of statistics accept and answer."""

from datetime import date
from typing import Any

from rest_framework import serializers as s

from games.api.common import datetimes
from games.api.common.fields import Choice, Patterned, zone_field
from games.api.common.queries import MONTH, Formatted, InModes, Span
from games.api.common.serializers import (
    CAUSES,
    REASONS,
    Body,
    Habit,
    Reply,
    passes_used,
    theme_field,
)
from games.engine.ruleset import DRAW_MODES, PASS_LIMITS
from games.models import Game
from games.models.statistics import BESTS, FIGURES, Figure

from .trophy_words import MEDALS


class MistakeCount(Reply):
    reason = s.CharField(help_text=REASONS)
    count = s.IntegerField()
    theme = theme_field()
    cause = s.CharField(required=False, help_text=f"With `by=cause`. {CAUSES}")


class Mistakes(Reply):
    games = s.IntegerField(help_text="How many have been analyzed.")
    results = MistakeCount(many=True)


def _field_of(figure: Figure) -> s.Field[Any, Any, Any, Any]:
    kind = s.IntegerField if figure.is_whole else s.FloatField
    return kind(allow_null=bool(figure.over) or figure.total in BESTS, help_text=figure.help_text)


class Figures(Reply):
    locals().update({name: _field_of(figure) for name, figure in FIGURES.items()})


class Strength(Reply):
    value = s.FloatField(help_text="The share of random deals that the player would win.")
    margin = s.FloatField(help_text="The truth is this near to `value` at least 9 times in 10.")
    games = s.IntegerField(help_text="How many count toward it.")


class Totals(Figures):
    current_streak = s.IntegerField(allow_null=True)
    best_streak = s.IntegerField(allow_null=True)
    best_score = s.IntegerField(allow_null=True, help_text="With its bonus, over unassisted wins.")
    strength = Strength(
        required=False, allow_null=True, help_text="Only of a player. Null below ten games."
    )


class LimitedTotals(Totals):
    vegas_bank = s.IntegerField(help_text="The sum of the counted games' Vegas scores.")


class Dated(Reply):
    date = s.DateField()
    draw = s.ChoiceField(DRAW_MODES)


class Period(Dated, Figures):
    passes = passes_used()
    strength = s.FloatField(allow_null=True, help_text="Null below ten games in the period.")


class Timeline(Reply):
    results = Period(many=True)


class DailyResult(Dated):
    won = s.BooleanField()
    game = s.UUIDField(help_text="The first win, or else the latest try. The rest is about it.")
    status = s.ChoiceField(Game.Status.values)
    moves = s.IntegerField()
    elapsed_ms = s.IntegerField()
    assisted = s.BooleanField()


class DailyResults(Reply):
    results = DailyResult(many=True)
    today = s.DateField(help_text="In `tz`.")
    day_streak = s.IntegerField(help_text="Days in a row with a daily deal won on its own day.")
    best_day_streak = s.IntegerField()
    days_won = s.IntegerField(help_text="Of the month, in either mode and at any time.")
    medal = s.ChoiceField(list(MEDALS), allow_null=True, help_text="The month's.")


class Bucket(Reply):
    value = s.IntegerField(help_text="The bucket's lower bound.")
    count = s.IntegerField()


class FirstTries(Reply):
    deal = s.IntegerField()
    draw = s.ChoiceField(DRAW_MODES)
    played = s.IntegerField()
    won = s.IntegerField()
    win_rate = s.FloatField(allow_null=True)
    passes = passes_used()
    time_ms = Bucket(many=True)
    moves = Bucket(many=True)


class DayTries(Reply):
    results = FirstTries(many=True)
    now = s.DateTimeField()


class Modes(Reply):
    draw1 = Totals()
    draw3 = Totals()
    draw1_passes1 = LimitedTotals(required=False)
    draw1_passes3 = LimitedTotals(required=False)
    draw3_passes1 = LimitedTotals(required=False)
    draw3_passes3 = LimitedTotals(required=False)


class Stats(Reply):
    modes = Modes()


class Since(Reply):
    since = s.DateTimeField(allow_null=True, help_text="Games that had ended by then are left out.")


class OwnStats(Stats, Since):
    pass


class Trend(Reply):
    games = s.IntegerField(help_text="The latest that count toward strength, up to 100.")
    change = s.CharField(
        allow_null=True, help_text="better, worse or unclear. Null below 20 games."
    )
    lately = Strength(allow_null=True, help_text="Of the later half, or of all below 20 games.")
    earlier = Strength(allow_null=True)
    curve = s.ListField(child=s.FloatField(), help_text="A moving value, the oldest first.")


class Improvement(Reply):
    trend = Trend()
    games = s.IntegerField(help_text="The latest analyzed ones, up to 40, that `habits` are from.")
    habits = Habit(many=True, help_text="The costliest first.")


class MistakesQuery(InModes):
    by = Choice(["reason", "cause"], default="reason")


class OneMode(Body):
    draw = Choice(DRAW_MODES, default=1)
    passes = Choice(PASS_LIMITS, required=False, help_text="Unlimited games by default.")


class TimelineQuery(Span):
    interval = Choice(["day", "week", "month"], default="day")
    passes = Choice(PASS_LIMITS, required=False, help_text="Unlimited games by default.")
    draw = Choice(DRAW_MODES, required=False)


class OneDeal(OneMode, Formatted):
    pass


class Month(Formatted):
    month = Patterned(MONTH, help_text="YYYY-MM. This month by default.")
    tz = zone_field(required=False, help_text="The option `tz` by default, or else UTC.")

    def validate_month(self, text: str) -> date:
        return datetimes.read_day(f"{text}-01")
