"""Reading rows a page at a time, by their place in an order.

A late page costs the same as the first, and no cursor is held, whose connection a pooler might
hand to someone else.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet

Row = TypeVar("Row", bound=Model)
Place = tuple[Any, Any]  # a row's value in the order's field, and its id


def page(rows: QuerySet[Row], order: str, size: int, after: Place | None) -> list[Row]:
    """`order` is one field, as `order_by` takes it. Ids break its ties."""
    field, is_back = order.removeprefix("-"), order.startswith("-")
    if after:
        beyond = "lt" if is_back else "gt"
        is_later = Q((f"{field}__{beyond}", after[0])) | Q((f"pk__{beyond}", after[1]))
        rows = rows.filter(is_later, Q((f"{field}__{beyond}e", after[0])))
    return list(rows.order_by(order, "-pk" if is_back else "pk")[:size])


def place_of(row: Model, order: str) -> Place:
    return getattr(row, order.removeprefix("-")), row.pk


def pages(rows: QuerySet[Row], order: str, size: int) -> Iterator[list[Row]]:
    after = None
    while found := page(rows, order, size, after):
        after = place_of(found[-1], order)
        yield found
