from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError

from frontend.translation import catalog, extraction, proofreading


class Command(BaseCommand):
    help = "Bring the translation catalogs up to date with the source, and list what they lack."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--language", choices=catalog.TRANSLATED, help="all by default")

    def handle(self, *args: Any, language: str | None, **options: Any) -> None:
        source = extraction.template()
        try:
            faults = [
                f"{each}: {fault}"
                for each in ([language] if language else catalog.TRANSLATED)
                for fault in proofreading.faults(extraction.update(each, source), source)
            ]
        except ImproperlyConfigured as error:
            raise CommandError(error) from error
        if faults:
            raise CommandError("\n".join(["These need a translator:", *faults]))
        self.stdout.write("The catalogs are complete.")
