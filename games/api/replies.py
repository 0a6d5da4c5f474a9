"""The shapes of replies, for the OpenAPI schema. Tests hold real replies to them."""

from typing import Any

from rest_framework import serializers as s

from games.engine.hint import Reason
from games.engine.moves import Refusal
from games.engine.ruleset import DRAW_MODES, PASS_LIMITS
from games.models import Game
from games.players.devices import Owner
from games.solver.findings import Kind, Why
from games.solver.verdicts import Level, Verdict

from .requests import Options

VERDICTS = [verdict.value for verdict in Verdict]
REASONS = f"One of {', '.join(Why)}. Later releases may add more."


class Reply(s.Serializer[Any]):
    pass


def strings(**settings: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **settings)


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


def passes_used() -> s.ChoiceField:
    return s.ChoiceField(PASS_LIMITS, allow_null=True, help_text="Null is unlimited.")


def level_known() -> s.ChoiceField:
    text = "Null unless it was asked for, or graded after the end."
    return s.ChoiceField([level.value for level in Level], allow_null=True, help_text=text)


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


class ReadDeal(Reply):
    deck = s.CharField()
    deal = s.IntegerField(allow_null=True)
    draw = s.IntegerField(allow_null=True, help_text="Null unless the text names a mode.")
    passes = passes_used()


class Line(Reply):
    moves = strings()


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


class MistakeCount(Reply):
    reason = s.CharField(help_text=REASONS)
    count = s.IntegerField()


class Mistakes(Reply):
    games = s.IntegerField(help_text="How many have been analyzed.")
    results = MistakeCount(many=True)


class CurrentOptions(Reply, Options):
    pass


class Me(Reply):
    options = CurrentOptions()


class Joined(Me):
    merged = s.BooleanField(help_text="Whether the caller's games came along.")


def report_times() -> s.ListField:
    text = "The device's latest values of `reported_at` that the server has, oldest first."
    return s.ListField(child=s.IntegerField(), help_text=text)


class HeldDevice(Reply):
    device = s.UUIDField()
    owner = s.CharField(help_text=f"One of {', '.join(Owner)}. Later releases may add more.")
    reports = report_times()


class Session(Me):
    game = Snapshot(allow_null=True)
    device = s.UUIDField(help_text="The caller's credential, as me/devices/ lists it.")
    earlier = s.ChoiceField(
        ["same", "other", "gone"],
        allow_null=True,
        help_text="Whose the `device` in the request is: this player's, another's or nobody's.",
    )
    earliest = s.DateTimeField(help_text="No game can have been dealt before this.")
    now = s.DateTimeField()
    news = s.IntegerField(help_text="How many results in the caller's challenges are new.")
    database = s.UUIDField(help_text="The same after a backup is restored.")
    held = HeldDevice(many=True)


class Record(Reply):
    game = Snapshot()
    origin = s.UUIDField(help_text="Its first id, which is the same in every copy.")
    deck = s.CharField()
    line = strings(help_text="With the moves that Redo would bring back, after `game.moves`.")
    elapsed_ms = s.IntegerField(help_text="As stored, with no silence added.")
    device = s.UUIDField(help_text="The caller's credential.")
    reports = report_times()
    dealt_at = s.DateTimeField()
    started_at = s.DateTimeField(allow_null=True)
    ended_at = s.DateTimeField(allow_null=True)
    hints = s.IntegerField()
    undos = s.IntegerField()


class Synced(Reply):
    game = Snapshot()
    current = s.BooleanField(help_text="Whether it is the player's current game.")
    elapsed_ms = s.IntegerField(help_text="As stored, with no silence added.")
    reported_at = s.IntegerField(help_text="To send with the next report. It is 0 if none came.")
    dealt_at = s.DateTimeField(help_text="As stored, like the next two.")
    started_at = s.DateTimeField(allow_null=True)
    ended_at = s.DateTimeField(allow_null=True)
    pace_ms = s.IntegerField(help_text="How long to gather moves before the next request.")
    now = s.DateTimeField()


class HeldDeal(Reply):
    draw = s.ChoiceField(DRAW_MODES)
    deal = s.IntegerField()


class HeldWinnable(HeldDeal):
    passes = passes_used()
    level = level_known()


class HeldDaily(HeldDeal):
    date = s.DateField()


class Reserve(Reply):
    winnable = HeldWinnable(many=True)
    daily = HeldDaily(many=True)


class Token(Reply):
    token = s.CharField()


class TokenInfo(Reply):
    id = s.UUIDField()
    scope = s.ChoiceField(["read", "play"])
    created_at = s.DateTimeField()


class IssuedToken(TokenInfo, Token):
    pass


class Tokens(Reply):
    results = TokenInfo(many=True)


class Link(Reply):
    code = s.CharField()
    url = s.CharField()
    expires_at = s.DateTimeField(allow_null=True)
    qr = s.CharField(help_text="The URL as a QR code: an SVG image in a data: URI.")


