"""Rows as CSV."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, tzinfo
from io import StringIO
from itertools import chain
from typing import Any

from django.http import HttpResponse

from games.models import COUNTERS
from games.models.statistics import FIGURES

CSV = "text/csv; charset=utf-8"
# These go last, so that a program that reads columns by their place keeps working.
STRENGTH_COLUMNS = {"value": "strength", "margin": "strength_margin", "games": "strength_games"}
LATER_COLUMNS = (
    *[*FIGURES][[*FIGURES].index("average_accuracy") :],
    "accuracy",
    *COUNTERS,
    *STRENGTH_COLUMNS.values(),
    "line",
)
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8
_FORMULA = re.compile(r'[\s"]*[-=+@]')


def as_text(typed: str) -> str:
    """What a user typed, so that no spreadsheet takes it or a part of it for a formula.

    Where the comma is the decimal mark, spreadsheets split a line at semicolons, even in quotes.
    """
    return "".join(
        f"'{part}" if _FORMULA.match(unicodedata.normalize("NFKC", part)) else part
        for part in re.split("(?<=[;|])", typed)
    )


def csv_response(
    name: str, columns: Iterable[str], rows: Iterable[Mapping[str, Any]], mark: str = ""
) -> HttpResponse:
    response = HttpResponse(mark + "".join(csv_pieces(columns, [rows], UTC)), content_type=CSV)
    response["Content-Disposition"] = f'attachment; filename="solitaire-{name}.csv"'
    return response


def csv_pieces(
    columns: Iterable[str], pages: Iterable[Iterable[Mapping[str, Any]]], zone: tzinfo
) -> Iterator[str]:
    def cell(value: object) -> object:
        # Spreadsheets read this form as a time, and ISO's T and offset as mere text.
        if isinstance(value, datetime):
            return value.astimezone(zone).strftime("%Y-%m-%d %H:%M:%S")
        return str(value).lower() if isinstance(value, bool) else value

    names = sorted(columns, key=LATER_COLUMNS.__contains__)
    for page in chain([[{name: name for name in names}]], pages):
        writer = csv.DictWriter(text := StringIO(), names, extrasaction="ignore")
        writer.writerows({column: cell(value) for column, value in row.items()} for row in page)
        yield text.getvalue()
