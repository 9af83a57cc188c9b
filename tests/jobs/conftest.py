from types import SimpleNamespace

import pytest

from textsum_jobs.cli import main
from textsum_jobs.filesystem import FileSystem
from textsum_jobs.session import spark_session
from textsum_jobs.settings import SparkSettings


@pytest.fixture(scope="session")
def spark():
    """One session for every test. A command that runs in this process uses it and leaves it running."""
    settings = SparkSettings(master="local[2]", spark={"sql.shuffle.partitions": 2})
    with spark_session(settings, "tests") as session:
        yield session


@pytest.fixture(scope="session")
def fs(spark):
    return FileSystem(spark)


@pytest.fixture
def textsum(spark, capsys):
    """Run a command in this process; the result has .status, .out and .err."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
