from typing import Any

from django.core.management.commands import migrate

from solitaire import preparation, upgrades


class Command(migrate.Command):
    """Django's own, which first keeps a copy as `serve` does."""

    def handle(self, *args: Any, **options: Any) -> None:
        upgrades.refuse_later_database()
        only_looks = options["plan"] or options["check_unapplied"]
        if not only_looks and (options["app_label"] or upgrades.pending()):
            preparation.keep_copy(self.stderr)
        super().handle(*args, **options)
