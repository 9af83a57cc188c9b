from pathlib import Path

import pyarrow.parquet as pq
import pytest

CORPORA = Path(__file__).parents[2] / "shared" / "corpora"


@pytest.fixture(scope="session")
def corpus_path():
    """The path of a public corpus beside the checkout; skips the test where there is none."""

    def find(name):
        path = CORPORA / f"{name}.parquet"
        if not path.exists():
            pytest.skip(f"needs ../shared/corpora/{path.name}")
        return path

    return find


@pytest.fixture(scope="session")
def corpus(corpus_path):
    return lambda name: pq.read_table(corpus_path(name)).to_pylist()
