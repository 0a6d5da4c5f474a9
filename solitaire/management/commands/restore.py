import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from solitaire import backups, preparation


class Command(BaseCommand):
    help = "Load a backup into the configured database, on which nobody has made a move."
    requires_system_checks = ()  # it serves no page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `solitaire backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with preparation.using_the_database():
                preparation.migrate(self.stderr)
                players = backups.restore(file.expanduser().resolve())
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot read {file}: {error}") from error
        self.stdout.write(f"Restored {file}. Players: {players:,}.")
