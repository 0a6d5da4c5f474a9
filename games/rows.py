"""Reads and writes single rows with SQL that is built once, in few round trips.

The ORM spends far longer composing these statements than the database spends running them. They
serve moves, deals and the ends of games. Everything off that path uses the ORM. No signal is sent.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import CharField, Field, IntegerField, Model, QuerySet
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)
Fields = list["Field[Any, Any]"]
Converter = tuple[int, Callable[..., Any], Any]  # a column's place, function and expression
Statement = tuple[str, list[Any]]

_ROWS_AT_ONCE = 100  # older SQLite takes 999 values a statement
_STORED = "_stored"  # on a row that was found here: its values as the database has them
_held: ContextVar[list[Statement] | None] = ContextVar("held", default=None)


class Lookup:
    def __init__(self, model: type[Model], *, lock: bool = False, **equal: object) -> None:
        self.model, self.values = model, equal.values()
        self.sql, self.keys, self.converters = _select(model, tuple(equal), lock)

    def statement(self, database: Any) -> Statement:
        pairs = zip(self.keys, self.values, strict=True)
        return self.sql, [key.get_db_prep_value(value, database) for key, value in pairs]

    def row_of(self, found: Sequence[Any], database: Any) -> Model:
        values = list(found)
        for place, convert, expression in self.converters:
            if values[place] is not None:
                values[place] = convert(values[place], expression, database)
        # As `from_db` would make it, without the work of `__init__` for each field.
        row = object.__new__(self.model)
        vars(row).update(zip(_names(self.model), values, strict=True), _state=ModelState())
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        return remembered(row)


def remembered(row: Row) -> Row:
    """A row that has just been read, so that `changed` can tell what is done to it."""
    vars(row)[_STORED] = vars(row).copy()
    return row


def as_stored(row: Row) -> Row:
    """A copy of a remembered row, as the database has it."""
    stored = object.__new__(type(row))
    vars(stored).update(vars(row)[_STORED])
    return stored


def find(model: type[Row], **equal: Any) -> Row | None:
    found: Row | None = find_each(Lookup(model, **equal))[0]
    return found


def find_all(model: type[Row], **equal: Any) -> list[Row]:
    database, lookup = connections[DEFAULT_DB_ALIAS], Lookup(model, **equal)
    with database.cursor() as cursor:
        cursor.execute(*lookup.statement(database))
        return cast(list[Row], [lookup.row_of(each, database) for each in cursor.fetchall()])


def exists(model: type[Model], *flags: str, **equal: Any) -> bool:
    """`flags` name columns that must be true. As values, they would miss a partial index."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, keys = _exists(model, flags, tuple(equal))
    values = [key.get_db_prep_value(equal[key.attname], database) for key in keys]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone() is not None


def find_each(*lookups: Lookup) -> list[Any]:
    """A row or None for each. They run in order, so later ones see what a lock waited for."""
    database, found = connections[DEFAULT_DB_ALIAS], []
    with database.cursor() as cursor:
        if together := database.vendor == "postgresql":
            cursor.execute(*_joined([lookup.statement(database) for lookup in lookups]))
        for lookup in lookups:
            if not together:
                cursor.execute(*lookup.statement(database))
            values = cursor.fetchone()
            found.append(values and lookup.row_of(values, database))
            if together:
                cursor.nextset()
    return found


