from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games import paging
from games.api.common import cursors
from games.api.common.schema import documented
from games.api.common.serializers import Line
from games.api.common.snapshot import Score, Snapshot
from games.api.common.spreadsheets import CSV, csv_pieces
from games.api.common.views import HistoryView, PlayerView, PublicView
from games.deals import daily, winnable
from games.engine import notation
from games.engine.ruleset import Ruleset
from games.models import Game
from games.play import advised, changes, dealing, history
from games.play.snapshot import current_snapshot, snapshot
from games.players import options
from games.stats import personal

from . import inclusions, serializers
from .summary import Summary


class GamesView(HistoryView):
    @documented("list_games", serializers.History, query=serializers.HistoryQuery)
    def get(self, request: Request) -> HttpResponseBase:
        """Games with moves, newest first. CSV has every row."""
        query = self.query(serializers.HistoryQuery)
        games = (personal.counted if query["counted"] else personal.history)(self.player_id, query)
        parts = query.get("include", ())
        if query.get("format") == "csv":
            pages = (
                [*map(_flat, inclusions.rows(self.player_id, page, parts))]
                for page in paging.pages(games, "-started_at", cursors.LONGEST_PAGE)
            )
            columns = [name for name in (*Summary().fields, *Score().fields) if name != "score"]
            columns += ["line"] if parts else []
            return self.download(
                "solitaire-games.csv", CSV, csv_pieces(columns, pages, query["tz"])
            )
        page, following = cursors.page_of(request._request, games, "-started_at", query)
        return Response(
            {"results": inclusions.rows(self.player_id, page, parts), "next": following}
        )

    @documented("create_game", Snapshot, serializers.NewGame, status=201)
    def post(self, request: Request) -> Response:
        """Deal a game. It becomes the current one, and an unfinished one is abandoned."""
        body = options.read(self.player_id) | self.body(serializers.NewGame)
        request_id = body.get("request_id")
        # A repeat must not use up a winnable deal, or fail for want of one.
        if not (game := changes.repeat_of(self.player_id, request_id)):
            self.spend("games")
            game = (self._retry if "origin" in body else self._start)(body, request_id)
        return Response(game, status=201)

    def _start(self, body: dict[str, Any], request_id: str | None) -> dict[str, Any]:
        ruleset = Ruleset(body["draw"]) if body.get("kind") == "daily" else Ruleset.of(body)
        return dealing.start(self.player_id, ruleset, self._deal_for(body), request_id)

    def _retry(self, body: dict[str, Any], request_id: str | None) -> dict[str, Any]:
        origin, moves = self.ended_game(body["origin"]["game"])
        if body["origin"]["moves"] > (most := len(moves) - (origin.status == Game.Status.WON)):
            message = _("Ensure this value is less than or equal to {max_value}.")
            raise ValidationError({"origin.moves": message.format(max_value=most)})
        cards, made = dealing.custom(tuple(origin.deck.split())), moves[: body["origin"]["moves"]]
        ours = advised.numbers(origin, notation.format_moves(made))
        return dealing.start(self.player_id, origin.ruleset, cards, request_id, made, ours)

    def _deal_for(self, body: dict[str, Any]) -> dealing.Deal:
        if "deck" in body:
            return dealing.custom(body["deck"])
        if "deal" in body:
            return dealing.numbered(body["deal"])
        kind = body.get("kind", "winnable" if body["winnable"] or body["level"] else "random")
        if kind == "random":
            return dealing.at_random()
        with self.working("solver"):
            if kind == "winnable":
                level = body["level"] or ""
                number = winnable.take(Ruleset.of(body), level, self.player_id)
                return dealing.numbered(number, Game.Kind.WINNABLE)._replace(level=level)
            today = daily.today(options.zone_in(body))
            day = serializers.checked_day(body.get("date", today), today)
            number = daily.number_of(day, body["draw"])
        return dealing.numbered(number, Game.Kind.DAILY)._replace(day=day)


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    return {**row.pop("score"), **row, "line": " ".join(row.get("line", ()))}


class ReadDealView(PublicView):
    @documented("read_deal", serializers.ReadDeal, serializers.Pasted)
    def post(self, request: Request) -> Response:
        """Read a deal in any form that POST games/ takes. It needs no identity."""
        deck, number, ruleset = self.body(serializers.Pasted)["text"]
        mode = ruleset._asdict() if ruleset else dict.fromkeys(Ruleset._fields)
        return Response({"deck": notation.format_deck(deck), "deal": number, **mode})


class CurrentGameView(PlayerView):
    @documented("get_current_game", Snapshot)
    def get(self, request: Request) -> Response:
        """The latest game dealt."""
        if game := current_snapshot(self.player_id):
            return Response(game)
        raise Game.DoesNotExist


class GameView(PlayerView):
    @documented("get_game", Snapshot)
    def get(self, request: Request, game_id: UUID) -> Response:
        """One of the caller's games."""
        return Response(snapshot(self.own_game(game_id)))


class LineView(PlayerView):
    @documented("get_moves", Line)
    def get(self, request: Request, game_id: UUID) -> Response:
        """The line as it stands, without moves that were undone."""
        return Response({"moves": history.line(self.own_game(game_id))})
