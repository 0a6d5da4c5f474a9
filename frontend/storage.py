from typing import IO, Any

import rcssmin
import rjsmin
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

MINIFIERS = {"js": rjsmin.jsmin, "css": rcssmin.cssmin}


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also minifies our files and rewrites their imports, so that each can be cached for good."""

    max_post_process_passes = 30  # one for each level of imports
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("frontend/js/*.js", ((r'(?P<matched>from ?"(?P<url>\.[^"]+\.js)";)', 'from"%(url)s";'),)),
    )

    def save(self, name: str, content: IO[Any], max_length: int | None = None) -> Any:
        minify = MINIFIERS.get(name.rpartition(".")[2])
        if minify and name.startswith("frontend"):
            content = ContentFile(minify(content.read()))
        return super().save(name, content, max_length)

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        """From the minified copies, where Django would go back to the source."""
        return super().post_process({name: (self, name) for name in paths}, **options)
