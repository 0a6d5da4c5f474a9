from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from solitaire import preparation, upgrades


class Command(migrate.Command):
    """Django's own, which first keeps a copy as `serve` does."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        upgrades.is_behind()  # for its refusal
        alone = preparation.migrating(self.stderr, only_if_behind=not options["app_label"])
        with nullcontext() if only_looks else alone:
            super().handle(*args, **options)
