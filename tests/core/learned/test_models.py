"""Model files, and the compiled network against its twin in JAX."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

from tests.core.articles import BRIDGE, generated
from textsum_core import InputError, Summarizer
from textsum_core.learned import model_file
from textsum_core.learned.clause_features import clause_rows
from textsum_core.learned.clauses import clauses_of
from textsum_core.learned.network import predict
from textsum_core.learned.phrase_features import phrase_rows
from textsum_core.pipeline import Pipeline
from textsum_core.resources import BUNDLED_MODELS, Resources
from textsum_core.settings import Settings
from textsum_core.training.examples import Example
from textsum_core.training.fitting import logits


@pytest.mark.parametrize("target", ["summary", "keywords"])
def test_the_kernels_compute_what_training_computes(target):
    import jax.numpy as jnp

    pipeline = Pipeline(Settings(), Resources())
    analysis = pipeline.analyse([pipeline.prepare(text) for text in [BRIDGE, *generated(5, 8)]])
    rows = clause_rows(analysis, np.full(9, 90.0)) if target == "summary" else phrase_rows(analysis)
    network = model_file.bundled(target)
    weights = {name: jnp.asarray(getattr(network, name)) for name in model_file.SHAPES[target]}
    example = Example(None, rows.ids, clauses_of(analysis).sentence[: len(rows.features)], None, None)
    expected = logits(weights, jnp.asarray(rows.features), example, np.arange(9).repeat(np.diff(rows.first)))
    assert predict(network, rows) == pytest.approx(1 / (1 + np.exp(-np.asarray(expected))), abs=1e-4)


def test_the_bundled_models_are_small_and_hold_no_text():
    contents = [path.read_text("ascii") for path in BUNDLED_MODELS.iterdir()]
    assert len(contents) == 2
    assert sum(map(len, contents)) < 1_000_000
    assert all(len(re.findall('"[^"]*"', content)) < 25 for content in contents)


def test_summarizing_loads_no_training_library():
    program = (
        "import sys, textsum_core as t; t.Summarizer().summarize('大桥通车。'); print('jax' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.fixture
def saved(tmp_path):
    def save(change=lambda model: None, name="model.json"):
        model = json.loads((BUNDLED_MODELS / "summary.json").read_bytes())
        change(model)
        (tmp_path / name).write_text(json.dumps(model))
        return tmp_path / name

    return save


def test_a_given_model_replaces_the_bundled_one(saved):
    def negate(model):
        model["weights"]["output"] = [-weight for weight in model["weights"]["output"]]

    bundled = Summarizer(max_chars=40).summarize(BRIDGE)
    assert Summarizer(max_chars=40, model=saved()).summarize(BRIDGE) == bundled
    assert Summarizer(max_chars=40, model=saved(negate)).summarize(BRIDGE).summary != bundled.summary


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda model: model.update(format_version=2), "format 2"),
        (lambda model: model.pop("format"), "not a model"),
        (lambda model: model["weights"]["hidden"].pop(), "not a model"),
        (lambda model: model["weights"].pop("context"), "not a model"),
    ],
)
def test_a_bad_model_is_named(saved, change, cause):
    with pytest.raises(InputError, match=rf"model\.json.*{cause}"):
        Summarizer(model=saved(change))


def test_a_model_that_nothing_would_use_is_refused(saved):
    with pytest.raises(InputError, match="--method learned"):
        Summarizer("lead", model=saved())
    with pytest.raises(InputError, match="2 summary models"):
        Summarizer(model=[saved(), saved(name="other.json")])
