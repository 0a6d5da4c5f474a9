"""Rows as CSV."""

import csv
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, tzinfo
from typing import Any

from django.http import HttpResponse

# These go last, so that a program that reads columns by their place keeps working.
LATER_COLUMNS = ("average_accuracy", "accuracy", "hints", "undos")


def as_text(typed: str) -> str:
    """What a user typed, so that no spreadsheet takes it for a formula."""
    return f"'{typed}" if unicodedata.normalize("NFKC", typed)[0] in "=+-@" else typed


def csv_response(
    name: str,
    columns: Iterable[str],
    rows: Iterable[Mapping[str, Any]],
    zone: tzinfo = UTC,
    *,
    for_any_script: bool = False,
) -> HttpResponse:
    def cell(value: object) -> object:
        # Spreadsheets read this form as a time, and ISO's T and offset as mere text.
        if isinstance(value, datetime):
            return value.astimezone(zone).strftime("%Y-%m-%d %H:%M:%S")
        return str(value).lower() if isinstance(value, bool) else value

    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="solitaire-{name}.csv"'
    if for_any_script:
        response.write("\ufeff")  # without this mark, Excel does not read UTF-8
    writer = csv.DictWriter(response, sorted(columns, key=LATER_COLUMNS.__contains__))
    writer.writeheader()
    writer.writerows({column: cell(value) for column, value in row.items()} for row in rows)
    return response
