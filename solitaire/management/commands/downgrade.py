from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from solitaire import preparation, upgrades


class Command(BaseCommand):
    help = "Give the database an earlier release's form, with every game. Stop the server first."
    requires_system_checks = ()  # it serves no page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("release", choices=upgrades.RELEASES)

    def handle(self, *args: Any, release: str, **options: Any) -> None:
        with preparation.using_the_database():
            preparation.migrate_back(upgrades.RELEASES[release], self.stderr)
        self.stdout.write(f"The database is as release {release} needs it. Install that one now.")
