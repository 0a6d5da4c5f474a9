"""Where the compiled solver is kept. The server reads this too, so it imports no Numba."""

import os
import platform
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_PROCESSOR_LINES = ("cpu family", "model", "flags", "CPU part", "Features")


@cache
def folder() -> Path:
    """Numba notices a change to a function's own file only, so key its cache on all of ours."""
    digest = sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        if b"\n@compiled" in (text := source.read_bytes()):
            digest.update(text)
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("solitaire", False)
    return Path(root) / digest.hexdigest()[:16]


def is_filled() -> bool:
    return _mark().exists()


@contextmanager
def filling() -> Iterator[None]:
    """One process compiles, and the others wait and then load what it made."""
    with ExitStack() as held:
        if sys.platform != "win32" and not is_filled():
            import fcntl

            with suppress(OSError):  # nowhere to keep a cache
                folder().mkdir(parents=True, exist_ok=True)
                fcntl.flock(held.enter_context((folder() / "lock").open("w")), fcntl.LOCK_EX)
        yield
        with suppress(OSError):
            _mark().touch()


def _mark() -> Path:
    """Numba keeps apart what was compiled elsewhere, by another version or for another CPU."""
    maker = f"{__file__} {sys.version} {version('numba')} {_processor()}"
    return folder() / f"filled-{sha256(maker.encode()).hexdigest()[:16]}"


def _processor() -> list[str]:
    chosen = [os.environ.get(name, "") for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")]
    if sys.platform != "linux":
        return [*chosen, platform.processor()]
    first = Path("/proc/cpuinfo").read_text().partition("\n\n")[0].splitlines()
    return [*chosen, *(line for line in first if line.startswith(_PROCESSOR_LINES))]
