"""A list's pages, newest first, with the link from each to the next."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.utils.urls import replace_query_param

from games import paging

from .fields import Patterned
from .links import absolute

CURSOR = "[0-9]{1,17}-[0-9a-f]{32}"
LONGEST_PAGE = 200
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
TICK = timedelta(microseconds=1)


def paging_fields(usual: int) -> dict[str, Any]:
    return {
        "limit": s.IntegerField(default=usual, min_value=1, help_text="More than 200 gives 200."),
        "cursor": Patterned(CURSOR, help_text="From the previous page's `next`."),
    }


def page_of(
    request: HttpRequest, rows: QuerySet[paging.Row], order: str, query: dict[str, Any]
) -> tuple[list[paging.Row], str | None]:
    """The page that the query asks for, and the link to the next. `order` is by a time."""
    limit = min(query["limit"], LONGEST_PAGE)
    page = paging.page(rows, order, limit + 1, query.get("cursor") and _place_in(query["cursor"]))
    if len(page) <= limit:
        return page, None
    time, last = paging.place_of(page[-2], order)
    here = absolute(request, request.get_full_path())
    return page[:-1], replace_query_param(here, "cursor", f"{(time - EPOCH) // TICK}-{last.hex}")


def _place_in(text: str) -> paging.Place:
    """The text is either the cursor, or the whole link that holds it."""
    if not (found := re.search(f"(?:^|cursor=)({CURSOR})(?:&|$)", text)):
        raise s.ValidationError({"cursor": _("This is not from a page's next link.")})
    ticks, last = found[1].split("-")
    return EPOCH + int(ticks) * TICK, UUID(last)
