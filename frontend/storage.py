from typing import IO, Any, NoReturn

import rjsmin
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also minifies our scripts and rewrites their imports, so that each can be cached for good."""

    max_post_process_passes = 30  # one for each level of imports
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("frontend/js/*.js", ((r'(?P<matched>from ?"(?P<url>\.[^"]+\.js)";)', 'from"%(url)s";'),)),
    )

    def save(self, name: str, content: IO[Any], max_length: int | None = None) -> Any:
        if name.startswith("frontend") and name.endswith(".js"):
            content = ContentFile(rjsmin.jsmin(content.read()))
        return super().save(name, content, max_length)

    def get_modified_time(self, name: str) -> NoReturn:
        """So every file is copied again: an earlier release's copy can be newer than our source."""
        raise NotImplementedError

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        """From the minified copies, where Django would go back to the source."""
        return super().post_process({name: (self, name) for name in paths}, **options)
