from typing import Any

from django.core.management import CommandError, call_command
from django.core.management.commands import runserver


class Command(runserver.Command):
    help = "Serve the whole product for development, with static files straight from the source."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        """Django calls this again in a new process whenever a Python file changes."""
        try:
            call_command("serve", host=self.addr, port=int(self.port), stdout=self.stdout)
        except CommandError as error:
            self.stderr.write(str(error))
