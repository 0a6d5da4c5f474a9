"""The service worker, which has to be served from the root to reach every page."""

import json
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from frontend.assets import modules
from frontend.assets.storage import release
from frontend.translation import languages

from .page_list import PAGES

FILES = Path(__file__).parents[1] / "static"
SCRIPT = FILES / "frontend" / "service-worker.js"


@require_safe
@gzip_page
@conditional_page
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    paths = (path for path in sorted(FILES.rglob("*.*")) if path != SCRIPT and release())
    facts = {
        "id": release(),
        "files": [static(path.relative_to(FILES).as_posix()) for path in paths],
        "tableScripts": [static(f"frontend/{name}") for name in _table_scripts()],
        "pages": [page.path for page in PAGES if page.offline],
        "homes": [f"/{name}/" for name in languages.NAMES if name != languages.SOURCE],
    }
    script = f"const RELEASE = {json.dumps(facts)};\n{SCRIPT.read_text('utf-8')}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@cache
def _table_scripts() -> list[str]:
    """Its page does not name those that it loads later."""
    return modules.at_any_time("home/page.js")
