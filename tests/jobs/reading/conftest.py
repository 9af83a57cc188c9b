import pytest

from textsum_core.columns import article_columns, resolve_options
from textsum_jobs.reading.files import find_input
from textsum_jobs.reading.table import read_table
from textsum_jobs.settings import FileSettings


@pytest.fixture
def read(spark, fs):
    """The Table that the main job would read from a path."""

    def read_path(path, wanted=None, input_format=None, **options):
        settings, inputs = resolve_options(options)
        files = FileSettings(id_column=inputs.id_column, encoding=inputs.encoding, input_format=input_format)
        return read_table(
            spark, find_input(fs, str(path)).files, wanted or article_columns(settings, files), files
        )

    return read_path


@pytest.fixture
def values(read):
    """Some of a path's columns as tuples, in a fixed order."""

    def collect(path, *columns, **options):
        table = read(path, **options)
        rows = table.frame.selectExpr(*columns or ("id", "text")).collect()
        assert len(rows) == table.rows
        return sorted(map(tuple, rows), key=str)

    return collect
