"""Finding columns in a DataFrame, and bringing them to the types that the jobs expect."""

from collections.abc import Sequence

from pyspark.sql import Column
from pyspark.sql import functions as sql
from pyspark.sql import types as t

from textsum_core.columns import ID_DIGITS, Wanted, as_utf8

_TEXT = (t.StringType, t.BinaryType, t.NullType)


def field_paths(schema: t.StructType, above: tuple[str, ...] = ()) -> dict[str, tuple[str, ...]]:
    """Every column and every field of a struct, by its dotted name. A column beats a field of that name."""
    paths = {".".join((*above, field.name)): (*above, field.name) for field in schema}
    for field in schema:
        if isinstance(field.dataType, t.StructType):
            nested = field_paths(field.dataType, (*above, field.name))
            paths |= {name: path for name, path in nested.items() if name not in paths}
    return paths


def column_at(path: Sequence[str]) -> Column:
    """The column with exactly these names, whatever dots or backticks they hold."""
    return sql.col(".".join("`" + name.replace("`", "``") + "`" for name in path))


def text_id(text: Column) -> Column:
    """The id of an article that has none."""
    return sql.substring(sql.sha2(sql.coalesce(text, sql.lit("")).cast("binary"), 256), 1, ID_DIGITS)


def common_type(column: Wanted, found: Sequence[t.DataType]) -> t.DataType:
    """The type that holds a column's values from every file."""
    kinds = {kind.simpleString(): kind for kind in found if not isinstance(kind, t.NullType)}
    if column.kind != "value":
        # A title or a keyword that is a number can be read as text, but one that is a struct cannot.
        is_strict = column.required or any(map(_holds_records, kinds.values()))
        if kinds and is_strict and not any(map(_holds_text, kinds.values())):
            raise column.not_text(" and ".join(kinds))
        return t.StringType() if column.kind == "text" else t.ArrayType(t.StringType())
    if len(kinds) == 1:
        return next(iter(kinds.values()))
    if kinds and all(isinstance(kind, t.IntegralType) for kind in kinds.values()):
        return t.LongType()
    # A double would merge large ids.
    if kinds and column.alias != "id" and all(isinstance(kind, t.NumericType) for kind in kinds.values()):
        return t.DoubleType()
    return t.StringType()


def converted(column: Wanted, found: t.DataType, target: t.DataType, encoding: str) -> Column:
    """The column under its alias, in the target type. Bytes that are not valid text stay invalid in it."""
    value = sql.col(column.alias)
    if isinstance(found, t.DoubleType) and not isinstance(target, t.DoubleType):
        value = sql.when(~sql.isnan(value), value)  # A gap, not the word NaN.
    # In a caller's own DataFrame, Spark 3.5 takes lists that are all empty for lists of integers.
    if column.kind != "value" and (_holds_text(found) or found.simpleString() == "array<int>"):
        if isinstance(found, t.BinaryType) and encoding != "utf-8":
            value = sql.udf(lambda raw: as_utf8(raw, encoding), t.BinaryType(), useArrow=False)(value)
        if isinstance(found, t.ArrayType):
            value = value.cast("array<string>")
            return value if column.kind == "texts" else sql.array_join(value, "\n")
    elif (
        isinstance(found, t.ArrayType | t.MapType | t.StructType)
        and found.simpleString() != target.simpleString()
    ):
        value = sql.to_json(value)
    elif isinstance(found, t.DoubleType) and isinstance(target, t.StringType):
        # pandas stores integers with gaps as doubles; 7.0 must still match the id 7.
        return sql.when(value == value.cast("long"), value.cast("long").cast(target)).otherwise(
            value.cast(target)
        )
    if column.kind == "texts":
        return sql.when(value.isNotNull(), sql.array(value.cast("string")))
    return value if found.simpleString() == target.simpleString() else value.cast(target)


def _holds_records(kind: t.DataType) -> bool:
    return isinstance(kind.elementType if isinstance(kind, t.ArrayType) else kind, t.StructType | t.MapType)


def _holds_text(kind: t.DataType) -> bool:
    return isinstance(kind.elementType if isinstance(kind, t.ArrayType) else kind, _TEXT)
