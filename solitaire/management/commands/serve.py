import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import connection

from solitaire import environment, preparation
from solitaire.server import proxies, supervisor

EVERY_ADDRESS = ("0.0.0.0", "::")
MAX_WORKERS = 256


class Command(BaseCommand):
    help = "Migrate, then serve pages, API, sockets and static files under Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
        parser.add_argument("--port", type=int, help="PORT or 8000 by default; 0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int | None, workers: int, **options: Any) -> None:
        _check_workers(workers)
        listener = _listen(host, _usual_port() if port is None else port)
        _settle_proxies(listener)
        self._warn(host)
        with preparation.using_the_database():
            preparation.migrate(self.stderr)
        preparation.prepare_files()

        name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        local = f"http://{name}:{listener.getsockname()[1]}"
        address = f"{settings.PUBLIC_URL}/ through {local}" if settings.PUBLIC_URL else local

        def announce() -> None:
            self.stdout.write(f"Solitaire is ready at {address}/ (data in {settings.DATA_DIR})")
            self.stdout.flush()

        if workers == 1:
            from solitaire.server import worker  # only now, since it lists the collected files

            worker.run(listener, announce, is_first=True)
            return
        if hasattr(connection, "close_pool"):
            connection.close_pool()
        try:
            supervisor.run(listener, workers, announce)
        except supervisor.WorkerFailedError:
            raise CommandError("A worker could not start. Its error is above.") from None

    def _warn(self, host: str) -> None:
        if host in EVERY_ADDRESS and not settings.PUBLIC_URL:
            self.stderr.write("Set SOLITAIRE_PUBLIC_URL to the address that other devices use.")
        if settings.REDIS_URL and (warning := preparation.check_redis()):
            self.stderr.write(warning)


def _usual_port() -> int:
    try:
        return environment.whole_number("PORT", 8000, most=65535)
    except ImproperlyConfigured as error:
        raise CommandError(error) from error


def _settle_proxies(listener: socket.socket) -> None:
    if ip_address(listener.getsockname()[0]).is_loopback:
        proxies.trust_loopback_unless_set()
    try:
        proxies.require_setting()
    except ImproperlyConfigured as error:
        raise CommandError(error) from error


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MAX_WORKERS:
        raise CommandError(f"--workers is {workers}. It must be from 1 to {MAX_WORKERS}.")
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError(
            "More than one worker needs REDIS_URL. Without Redis, a move made on one worker would "
            "not reach tabs on another, and each would count the limits for itself."
        )


def _listen(host: str, port: int) -> socket.socket:
    """Before any set-up, so that a taken port is told at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from error
