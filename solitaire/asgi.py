"""The whole product for any ASGI server, after `migrate` and `collectstatic`."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire.settings")
django.setup(set_prefix=False)

from frontend import catalog  # noqa: E402  (models can be imported only now)

from .server.routing import application  # noqa: E402

catalog.compile_all()

__all__ = ["application"]
