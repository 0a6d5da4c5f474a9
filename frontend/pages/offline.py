"""The service worker, which has to be served from the root to reach every page."""

import json
from pathlib import Path

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from frontend.translation import languages

FILES = Path(__file__).parents[1] / "static"
SCRIPT = FILES / "frontend" / "service-worker.js"


def release() -> str:
    """Changes with any static file. Empty in development, where files have no hashes."""
    return getattr(staticfiles_storage, "manifest_hash", "")


@require_safe
@gzip_page
@conditional_page
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    paths = (path for path in sorted(FILES.rglob("*.*")) if path != SCRIPT and release())
    facts = {
        "id": release(),
        "files": [static(path.relative_to(FILES).as_posix()) for path in paths],
        "homes": [f"/{name}/" for name in languages.NAMES if name != languages.SOURCE],
    }
    script = f"const RELEASE = {json.dumps(facts)};\n{SCRIPT.read_text('utf-8')}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
