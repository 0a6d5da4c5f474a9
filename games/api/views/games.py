from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.analysis import daily, winnable
from games.api import paging, queries, replies, requests
from games.api.links import absolute
from games.api.schema import documented
from games.api.spreadsheets import CSV, csv_pieces
from games.engine import notation
from games.engine.ruleset import Ruleset
from games.models import Game
from games.play import changes, dealing, history
from games.play.snapshot import Snapshot, current_snapshot, snapshot, summaries
from games.players import options
from games.stats import personal

from .base import HistoryView, PlayerView, PublicView


class GamesView(HistoryView):
    @documented("list_games", replies.History, query=queries.History)
    def get(self, request: Request) -> HttpResponseBase:
        """Games with moves, newest first. CSV has every row."""
        query = self.query(queries.History)
        games = (personal.counted if query["counted"] else personal.history)(self.player_id, query)
        if query.get("format") == "csv":
            pages = (
                [row.pop("score") | row for row in summaries(self.player_id, page)]
                for page in paging.every_page(games)
            )
            columns = [*replies.Summary().fields, *replies.Score().fields]
            columns.remove("score")
            pieces = csv_pieces(columns, pages, query["tz"])
            return self.download("solitaire-games.csv", CSV, pieces)
        page, cursor = paging.page_of(games, query)
        here = absolute(request._request, request.get_full_path())
        following = cursor and replace_query_param(here, "cursor", cursor)
        return Response({"results": list(summaries(self.player_id, page)), "next": following})

    @documented("create_game", replies.Snapshot, requests.NewGame, status=201)
    def post(self, request: Request) -> Response:
        """Deal a game. It becomes the current one, and an unfinished one is abandoned."""
        body = options.read(self.player_id) | self.body(requests.NewGame)
        request_id = body.get("request_id")
        # A repeat must not use up a winnable deal, or fail for want of one.
        if not (game := changes.repeat_of(self.player_id, request_id)):
            self.spend("games")
            game = (self._retry if "origin" in body else self._start)(body, request_id)
        return Response(game, status=201)

    def _start(self, body: dict[str, Any], request_id: str | None) -> Snapshot:
        passes = None if body.get("kind") == "daily" else body["passes"]
        ruleset = Ruleset(body["draw"], passes)
        return dealing.start(self.player_id, ruleset, self._deal_for(body), request_id)

    def _retry(self, body: dict[str, Any], request_id: str | None) -> Snapshot:
        origin, moves = self.ended_game(body["origin"]["game"])
        if body["origin"]["moves"] > (most := len(moves) - (origin.status == Game.Status.WON)):
            message = _("Ensure this value is less than or equal to {max_value}.")
            raise ValidationError({"origin.moves": message.format(max_value=most)})
        cards, made = dealing.custom(tuple(origin.deck.split())), moves[: body["origin"]["moves"]]
        return dealing.start(self.player_id, origin.ruleset, cards, request_id, made)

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
                number = winnable.take(body["draw"], body["passes"], level, self.player_id)
                return dealing.numbered(number, Game.Kind.WINNABLE)._replace(level=level)
            day = body.get("date", daily.today())
            number = daily.number_of(day, body["draw"])
        return dealing.numbered(number, Game.Kind.DAILY)._replace(day=day)


class ReadDealView(PublicView):
    @documented("read_deal", replies.ReadDeal, requests.Pasted)
    def post(self, request: Request) -> Response:
        """Read a deal in any form that POST games/ takes. It needs no identity."""
        deck, number, ruleset = self.body(requests.Pasted)["text"]
        mode = ruleset._asdict() if ruleset else dict.fromkeys(Ruleset._fields)
        return Response({"deck": notation.format_deck(deck), "deal": number, **mode})


class CurrentGameView(PlayerView):
    @documented("get_current_game", replies.Snapshot)
    def get(self, request: Request) -> Response:
        """The latest game dealt."""
        if game := current_snapshot(self.player_id):
            return Response(game)
        raise Game.DoesNotExist


class GameView(PlayerView):
    @documented("get_game", replies.Snapshot)
    def get(self, request: Request, game_id: UUID) -> Response:
        """One of the caller's games."""
        return Response(snapshot(self.own_game(game_id)))


class LineView(PlayerView):
    @documented("get_moves", replies.Line)
    def get(self, request: Request, game_id: UUID) -> Response:
        """The line as it stands, without moves that were undone."""
        return Response({"moves": history.line(self.own_game(game_id))})
