"""The whole product for any ASGI server, after `migrate` and `collectstatic`."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire.settings")
django.setup(set_prefix=False)

from frontend.translation import catalog  # noqa: E402  (models can be imported only now)

from . import upgrades  # noqa: E402
from .server import proxies  # noqa: E402
from .server.routing import application  # noqa: E402

proxies.require_setting()
upgrades.refuse_later_database_if_up()
catalog.compile_all()

__all__ = ["application"]
