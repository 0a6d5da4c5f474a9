"""Which scripts a page's entry brings with it."""

import posixpath
import re
from pathlib import Path

SCRIPTS = Path(__file__).parents[1] / "static" / "frontend"
_AT_ONCE = r' from "(\.[^"]+)";'
_AT_ANY_TIME = r'(?: from |import\()"(\.[^"]+)"[;)]'


def at_once(entry: str) -> list[str]:
    """The entry, and all that must arrive before it runs."""
    return _reached(entry, _AT_ONCE)


def at_any_time(entry: str) -> list[str]:
    """Also those that it loads later, or only if they are needed."""
    return _reached(entry, _AT_ANY_TIME)


def _reached(entry: str, imports: str) -> list[str]:
    modules = [entry]
    for module in modules:
        for target in re.findall(imports, (SCRIPTS / module).read_text("utf-8")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if path not in modules:
                modules.append(path)
    return modules
