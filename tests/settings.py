"""The real settings, with a throwaway data folder and nothing of the developer's own site."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("SOLITAIRE_", "DATABASE_URL", "REDIS_URL")):
        del os.environ[name]
os.environ["SOLITAIRE_DATA_DIR"] = tempfile.mkdtemp(prefix="solitaire-test-")
os.environ["SOLITAIRE_SOLVER_WORKERS"] = "1"
os.environ["SOLITAIRE_RATE_LIMITS"] = "off"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["SOLITAIRE_DATA_DIR"], ignore_errors=True)

from solitaire.settings import *  # noqa: E402, F403

if DATABASES["default"]["ENGINE"] == "solitaire.sqlite":  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # noqa: F405
