from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also rewrites our modules' imports, so that every file can be cached for good."""

    max_post_process_passes = 30  # one for each level of imports
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        (
            "frontend/js/*.js",
            ((r'(?P<matched> from "(?P<url>\.[^"]+\.js)";)', ' from "%(url)s";'),),
        ),
    )
