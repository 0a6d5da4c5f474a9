"""Django's settings. The variables that operators set are listed in docs/running.md."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from frontend.translation import languages
from solitaire import databases, environment

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False
DEVELOPMENT = sys.argv[1:2] == ["runserver"]
SOLVER_WORKERS = environment.whole_number("SOLITAIRE_SOLVER_WORKERS", default=2, most=64)
WORK = environment.switch("SOLITAIRE_WORK")
RATE_LIMITS = environment.switch("SOLITAIRE_RATE_LIMITS")
TRUSTED_PROXIES = environment.networks("SOLITAIRE_TRUSTED_PROXIES")
REQUEST_SECONDS = environment.whole_number("SOLITAIRE_REQUEST_SECONDS", 20, most=600, least=1)
ADMIN = environment.switch("SOLITAIRE_ADMIN", default="off")
METRICS_TOKEN = environment.token("SOLITAIRE_METRICS_TOKEN")
SITE_NAME = os.environ.get("SOLITAIRE_SITE_NAME", "").strip()
CONTACT = environment.contact()
EMBEDDERS = environment.embedders()
REDIS_URL = environment.redis_url()

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = []
PUBLIC_URL = ""
if _url := environment.public_url():
    PUBLIC_URL = _url.geturl()
    ALLOWED_HOSTS.append(split_domain_port(_url.netloc)[0])
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)

INSTALLED_APPS = [
    "solitaire",  # first, so that its runserver and migrate are the ones that Django finds
    # The desk's apps are always there, so that the database is the same with it on or off.
    "solitaire.desk",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "frontend",
    "lessons",
    "games",
]

MIDDLEWARE = [
    "solitaire.middleware.operator_routes",
    "solitaire.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "frontend.translation.middleware.choose_language",
    "games.api.common.middleware.api_conventions",
    "games.api.common.middleware.other_origins",
    "games.players.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
if ADMIN:
    MIDDLEWARE.append("solitaire.desk.sessions.middleware")

SILENCED_SYSTEM_CHECKS = [
    "admin.E408",  # these two middlewares run for the desk alone, in solitaire.desk.sessions
    "admin.E409",
    "security.W005",  # HSTS is for this host only, since the owner's other names are not ours
    "security.W021",
]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 12},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
LOGIN_REDIRECT_URL = "admin:index"

ROOT_URLCONF = "solitaire.urls"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

DATABASES = {"default": databases.configured(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "games.push.local_layer.LocalLayer"}}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
# Redis has one space of channels for all its databases, and two sites must not hear each other.
REDIS_PREFIX = (
    f"solitaire:{urlsplit(REDIS_URL).path.strip('/') or 0}:{DATABASES['default']['NAME']}"
)
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "games.push.shared_layer.SharedLayer",
        "CONFIG": {"url": REDIS_URL, "prefix": REDIS_PREFIX},
    }

SESSION_ENGINE = "games.players.sessions"
SESSION_COOKIE_NAME = "solitaire_sessionid"
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
if PUBLIC_URL.startswith("http:"):
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers would only complain of it
if SECURE_SSL_REDIRECT:
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = environment.whole_number("SOLITAIRE_HSTS_DAYS", 180, most=730) * 24 * 3600
    if not SECURE_HSTS_SECONDS:
        MIDDLEWARE.insert(1, "solitaire.middleware.end_hsts")

LANGUAGE_CODE = languages.SOURCE
LANGUAGES = list(languages.NAMES.items())
CATALOG_DIR = Path(languages.__file__).parents[1] / "locale"
LOCALE_PATHS = [DATA_DIR / "locale"]  # compiled from CATALOG_DIR as the server starts
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT: Path | None = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "frontend.assets.storage.HashedStorage"}}
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["map", "png", "webp"]
if DEVELOPMENT:  # straight from the source, so that an edit shows on reload
    STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
    STATIC_ROOT = None
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
    WHITENOISE_MAX_AGE = 0

# For tokens on any page, such as a sandboxed embed. With a star, browsers refuse cookies.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = "/api/v1/"
CORS_ALLOW_METHODS = ["GET", "POST", "PATCH", "DELETE"]
CORS_ALLOW_HEADERS = ["Authorization", "Content-Type"]
CORS_PREFLIGHT_MAX_AGE = 7200
CORS_EXPOSE_HEADERS = ["Retry-After", "Content-Disposition"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.common.auth.TokenAuthentication",
        "games.api.common.auth.CookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["games.api.common.auth.IsPlayer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "games.api.common.errors.exception_handler",
    "UNAUTHENTICATED_USER": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Klondike Solitaire API",
    "DESCRIPTION": (
        "Read your statistics, or play games. For your own results, [make a token](/data/#api) in "
        "the browser that you play in, and give it under Authorize. While you are in that browser, "
        "“Try it out” reads them with no token. "
        "`POST /api/v1/players/` makes a new player with no games, as for a bot."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    # Choices stay inline: their generated names would change as fields are added.
    "POSTPROCESSING_HOOKS": ["games.api.reference.finished"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {
        "not_an_outage": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", None) != 503,
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A refused request is the caller's news, not the operator's.
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        # An outage is logged once in a while by games.outages, not for each request that meets it.
        "django.request": {"filters": ["not_an_outage"]},
        "psycopg": {"level": "ERROR"},
        "twisted": {"level": "ERROR"},
    },
}
