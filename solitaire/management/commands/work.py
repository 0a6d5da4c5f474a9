import asyncio
import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from games import outages
from games.jobs import pool
from solitaire import preparation, work
from solitaire.server import startup


class Command(BaseCommand):
    help = "Do the stored background work, such as analyses, beside servers on the same database."
    requires_system_checks = ()  # it serves no page

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.REDIS_URL and (warning := preparation.check_redis()):
            self.stderr.write(warning)
        with preparation.using_the_site():
            settings.WORK = True  # the setting is for web processes, whose variables it may share
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(self._work())
        with outages.surviving("Giving jobs back"):
            work.runner.stop()
        pool.shared().close()

    async def _work(self) -> None:
        startup.start()
        name = connection.settings_dict["NAME"]
        self.stdout.write(f"Working on the database {name}. Solvers: {settings.SOLVER_WORKERS}.")
        self.stdout.flush()
        await asyncio.Event().wait()
