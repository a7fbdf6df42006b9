"""The few statements of a move, built once.

The ORM takes several times longer to build a statement than the database takes to run it, and a
move is little else. The SQL here still comes from the models, so it cannot drift from them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

M = TypeVar("M", bound=models.Model)
STAND_INS = (UUID(int=2**31 - 1), UUID(int=2**31 - 2))  # For a number, use their `int`.
_AS_THEY_ARE = {bool, float, int, str, type(None)}
_PLACES = {form: n for n, each in enumerate(STAND_INS) for form in (each, each.hex, each.int)}


class _Statement(str):
    keep_plan = True  # Read by our PostgreSQL backend.


class Prepared(Generic[M]):
    """A queryset, compiled on first use. A call replaces its `STAND_INS`, in their order."""

    def __init__(self, build: Callable[[], models.QuerySet[M]]) -> None:
        self.build = build

    @cached_property
    def _plan(self) -> tuple[Any, ...]:
        compiler: Any = self.build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
        return compiler, _Statement(sql), parameters, converters, related

    def __call__(self, *values: int | UUID) -> Iterator[M]:
        """The query runs at once. A row becomes an object only if it is asked for."""
        compiler, sql, parameters, converters, related = self._plan
        given = [value.hex if isinstance(value, UUID) else value for value in values]
        model = compiler.klass_info["model"]
        width = len(model._meta.concrete_fields)
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [given[_PLACES[p]] if p in _PLACES else p for p in parameters])
            rows = cursor.fetchall()

        def build(row: Sequence[Any]) -> M:
            found: M = model.from_db(DEFAULT_DB_ALIAS, (), row[:width])
            for populator in related:
                populator.populate(row, found)
            return found

        return map(build, compiler.apply_converters(rows, converters))


def insert(row: models.Model) -> None:
    """As `row.save()` of a new row."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_sql(type(row))
    with connection.cursor() as cursor:
        if row.pk is not None:
            cursor.execute(sql, _values(row, fields, connection))
        elif connection.vendor == "sqlite":
            cursor.execute(sql, _values(row, fields, connection))
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", _values(row, fields, connection))
            (row.pk,) = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: models.Model, *names: str, **only_if: int) -> bool:
    """As `row.save(update_fields=names)`. False if the stored row does not match `only_if`."""
    sql, fields = _update_sql(type(row), names, tuple(only_if))
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, connection), *only_if.values()])
        return bool(cursor.rowcount)


def _values(row: models.Model, fields: Sequence[Any], connection: Any) -> list[Any]:
    values = [getattr(row, field.attname) for field in fields]
    return [
        value if type(value) in _AS_THEY_ARE else field.get_db_prep_save(value, connection)
        for field, value in zip(fields, values, strict=True)
    ]


@cache
def _insert_sql(model: type[models.Model]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({places})', fields


@cache
def _update_sql(
    model: type[models.Model], names: tuple[str, ...], conditions: tuple[str, ...]
) -> tuple[str, list[Any]]:
    meta = model._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = " AND ".join(f'"{column}" = %s' for column in (meta.pk.column, *conditions))
    return _Statement(f'UPDATE "{meta.db_table}" SET {changes} WHERE {where}'), [*fields, meta.pk]
