from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.players import retention
from solitaire import preparation


class Command(BaseCommand):
    help = "Delete what has expired, and players whom no cookie, token or link can reach any more."
    requires_system_checks = ()  # it serves no page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only count")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        with preparation.using_the_site():
            counts = retention.prune(dry_run=dry_run)
        listed = ", ".join(f"{name} {count:,}" for name, count in counts.items())
        self.stdout.write(f"{'Would delete' if dry_run else 'Deleted'}: {listed}.")
