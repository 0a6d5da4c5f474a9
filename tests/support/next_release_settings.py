"""The real settings, with static files in the server's working folder taking precedence."""

from pathlib import Path

from solitaire.settings import *  # noqa: F403

STATICFILES_DIRS = [Path.cwd() / "changed"]