class GameInPlay(Reply):
    draw = s.ChoiceField(DRAW_MODES)
    passes = passes_used()
    moves = s.IntegerField()
    origin = s.UUIDField()
    in_challenge = s.BooleanField()


class JoinPreview(Reply):
    own = s.BooleanField(help_text="The link is the caller's own player's.")
    game = GameInPlay(allow_null=True, help_text="The link's, if leaving it would cost something.")
    held = s.ListField(
        child=s.UUIDField(), help_text="Those of `held` that are the link's player's."
    )


class DeviceInfo(Reply):
    id = s.UUIDField()
    kind = s.ChoiceField(["browser", "owner", "recovery"])
    created_at = s.DateTimeField()
    renewed_at = s.DateTimeField()


class Device(DeviceInfo):
    current = s.BooleanField()


class Devices(Reply):
    results = Device(many=True)


class Summary(Reply):
    id = s.UUIDField()
    draw = s.ChoiceField(DRAW_MODES)
    kind = s.ChoiceField(Game.Kind.values)
    deal = s.IntegerField(allow_null=True)
    date = s.DateField(allow_null=True)
    status = s.ChoiceField(Game.Status.values)
    moves: s.Field[Any, Any, Any, Any] = s.IntegerField()
    elapsed_ms = s.IntegerField()
    assisted = s.BooleanField()
    deal_verdict = s.CharField(allow_null=True)
    started_at = s.DateTimeField(allow_null=True)
    ended_at = s.DateTimeField(allow_null=True)
    passes = passes_used()
    level = level_known()
    score = Score()
    accuracy = s.IntegerField(allow_null=True, help_text="Null until the game is analyzed.")
    hints = s.IntegerField()
    undos = s.IntegerField()


class History(Reply):
    results = Summary(many=True)
    next = s.CharField(allow_null=True, help_text="The URL of the next page.")


class ExportedGame(Summary):
    deck = s.CharField()
    moves = strings()
    redo = strings(help_text="The moves that Redo would bring back.")
    left_out = s.BooleanField(help_text="Of the statistics, by a fresh start.")
    studied = s.BooleanField(help_text="Its hidden cards were seen, so later tries are assisted.")
    dealt_at = s.DateTimeField()
    imported_from = s.UUIDField(allow_null=True, help_text="Its id on the server that dealt it.")
    solved = s.ListField(
        child=s.IntegerField(), help_text="Its mistakes that drills have put right."
    )


class ExportedEntry(Reply):
    challenge = s.UUIDField()
    name = s.CharField()
    host = s.BooleanField()
    game = s.UUIDField(allow_null=True)
    joined_at = s.DateTimeField()


class Export(Me):
    drills = strings(help_text="The ids of the course's that are solved.")
    stats_since = s.DateTimeField(allow_null=True)
    devices = DeviceInfo(many=True)
    tokens = TokenInfo(many=True)
    games = ExportedGame(many=True)
    entries = ExportedEntry(many=True)
    whole = s.BooleanField(help_text="False if a join began while it was sent. Download it again.")


class Figures(Reply):
    played = s.IntegerField()
    won = s.IntegerField()
    win_rate = s.FloatField(allow_null=True)
    best_time_ms = s.IntegerField(allow_null=True)
    fewest_moves = s.IntegerField(allow_null=True)
    won_unassisted = s.IntegerField()
    average_time_ms = s.IntegerField(allow_null=True, help_text="Over wins.")
    average_moves = s.FloatField(allow_null=True, help_text="Over wins.")
    winnable_played = s.IntegerField(help_text="Ended games whose deal is proved winnable.")
    average_accuracy = s.FloatField(allow_null=True, help_text="Over analyzed games.")


class Totals(Figures):
    current_streak = s.IntegerField(allow_null=True)
    best_streak = s.IntegerField(allow_null=True)
    best_score = s.IntegerField(allow_null=True, help_text="With its bonus, over unassisted wins.")


class LimitedTotals(Totals):
    vegas_bank = s.IntegerField(help_text="The sum of the counted games' Vegas scores.")


class Dated(Reply):
    date = s.DateField()
    draw = s.ChoiceField(DRAW_MODES)


class Period(Dated, Figures):
    passes = passes_used()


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
    today = s.DateField(help_text="In UTC.")
    day_streak = s.IntegerField(help_text="Days in a row with a daily deal won on its own day.")
    best_day_streak = s.IntegerField()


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


class Problem(Reply):
    code = s.CharField()
    message = s.CharField()
    reason = s.ChoiceField([reason.value for reason in Refusal], required=False)
    part = s.CharField(required=False, help_text="With 429 and 503: what is limited or down.")
    index = s.IntegerField(required=False)
    game = Snapshot(required=False)


class Error(Reply):
    error = Problem()
    game = Snapshot(required=False)
