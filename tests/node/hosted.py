"""A site that a Node script can kill, back up, restore and start on another database."""

import json
import subprocess
from datetime import UTC, date, datetime, timedelta
from itertools import count

from tests.support.server import Server, manage, migrated_database

TODAY = datetime.now(UTC).date()
# A month's first days, to be made up, and the days that are today somewhere.
DAYS = [
    *(date(2020, 2, day) for day in range(1, 13)),
    *(TODAY + timedelta(by) for by in (-1, 0, 1)),
]
DAILY = {"dates": [day.isoformat() for day in DAYS], "deal": 3}  # which plain hints win
SET_DEALS = f"""
for day in {DAILY["dates"]}:
    DailyDeal.objects.create(date=day, draw=1, number={DAILY["deal"]})
WinnableDeal.objects.bulk_create(WinnableDeal(draw=1, number=number) for number in range(3, 3000))
"""


class Site:
    """One address, and whichever database the simulation has asked for."""

    def __init__(self, folder, postgres=None, redis=None):
        self.folder, self.postgres, self.redis = folder, postgres, redis
        self.names = count()
        self.server = self.earlier = None

    def run(self, script, *arguments):
        """Gives each line that the script prints, and does what it asks through host.js."""
        command, pipe = ["node", script, *map(str, arguments)], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:
            try:
                for line in node.stdout:
                    if line.startswith("!"):
                        print(json.dumps(self._do(line[1:].strip())), file=node.stdin, flush=True)
                    else:
                        yield line.rstrip("\n")
            finally:
                node.kill()
                self._close()
        if self.postgres:
            assert "deadlock" not in self.postgres.log

    def _do(self, deed):
        if deed == "back up":
            (self.folder / "backup").unlink(missing_ok=True)
            self._manage(self.server, "backup", self.folder / "backup")
        elif deed == "kill":
            self._serve(self.server)
        elif deed == "go back":
            self._serve(self.earlier)
        else:
            self.earlier = self.server
            self._serve(self._new(self.folder / "backup" if deed == "restore" else None))
        return {"url": self.server.url, "daily": DAILY}

    def _close(self):
        if self.server:
            self.server.kill()
            assert "Traceback" not in self.server.log, self.server.log

    def _new(self, backup):
        settings = {"SOLITAIRE_SOLVER_WORKERS": "0"}
        if self.postgres:
            settings |= {
                "DATABASE_URL": migrated_database(self.postgres.url),
                "REDIS_URL": self.redis.url,
            }
        folder = self.folder / str(next(self.names))
        server = Server(folder, workers=2 if self.postgres else 1, **settings)
        server.prepare()
        if backup:
            self._manage(server, "restore", backup)
        else:
            self._manage(server, "shell", "-c", SET_DEALS)
        return server

    def _serve(self, server):
        if self.server:
            self._close()
            server.port = self.server.port
        self.server = server
        server.start()

    def _manage(self, server, *arguments):
        run = manage(server.folder, *arguments, **server.settings)
        assert run.returncode == 0, run.stderr