def unconverted(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """Straight from the cursor: the ORM's conversion of each row would double the cost."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(*values.query.sql_with_params())
        return list(cursor.fetchall())


def insert(row: Model, *more: Model) -> None:
    """Rows of one model. They do not learn the ids that the database gives them."""
    insert_as(type(row), (row, *more))


def insert_as(model: type[Model], added: Sequence[object]) -> None:
    """Anything with the model's attributes will do, and a tuple is far quicker to make."""
    sql, one_row, fields = _insert(model)
    for at in range(0, len(added), _ROWS_AT_ONCE):
        batch = added[at : at + _ROWS_AT_ONCE]
        _write(batch, sql + ", ".join([one_row] * len(batch)), fields)


def add_to(model: type[Model], key: dict[str, Any], amounts: dict[str, int]) -> None:
    """Adds to the row that has this unique key, or makes it. No default may be a function."""
    row = SimpleNamespace(**_defaults(model) | key | amounts)
    _write([row], *_upsert(model, tuple(key), tuple(amounts)))


def changed(row: Model) -> tuple[str, ...]:
    """The fields of a remembered row that differ. A JSON value must be replaced, not altered."""
    values, stored = vars(row), vars(row)[_STORED]
    return tuple([name for name in _names(type(row)) if stored[name] != values[name]])


def update(row: Model) -> None:
    """Leaves out what has not changed, so that no index is rewritten for nothing."""
    if names := changed(row):
        _write([row], *_update(type(row), names))
        vars(row)[_STORED].update((name, getattr(row, name)) for name in names)


@contextmanager
def writing_together() -> Iterator[None]:
    """On PostgreSQL, our writes wait until the end of the block or until any other statement."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        yield
        return
    held: list[Statement] = []

    def send() -> None:
        if held:
            statement = _joined(held)
            held.clear()
            with database.cursor() as cursor:
                cursor.execute(*statement)

    def send_first(execute: Callable[..., Any], *arguments: Any) -> Any:
        send()
        return execute(*arguments)

    token = _held.set(held)
    try:
        with database.execute_wrapper(send_first):
            yield
        send()
    finally:
        _held.reset(token)


def _write(rows: Sequence[object], sql: str, fields: Fields) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = _values(rows, fields, database)
    if (held := _held.get()) is not None:
        held.append((sql, values))
        return
    with database.cursor() as cursor:
        cursor.execute(sql, values)


def _values(rows: Sequence[object], fields: Fields, database: Any) -> list[Any]:
    """Nulls, whole numbers and plain text go as they are. A value that repeats is prepared once."""
    values = [getattr(row, field.attname) for row in rows for field in fields]
    for first, field in enumerate(fields):
        plain = (int, str) if isinstance(field, (IntegerField, CharField)) else ()
        given = prepared = None
        for place in range(first, len(values), len(fields)):
            value = values[place]
            if value is None or type(value) in plain:
                continue
            if value is not given:
                given, prepared = value, field.get_db_prep_save(value, database)
            values[place] = prepared
    return values


def _joined(statements: list[Statement]) -> Statement:
    return "; ".join(sql for sql, _ in statements), [v for _, values in statements for v in values]


@cache
def _select(
    model: type[Model], names: tuple[str, ...], lock: bool
) -> tuple[str, Fields, list[Converter]]:
    database, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    fields, keys = list(model._meta.concrete_fields), _fields(model, names)
    sql = f"SELECT {_list(fields)} FROM {table} WHERE {_list(keys, '{} = %s', ' AND ')}"
    if lock and database.features.has_select_for_update:
        sql += " FOR NO KEY UPDATE"  # which lets others add rows that point to this one
    converters = [
        (place, convert, column)
        for place, column in enumerate(field.get_col(table) for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    return sql, keys, converters


@cache
def _exists(
    model: type[Model], flags: tuple[str, ...], names: tuple[str, ...]
) -> tuple[str, Fields]:
    keys = _fields(model, names)
    terms = " AND ".join([_list(keys, "{} = %s", " AND "), *flags])
    return f"SELECT 1 FROM {model._meta.db_table} WHERE {terms} LIMIT 1", keys


@cache
def _names(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _defaults(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field.get_default() for field in model._meta.concrete_fields}


@cache
def _insert(model: type[Model]) -> tuple[str, str, Fields]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    sql = f"INSERT INTO {model._meta.db_table} ({_list(fields)}) VALUES "
    return sql, f"({_list(fields, '%s')})", fields


@lru_cache(256)
def _upsert(model: type[Model], key: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, Fields]:
    sql, one_row, fields = _insert(model)
    sums = _list(_fields(model, names), f"{{0}} = {model._meta.db_table}.{{0}} + excluded.{{0}}")
    return f"{sql}{one_row} ON CONFLICT ({_list(_fields(model, key))}) DO UPDATE SET {sums}", fields


@lru_cache(1024)
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    fields, key = _fields(model, names), model._meta.pk
    sql = f"UPDATE {model._meta.db_table} SET {_list(fields, '{} = %s')} WHERE {key.column} = %s"
    return sql, [*fields, key]


def _fields(model: type[Model], names: Sequence[str]) -> Fields:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names]


def _list(fields: Fields, each: str = "{}", between: str = ", ") -> str:
    return between.join(each.format(f'"{field.column}"') for field in fields)
