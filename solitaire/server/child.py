"""What the supervisor starts: a worker on the socket that it inherits."""

import os
import signal
import socket
import sys
import threading

import django
from django.conf import settings


def main(descriptor: str, slot: str, host: str) -> None:
    django.setup()
    settings.ALLOWED_HOSTS.append(host)
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()

    from . import worker

    listener = socket.socket(fileno=int(descriptor))
    worker.run(listener, lambda: print(flush=True), is_first=slot == "0")


def _stop_with_the_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(*sys.argv[1:])
