"""The `solitaire` command, which is also manage.py."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from . import __version__


def main() -> None:
    if "--version" in sys.argv[1:] or sys.argv[1:] == ["version"]:  # Django would give its own
        print(f"solitaire {__version__}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"solitaire: {error}")
    execute_from_command_line(sys.argv)
