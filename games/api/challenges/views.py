from typing import Any
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common import cursors
from games.api.common.links import absolute
from games.api.common.queries import Formatted
from games.api.common.schema import documented
from games.api.common.serializers import Repeatable
from games.api.common.snapshot import Snapshot
from games.api.common.spreadsheets import BYTE_ORDER_MARK, as_text, csv_response
from games.api.common.views import PlayerView
from games.challenges import lobby, news
from games.challenges.standings import earlier_time, standings
from games.deals import winnable
from games.engine.ruleset import Ruleset
from games.models import Challenge, Credential, Entry, Game, Player
from games.play import assistance, dealing, tries
from games.play.refusals import Conflict, ConflictError, JoinUnderWayError
from games.players import joining, options

from . import serializers


class ChallengeBase(PlayerView):
    def handle_exception(self, exc: Exception) -> Response:
        """The caller's entry may still be on its way from a player who has joined them."""
        is_outsider = isinstance(exc, lobby.NotAllowedError)
        if is_outsider and Player.objects.filter(joins=self.player_id).exists():
            exc = JoinUnderWayError()
        return super().handle_exception(exc)

    def shown(self, challenge: Challenge) -> dict[str, Any]:
        found = standings(challenge).seen_by(self.player_id if self.request.auth else None)
        return found | {"url": absolute(self.request._request, found["url"])}

    def proved_deal(self, ruleset: Ruleset, level: str) -> dealing.Deal:
        with self.working("solver"):
            number = winnable.take(ruleset, level, self.player_id)
        return dealing.numbered(number, Game.Kind.WINNABLE)._replace(level=level)


class ChallengesView(ChallengeBase):
    @documented("list_challenges", serializers.Challenges, query=serializers.Page)
    def get(self, request: Request) -> Response:
        """The caller's challenges, newest first."""
        joining.require_settled(self.player_id)
        own = Challenge.objects.filter(entries__player=self.player_id)
        query, unseen = self.query(serializers.Page), news.unseen(self.player_id)
        page, following = cursors.page_of(request._request, own, "-created_at", query)
        invited = {
            *Entry.objects.filter(player=self.player_id, invited=True).values_list("challenge")
        }
        results = [
            self.shown(each) | {"news": unseen[each.pk], "invited": (each.pk,) in invited}
            for each in page
        ]
        return Response({"results": results, "next": following})

    @documented("create_challenge", serializers.Challenge, serializers.NewChallenge, status=201)
    def post(self, request: Request) -> Response:
        """Make a challenge, with the caller as its host. Without `deal`, it is proved winnable."""
        body = self.body(serializers.NewChallenge)
        self.spend("challenges")
        ruleset = Ruleset.of({"draw": options.read(self.player_id)["draw"]} | body)
        if "deal" in body:
            deal = dealing.numbered(body["deal"])
        else:
            deal = self.proved_deal(ruleset, body.get("level") or "")
        made = lobby.create(self.player_id, body["name"], body["start"], ruleset, deal)
        return Response(self.shown(made), status=201)


class NewsView(ChallengeBase):
    @documented("count_news", serializers.News)
    def get(self, request: Request) -> Response:
        """How many results and rematches the caller has not looked at."""
        return Response({"news": news.unseen(self.player_id).total()})


class PreviewView(ChallengeBase):
    @documented("preview_challenge", serializers.Preview, query=serializers.DealInMode)
    def get(self, request: Request) -> Response:
        """The time of the caller's win that an `anytime` challenge on this deal would enter."""
        query = self.query(serializers.DealInMode)
        win = lobby.fair_win(self.player_id, query["deal"], Ruleset.of(query))
        return Response({"elapsed_ms": win and earlier_time(vars(win))})


class ChallengeView(ChallengeBase):
    permission_classes = ()

    @documented("get_challenge", serializers.Challenge, query=Formatted)
    def get(self, request: Request, challenge_id: UUID) -> HttpResponse:
        """A challenge with its standings, for anyone who has its id."""
        found = self.shown(Challenge.objects.get(pk=challenge_id))
        if self.query(Formatted).get("format") != "csv":
            return Response(found)
        columns = serializers.Standing().fields
        rows = (row | {"name": as_text(row["name"])} for row in found["entries"])
        return csv_response("challenge", columns, rows, BYTE_ORDER_MARK)


class JoinView(ChallengeBase):
    @documented("join_challenge", serializers.Challenge, serializers.Named)
    def post(self, request: Request, challenge_id: UUID) -> Response:
        """Enter a challenge. Joining again only renames."""
        name = self.body(serializers.Named)["name"]
        self.spend("entries")
        return Response(self.shown(lobby.join(self.player_id, challenge_id, name)))


class StartView(ChallengeBase):
    @documented("start_challenge", serializers.Challenge, Repeatable)
    def post(self, request: Request, challenge_id: UUID) -> Response:
        """The host, or whoever asked for the rematch, starts the countdown."""
        self.body(Repeatable)
        return Response(self.shown(lobby.start(self.player_id, challenge_id)))


class PlayView(ChallengeBase):
    @documented("play_challenge", Snapshot, Repeatable)
    def post(self, request: Request, challenge_id: UUID) -> Response:
        """The entrant's one game. If it is new, it becomes the current one."""
        self.body(Repeatable)
        return Response(lobby.play(self.player_id, challenge_id))


class RematchView(ChallengeBase):
    @documented("rematch", serializers.Challenge, Repeatable)
    def post(self, request: Request, challenge_id: UUID) -> Response:
        """The challenge's rematch: the same rules and entrants, and a new winnable deal."""
        self.body(Repeatable)
        challenge = Challenge.objects.get(pk=challenge_id)
        lobby.entry_of(self.player_id, challenge)
        if not (again := challenge.rematch):
            self.spend("challenges")
            deal = self.proved_deal(challenge.ruleset, challenge.level)
            again = lobby.rematch(self.player_id, challenge_id, deal)
        return Response(self.shown(again))


class SeenView(ChallengeBase):
    @documented("mark_challenge_seen", None, Repeatable, status=204)
    def post(self, request: Request, challenge_id: UUID) -> Response:
        """The entrant has looked at the results so far, so they are no longer news."""
        self.body(Repeatable)
        news.mark_seen(lobby.entry_of(self.player_id, Challenge.objects.get(pk=challenge_id)))
        return Response(status=204)


class EntryView(ChallengeBase):
    @documented("remove_entry", None, status=204)
    def delete(self, request: Request, challenge_id: UUID, entry_id: UUID) -> Response:
        """The host removes an entry, or an entrant leaves."""
        lobby.leave(self.player_id, challenge_id, entry_id)
        return Response(status=204)


class EntryReplayView(ChallengeBase):
    @documented("watch_entry", serializers.EntryReplay)
    def get(self, request: Request, challenge_id: UUID, entry_id: UUID) -> Response:
        """An entrant's ended game, once the caller's has ended. After a loss, it marks the deal."""
        challenge = Challenge.objects.get(pk=challenge_id)
        own = lobby.entry_of(self.player_id, challenge).game
        entry = challenge.entries.select_related("game").get(pk=entry_id)
        if not (own and tries.has_ended(own) and (game := entry.game) and tries.has_ended(game)):
            raise ConflictError(Conflict.GAME_NOT_OVER)
        may_mark = self.credential.kind != Credential.Kind.READ
        if may_mark and own.status != Game.Status.WON and own != game:
            assistance.mark_reviewed(own)
        told = {"name": entry.name, **game.ruleset._asdict(), "deck": game.deck}
        return Response(told | {"moves": tries.line(game)})
