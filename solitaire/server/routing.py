from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from games.api.socket import PushConsumer

from . import startup
from .handler import HttpHandler


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


sockets: list[Any] = [
    re_path(r"^ws/v1/?$", PushConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]

http = HttpHandler()
_router = ProtocolTypeRouter(
    {"http": http, "websocket": URLRouter(sockets), "lifespan": startup.lifespan}
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    startup.start()
    await _router(scope, receive, send)
