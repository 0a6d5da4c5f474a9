from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.common.schema import documented
from games.api.common.serializers import Command
from games.api.common.snapshot import Snapshot
from games.api.common.views import PlayerView
from games.play import commands

from . import serializers


class CommandView(PlayerView):
    def command(
        self, game_id: UUID, shape: type[Command] = Command
    ) -> tuple[commands.CommandRequest, dict[str, Any]]:
        body = self.body(shape)
        terms = body.get("version"), body.get("request_id")
        return commands.CommandRequest(self.player_id, game_id, *terms), body


class MoveView(CommandView):
    @documented("move", Snapshot, serializers.Play)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Play all of these moves, or none."""
        command, body = self.command(game_id, serializers.Play)
        return Response(commands.move(command, body["moves"]))


class UndoView(CommandView):
    @documented("undo", Snapshot, serializers.Undo)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Go back one move, or to a move count."""
        command, body = self.command(game_id, serializers.Undo)
        return Response(commands.undo(command, body.get("to")))


class RedoView(CommandView):
    @documented("redo", Snapshot, Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Play again the move that was last undone."""
        return Response(commands.redo(self.command(game_id)[0]))


class FinishView(CommandView):
    @documented("finish", Snapshot, Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Play the rest of the game. This works when the snapshot says `can.finish`."""
        return Response(commands.finish(self.command(game_id)[0]))


class ResignView(CommandView):
    @documented("resign", Snapshot, Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """End the game as one that was left, and deal no other."""
        return Response(commands.resign(self.command(game_id)[0]))


class PauseView(CommandView):
    @documented("pause", Snapshot, Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Stop the clock and hide the cards."""
        return Response(commands.set_paused(self.command(game_id)[0], paused=True))


class ResumeView(CommandView):
    @documented("resume", Snapshot, Command)
    def post(self, request: Request, game_id: UUID) -> Response:
        """End a pause."""
        return Response(commands.set_paused(self.command(game_id)[0], paused=False))


class ClockView(CommandView):
    @documented("clock", Snapshot, serializers.Heartbeat)
    def post(self, request: Request, game_id: UUID) -> Response:
        """A visible tab's heartbeat, about every 10 s, or notice that it is hidden."""
        command, body = self.command(game_id, serializers.Heartbeat)
        return Response(commands.heartbeat(command, body["tab"], visible=body["running"]))
