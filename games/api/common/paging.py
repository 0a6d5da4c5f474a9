"""Pages of history, by position in time, so that a late page costs the same as the first."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from games.models import Game, GameQuerySet

Row = TypeVar("Row", bound=Model)

LONGEST_PAGE = 200
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
TICK = timedelta(microseconds=1)


def page_of(games: GameQuerySet, query: dict[str, Any]) -> tuple[list[Game], str | None]:
    return page_by(games, "started_at", query)


def every_page(games: GameQuerySet) -> Iterator[list[Game]]:
    page, cursor = page_of(games, {"limit": LONGEST_PAGE})
    yield page
    while cursor:
        page, cursor = page_of(games, {"limit": LONGEST_PAGE, "cursor": cursor})
        yield page


def page_by(rows: QuerySet[Row], field: str, query: dict[str, Any]) -> tuple[list[Row], str | None]:
    """A page, newest first by a time, and the cursor of the next."""
    if "cursor" in query:
        # Either the cursor, or the whole link that holds it.
        if not (
            found := re.search(r"(?:^|cursor=)([0-9]{1,17})-([0-9a-f]{32})(?:&|$)", query["cursor"])
        ):
            raise ValidationError({"cursor": _("This is not from a page's next link.")})
        moment, last = EPOCH + int(found[1]) * TICK, UUID(found[2])
        earlier, no_later = (Q((f"{field}__{test}", moment)) for test in ("lt", "lte"))
        rows = rows.filter(earlier | Q(id__lt=last), no_later)
    limit = min(query["limit"], LONGEST_PAGE)
    page = list(rows.order_by(f"-{field}", "-id")[: limit + 1])
    if len(page) <= limit:
        return page, None
    end = page[-2]
    return page[:-1], f"{(getattr(end, field) - EPOCH) // TICK}-{end.pk.hex}"
