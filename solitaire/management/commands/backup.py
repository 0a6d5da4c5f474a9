import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from solitaire import backups, preparation


class Command(BaseCommand):
    help = "Write everything that is stored to one file. The server can keep running."
    requires_system_checks = ()  # it serves no page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup there is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with preparation.using_the_database():
                players = backups.back_up(file.expanduser().resolve())
        except (OSError, sqlite3.Error) as error:
            raise CommandError(
                f"Cannot write {file}: {getattr(error, 'strerror', error)}"
            ) from error
        name = connection.settings_dict["NAME"]
        self.stdout.write(f"Backed up {name} to {file}. Players: {players:,}.")
