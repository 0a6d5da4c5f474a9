"""The socket that carries a player's changes to all of their tabs. It takes no commands."""

import asyncio
import json
from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from games import outages
from games.challenges import calls
from games.models import Credential, Entry
from games.play.snapshot import snapshot
from games.players import identity
from games.players.sessions import SessionStore, keys_in
from games.push import events
from games.push.company import Company
from games.push.local_layer import layer

from .challenges.standings_feed import StandingsFeed

NOT_AUTHENTICATED, TOO_MANY, UNAVAILABLE = 4401, 4429, 4503
SECONDS_TO_SIGN_IN = 10
MAX_SOCKETS = 32
MAX_FOLLOWED = 50


class PushConsumer(AsyncWebsocketConsumer):
    credential: Credential | None = None
    company: Company | None = None
    closed = False
    deadline: asyncio.Task[None] | None = None

    async def __call__(self, *connection: Any) -> None:
        layer().start()
        self.joined: list[str] = []
        self.lobbies: set[UUID] = set()  # these show that the player is here
        self.feed = StandingsFeed(self.send)
        try:
            await super().__call__(*connection)
        finally:
            self._stop_waiting()
            self.feed.stop()
            layer().close_channel(self.channel_name, self.joined)
            if self.company:
                self.company.leave()
            for lobby in self.lobbies:
                events.note_now(lobby)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own would visit a thread before every push, to tidy database connections."""
        if self.closed and message["type"] != "websocket.disconnect":
            return
        try:
            await getattr(self, get_handler_name(message))(message)
        except outages.DATABASE_DOWN as error:
            outages.report("The database", error)
            await self._end(UNAVAILABLE)

    async def connect(self) -> None:
        await self.accept()
        if credential := await self._cookie_credential():
            await self._join(credential)
        else:
            self.deadline = asyncio.create_task(self._close_later())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.credential:
            return
        token = _token_in(text_data or "")
        if token and (credential := await database_sync_to_async(identity.by_token)(token)):
            await self._join(credential)
        else:
            await self._end(NOT_AUTHENTICATED)

    async def forward(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])

    async def meet(self, event: dict[str, Any]) -> None:
        if self.company and (has_company := self.company.hear(event)) is not None:
            await self.send(json.dumps({"type": "company", "others": has_company}))

    async def follow(self, event: dict[str, Any]) -> None:
        if (group := events.entrants_of(event["id"])) not in self.joined:
            await self._listen_to(group)
            if event.get("lobby"):
                self.lobbies.add(UUID(event["id"]))
                events.note_now(UUID(event["id"]))

    async def standings(self, event: dict[str, Any]) -> None:
        """Someone who has been removed gets the standings that show it, and no more."""
        group = events.entrants_of(event["id"])
        if not self.credential or group not in self.joined:
            return
        entry_id = event["entries"].get(str(self.credential.player_id))
        self.feed.offer(event, entry_id)
        if not entry_id and not await database_sync_to_async(_has_entered)(
            self.credential, event["id"]
        ):
            self.joined.remove(group)
            await layer().group_discard(group, self.channel_name)

    async def dismiss(self, event: dict[str, Any]) -> None:
        if self.credential and event["credential"] in (None, str(self.credential.pk)):
            await self._end(NOT_AUTHENTICATED)

    async def catch_up(self, event: object = None) -> None:
        if not self.credential:
            return
        greeting, entries = await database_sync_to_async(_arrival)(self.credential)
        if greeting:
            for entry in entries:
                is_lobby = entry.challenge.starts_at is None
                await self.follow({"id": str(entry.challenge_id), "lobby": is_lobby})
            await self.send(greeting)
            for call in reversed(calls.missed(entries)):
                await self.send(json.dumps(call))
        else:
            await self._end(NOT_AUTHENTICATED)

    async def _join(self, credential: Credential) -> None:
        self.credential = credential
        self._stop_waiting()
        group = events.group_of(credential.player_id)
        if settings.RATE_LIMITS and not await self._take_seat(group):
            await self._end(TOO_MANY)
            return
        # Join first, or a move between the read and the join would never be heard of.
        await self._listen_to(group)
        await self.catch_up()
        browser = str(credential.pk) if credential.kind == Credential.Kind.BROWSER else None
        self.company = Company(credential.player_id, browser)

    async def _take_seat(self, group: str) -> bool:
        """A socket sits alone in a group of its process, so a dead process frees its seats."""
        seats = [f"{group}.seat.{number}" for number in range(MAX_SOCKETS)]
        free = next((seat for seat in seats if seat not in layer().groups), None)
        if free:
            await self._listen_to(free)
        return bool(free) and sum(await layer().count_listeners(seats)) <= MAX_SOCKETS

    async def _listen_to(self, group: str) -> None:
        self.joined.append(group)
        await layer().group_add(group, self.channel_name)

    async def _cookie_credential(self) -> Credential | None:
        headers = {name: value.decode("latin1") for name, value in self.scope["headers"]}
        query = parse_qs(self.scope["query_string"].decode("latin1"))
        own = _is_own_origin(headers.get(b"origin", ""), headers.get(b"host", ""))
        if not own or "token" in query.get("auth", []):
            return None
        keys = keys_in(parse_cookie(headers.get(b"cookie", "")))
        return await database_sync_to_async(identity.by_session)(SessionStore(*keys))

    async def _close_later(self) -> None:
        await asyncio.sleep(SECONDS_TO_SIGN_IN)
        await self._end(NOT_AUTHENTICATED)

    def _stop_waiting(self) -> None:
        if self.deadline:
            self.deadline.cancel()
            self.deadline = None

    async def _end(self, code: int) -> None:
        self.closed = True
        self.feed.stop()
        await self.close(code)


def _arrival(credential: Credential) -> tuple[str | None, list[Entry]]:
    """The greeting, and the player's latest entries in challenges that are open.

    There is no greeting if the credential was revoked before the socket could hear of it.
    """
    still = Credential.objects.filter(pk=credential.pk, player=credential.player_id)
    if not (found := still.select_related("player__current_game").first()):
        return None, []
    game = found.player.current_game
    entered = found.player.entries.filter(challenge__closes_at__gt=timezone.now())
    latest = entered.order_by("-joined_at").select_related("challenge")[:MAX_FOLLOWED]
    return json.dumps(events.game_message(snapshot(game) if game else None)), list(latest)


def _has_entered(credential: Credential, challenge_id: str) -> bool:
    """Standings that were read just before a join do not have it yet."""
    return Entry.objects.filter(player=credential.player_id, challenge=UUID(challenge_id)).exists()


def _is_own_origin(origin: str, host: str) -> bool:
    """Unlike Channels' AllowedHostsOriginValidator, this minds the port."""
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    if settings.SESSION_COOKIE_SECURE:
        return False
    known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known_host and origin == f"http://{host}"


def _token_in(text: str) -> str | None:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    token = message.get("token") if isinstance(message, dict) else None
    return token if isinstance(token, str) else None
