"""Reading a request's JSON body."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError

from games.engine.notation import read_json

DEEPEST = 8
# An empty list takes 20 times its text in memory. An exported game has five lists and objects.
MAX_CONTAINERS = 100_000
IMPORT_PATH = "/api/v1/me/import"
MAX_IMPORT_BYTES = 4 * 1024 * 1024

_CONTAINERS = frozenset((dict, list))


def max_bytes(path: str) -> int:
    is_import = path.removesuffix("/") == IMPORT_PATH
    return MAX_IMPORT_BYTES if is_import else settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def read_body(request: HttpRequest) -> dict[str, Any]:
    """DRF's parser takes a body with no Content-Length for empty, and fails on deep nesting."""
    return _parsed(request, request.body)


def read_file(request: HttpRequest) -> dict[str, Any]:
    """A body that may be past Django's limit."""
    if len(data := request.read(MAX_IMPORT_BYTES + 1)) > MAX_IMPORT_BYTES:
        raise RequestDataTooBig
    return _parsed(request, data)


def _parsed(request: HttpRequest, data: bytes) -> dict[str, Any]:
    if not data:
        return {}
    if request.content_type != "application/json":
        raise ParseError(_("Send the body with the header Content-Type: application/json."))
    if data.count(b"[") + data.count(b"{") > MAX_CONTAINERS:
        raise ParseError(_("The body has more than 100,000 lists and objects."))
    try:
        body = read_json(data)
        _limit_depth(body, DEEPEST)
    except UnicodeDecodeError:
        raise ParseError(_("The body is not UTF-8 text.")) from None
    except RecursionError:
        raise ParseError(_("The body is nested too deeply.")) from None
    except ValueError as error:
        raise ParseError(_("The body is not JSON: %(cause)s") % {"cause": error}) from None
    if not isinstance(body, dict):
        raise ParseError(_("The body must be a JSON object."))
    return body


def _limit_depth(value: object, levels: int) -> None:
    """What only just parses could still overflow the stack in a serializer."""
    if isinstance(value, dict | list):
        if not levels:
            raise RecursionError
        inside = value.values() if isinstance(value, dict) else value
        for inner in [each for each in inside if type(each) in _CONTAINERS]:
            _limit_depth(inner, levels - 1)
