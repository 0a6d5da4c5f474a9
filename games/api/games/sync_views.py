"""Routes for a client that has the rules itself, and plays on without a network."""

from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from games import rows
from games.api.common.pace import pace
from games.api.common.schema import documented
from games.api.common.views import PlayerView
from games.deals import daily, reserve
from games.engine.ruleset import RULESETS, UNLIMITED, Ruleset
from games.models import COUNTERS, Game, Player
from games.play import advised, dealing, history, reports, syncing
from games.play.refusals import Conflict, ConflictError
from games.play.snapshot import snapshot
from games.players import identity, options
from games.push import company

from . import sync_serializers
from .command_views import CommandView
from .serializers import checked_day

DAY = timedelta(days=1)
REPORTED = frozenset(syncing.Report._fields)


class SyncView(CommandView):
    @documented("sync", sync_serializers.Synced, sync_serializers.Sync)
    def post(self, request: Request, game_id: UUID) -> HttpResponse:
        """Store a change to a game's line, status and time. With `start`, make the game first."""
        command, body = self.command(game_id, sync_serializers.Sync)
        device = identity.device(self.credential, body.get("device", self.credential.pk))
        if device is None or device.player_id != self.player_id:
            raise ConflictError(Conflict.OTHER_PLAYER)
        if "start" in body:
            self.spend("games")
        start = _start(body["start"], body.get("tz") or "") if "start" in body else None
        counts = {name: body.get(name, 0) for name in COUNTERS}
        pace_ms = 0 if company.has(self.player_id) else pace.ms
        given = {name: body[name] for name in body.keys() & REPORTED}
        report = syncing.Report(counts, pace_ms=pace_ms, **given)
        reopening = _place(body["reopen"] | {"beside": True}) if "reopen" in body else None
        heard = body.get("reported_at")
        reporter = None if heard is None else reports.Reporter(device.pk, heard)
        synced = syncing.sync(command, report, start, reopening, reporter)
        pace_ms = 0 if synced.game["challenge"] else pace_ms  # the others are watching
        answer = synced._asdict() | {"pace_ms": pace_ms, "now": timezone.now()}
        # This is the busiest route, so it skips the template machinery of DRF's Response.
        return HttpResponse(JSONRenderer().render(answer), content_type="application/json")


def _start(given: dict[str, Any], zone: str) -> syncing.Start:
    kind = Game.Kind(given["kind"])
    deal = (
        dealing.custom(given["deck"])
        if kind == Game.Kind.CUSTOM
        else dealing.numbered(given["deal"], kind)._replace(day=given.get("date"), zone=zone)
    )
    lineage = given.get("origin"), given.get("after")
    return syncing.Start(Ruleset.of(given), deal, given["dealt_at"], _place(given), *lineage)


def _place(given: dict[str, Any]) -> syncing.Place:
    left = given.get("replaces")
    replaces = (left["id"], left["version"]) if left else None
    return syncing.Place(replaces, given["ended"], given["beside"])


class RecordView(PlayerView):
    @documented("get_record", sync_serializers.Record)
    def get(self, request: Request, game_id: UUID) -> Response:
        """A game with its deck and whole line. Unlike a snapshot, it names face-down cards."""
        copy = rows.find(Game, imported_from=game_id, player_id=self.player_id)  # by its first id
        if not (found := history.with_lines([copy or self.own_game(game_id)])):
            raise Game.DoesNotExist
        (game, line), device = found.popitem(), self.credential.pk
        caller = {"device": device, "reports": reports.times(self.credential.player, device)}
        own = {"game": snapshot(game), "line": line, "advised": advised.numbers(game, line)}
        return Response(sync_serializers.Record.of(game, **own, **caller))


class CurrentRecordView(RecordView):
    @documented("get_current_record", sync_serializers.Record)
    def get(self, request: Request) -> Response:  # type: ignore[override]
        """The same, for the latest game dealt."""
        if game_id := Player.objects.get(pk=self.player_id).current_game_id:
            return super().get(request, game_id)
        raise Game.DoesNotExist


class ReserveView(PlayerView):
    @documented("fill_reserve", sync_serializers.Reserve, sync_serializers.Restock)
    def post(self, request: Request) -> Response:
        """Proved deals for the caller to hold, and today's daily deals. No game is made."""
        body = self.body(sync_serializers.Restock)
        need, days = body.get("need", {}), self._days_to_hold(body)
        day = checked_day(need.get("date", days[0]), days[0], "need.date")
        with self.working("solver"):
            reserve.give_up(self.credential, body["used"])
            if need.get("kind") == "daily":
                daily.number_of(day, need["draw"])
            elif need:
                reserve.require_one(self.credential, Ruleset.of(need), need.get("level") or "")
            dailies = reserve.dailies(days, day)
            modes = sorted({*UNLIMITED, *map(Ruleset.of, body["modes"])}, key=RULESETS.index)
            held = reserve.fill(self.credential, modes)
            return Response({"winnable": held, "daily": dailies})

    def _days_to_hold(self, body: dict[str, Any]) -> list[date]:
        if "today" not in body:
            return [daily.today(options.zone_in(options.read(self.player_id)))]
        today = min(max(body["today"], daily.today() - DAY), daily.latest_day())
        return [today, today + DAY]
