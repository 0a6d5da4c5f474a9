import csv
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.stats import days
from solitaire import preparation

MAX_DAYS = 3660


class Command(BaseCommand):
    help = "A table by day in UTC of players, new and returning ones, games and wins."
    requires_system_checks = ()  # it serves no page

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, default=30, dest="count", metavar="30")
        parser.add_argument("--csv", action="store_true", dest="as_csv")

    def handle(self, *args: Any, count: int, as_csv: bool, **options: Any) -> None:
        if not 1 <= count <= MAX_DAYS:
            raise CommandError(f"--days is {count}. It must be from 1 to {MAX_DAYS}.")
        with preparation.using_the_site():
            table = [days.Day._fields, *days.latest(count)]
        if as_csv:
            csv.writer(self.stdout, lineterminator="\n").writerows(table)
            return
        for first, *counts in table:
            self.stdout.write(f"{first!s:10}" + "".join(f"{each:>11}" for each in counts))
