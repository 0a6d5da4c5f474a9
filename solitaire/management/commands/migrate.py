from typing import Any

from django.core.management.commands import migrate

from solitaire import preparation, upgrades


class Command(migrate.Command):
    """Django's own, which first keeps a copy as `serve` does."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            upgrades.is_behind()
            return super().handle(*args, **options)
        with preparation.migrating(self.stderr, only_if_behind=not options["app_label"]):
            return super().handle(*args, **options)
