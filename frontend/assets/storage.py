import re
from hashlib import sha256
from operator import itemgetter
from pathlib import Path
from typing import IO, Any, NoReturn

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile
from django.core.management import call_command
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from . import minifying

LEFT_OUT = ["redoc"] if settings.ADMIN else ["redoc", "admin", "desk"]


class PageCompressor(Compressor):  # type: ignore[misc]
    """Brotli is slow, so it is spent on what players load: our files, by their hashed names."""

    def compress(self, path: str) -> list[str]:
        is_loaded = re.search(r"static.frontend.+\.[0-9a-f]{12}\.[a-z]+$", path)
        return list(Compressor(use_brotli=bool(is_loaded), quiet=True).compress(path))


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also minifies our scripts and rewrites their imports, so that each can be cached for good."""

    max_post_process_passes = 30  # one for each level of imports
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        (
            "frontend/*.js",
            (
                (r'(?P<matched>from ?"(?P<url>\.[^"]+\.js)";)', 'from"%(url)s";'),
                (r'(?P<matched>import\("(?P<url>\.[^"]+\.js)"\))', 'import("%(url)s")'),
            ),
        ),
    )

    def save(self, name: str, content: IO[Any], max_length: int | None = None) -> Any:
        if name.startswith("frontend") and name.endswith(".js"):
            content = ContentFile(minifying.minified(content.read()))
        elif name.startswith("frontend") and name.endswith(".css"):
            content = ContentFile(minifying.without_comments(content.read()))
        return super().save(name, content, max_length)

    def create_compressor(self, **options: Any) -> Compressor:
        return PageCompressor(**options)

    def get_modified_time(self, name: str) -> NoReturn:
        """So every file is copied again: an earlier release's copy can be newer than our source."""
        raise NotImplementedError

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        """From the minified copies, where Django would go back to the source."""
        return super().post_process({name: (self, name) for name in paths}, **options)


def collect() -> None:
    """`collectstatic`, unless its last run was on these very files."""
    root = Path(str(settings.STATIC_ROOT))
    stamp, manifest = root / "source.sha256", root / HashedStorage.manifest_name
    source = sha256(Path(__file__).read_bytes() + Path(minifying.__file__).read_bytes())
    for finder in get_finders():
        for name, storage in sorted(finder.list(LEFT_OUT), key=itemgetter(0)):
            source.update(name.encode() + Path(storage.path(name)).read_bytes())

    def digest() -> str:
        return sha256(source.digest() + manifest.read_bytes()).hexdigest()

    if not (stamp.exists() and manifest.exists() and stamp.read_text() == digest()):
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=LEFT_OUT)
        stamp.write_text(digest())


def release() -> str:
    """Changes with any static file. Empty in development, where files have no hashes."""
    return getattr(staticfiles_storage, "manifest_hash", "")
