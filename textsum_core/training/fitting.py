"""Fits a network by gradient descent, with JAX. learned/network.py runs the result without it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from textsum_core.compiled import Singles
from textsum_core.learned.model_file import SHAPES, Target
from textsum_core.learned.network import EMBEDDING, Network
from textsum_core.training.examples import Example

Weights = dict[str, Any]

STEP_ROWS = 2048
_STEP_ARTICLES = 128
_MOST_STEPS = 8000


class Recipe(NamedTuple):
    passes: int
    learning_rate: float
    weight_decay: float
    dropout: float
    ranking_weight: float  # Of a loss on the order within each article, beside the one on each row.
    embedding_penalty: float


RECIPES: dict[Target, Recipe] = {
    "summary": Recipe(24, 6e-3, 0.2, 0.15, 0.7, 0.0),
    "keywords": Recipe(40, 1e-2, 0.1, 0.05, 0.0, 0.5),
}
# Starting from a fitted network, smaller and fewer steps keep what it knows.
_GENTLER = 4


def logits(weights: Weights, features: Any, rows: Example, article: Any) -> Any:
    if "embeddings" in weights:
        summed = (weights["embeddings"][rows.ids] * (rows.ids > 0)[..., None]).sum(1)
        features = features.at[:, -EMBEDDING:].set(summed)
    hidden = jax.nn.relu(features @ weights["hidden"].T + weights["hidden_bias"])
    if "context" in weights:
        same, edge = (article[1:] == article[:-1])[:, None], jnp.zeros_like(hidden[:1])
        sums = jax.ops.segment_sum(jnp.c_[hidden, jnp.ones(len(hidden))], rows.sentence, len(hidden), True)[
            rows.sentence
        ]
        context = [
            hidden,
            jnp.r_[edge, hidden[:-1] * same],
            jnp.r_[hidden[1:] * same, edge],
            sums[:, :-1] / sums[:, -1:],
            jax.ops.segment_max(hidden, article, _STEP_ARTICLES, True)[article],
        ]
        hidden += jax.nn.relu(jnp.hstack(context) @ weights["context"].T + weights["context_bias"])
    return hidden @ weights["output"] + weights["output_bias"]


def _steps(examples: Iterator[Example]) -> Iterator[tuple[Example, Any]]:
    """Whole articles, padded to one size so that JAX compiles once."""
    group: list[Example] = []
    size = 0
    for example in examples:
        if size + len(example.target) > STEP_ROWS or len(group) == _STEP_ARTICLES - 1:
            sizes = [*(len(member.target) for member in group), STEP_ROWS - size]
            padding = [np.zeros((sizes[-1], *column.shape[1:]), column.dtype) for column in example]
            rows = Example(*map(np.concatenate, zip(*group, padding, strict=True)))
            starts = np.repeat(np.cumsum([0, *sizes[:-1]]), sizes)
            yield rows._replace(sentence=rows.sentence + starts), np.repeat(np.arange(len(sizes)), sizes)
            group, size = [], 0
        group.append(example)
        size += len(example.target)


def _initial(target: Target, rng: np.random.Generator) -> Weights:
    spreads = {"hidden": 1.2, "context": 1.0, "output": 0.1, "embeddings": 0.001}
    shapes = SHAPES[target].items()
    weights = {
        name: rng.normal(0, spreads.get(name, 0) / shape[-1] ** 0.5, shape)
        for name, shape in shapes
        if name != "endings"
    }
    return weights | {"output_bias": np.array([-3.0])}


def _rescaled(weights: Weights, scale: Singles, shift: Singles) -> Weights:
    """The same network for inputs x, given its weights for x * scale + shift."""
    return weights | {
        "hidden": weights["hidden"] * scale,
        "hidden_bias": weights["hidden_bias"] + weights["hidden"] @ shift,
    }


def fit(
    target: Target,
    examples: Sequence[Example],
    draw: Callable[[np.random.Generator], int],
    seed: int,
    start: Network | None,
) -> Network:
    """`draw` picks the index of the next example."""
    recipe, rng = RECIPES[target], np.random.default_rng(seed)
    sample = np.concatenate([examples[draw(rng)].features for _ in range(2000)])
    mean, spread = sample.mean(0), sample.std(0) + 0.05
    if target == "keywords":
        spread[-EMBEDDING:] = 1
    steps = min(
        max(recipe.passes * sum(len(example.target) for example in examples) // STEP_ROWS, 200), _MOST_STEPS
    )
    rate, weights = recipe.learning_rate, _initial(target, rng)
    if start is not None:
        steps, rate = steps // _GENTLER, rate / _GENTLER
        weights = _rescaled({name: getattr(start, name) for name in weights}, spread, mean)
    weights = {name: jnp.asarray(value, jnp.float32) for name, value in weights.items()}
    schedule = optax.warmup_cosine_decay_schedule(0, rate, steps // 20 + 1, steps)
    optimizer = optax.adamw(schedule, weight_decay=recipe.weight_decay)

    def loss(weights: Weights, rows: Example, article: Any, number: Any) -> Any:
        key = jax.random.fold_in(jax.random.key(seed, impl="rbg"), number)
        kept = jax.random.bernoulli(key, 1 - recipe.dropout, rows.features.shape) / (1 - recipe.dropout)
        scores = logits(weights, (rows.features - mean) / spread * kept, rows, article)
        total = (rows.weight * optax.sigmoid_binary_cross_entropy(scores, rows.target)).sum()
        sharpened = 2 * jax.nn.log_sigmoid(scores)
        rivals = jax.ops.segment_sum(rows.weight * jnp.exp(sharpened), article, _STEP_ARTICLES, True)
        misranked = (rows.weight * rows.target**2 * (jnp.log(rivals + 1e-9)[article] - sharpened)).sum()
        penalty = recipe.embedding_penalty * jnp.sum(weights.get("embeddings", 0.0) ** 2)
        return (total + recipe.ranking_weight * misranked) / 50 + penalty

    def step(weights: Weights, state: Any, *inputs: Any) -> tuple[Weights, Any]:
        updates, state = optimizer.update(jax.grad(loss)(weights, *inputs), state, weights)
        return optax.apply_updates(weights, updates), state

    state, compiled = optimizer.init(weights), jax.jit(step)
    stream = _steps(examples[index] for index in iter(lambda: draw(rng), None))
    for number, (rows, article) in zip(range(steps), stream, strict=False):
        weights, state = compiled(weights, state, rows, article, number)
    fitted = _rescaled({name: np.array(value) for name, value in weights.items()}, 1 / spread, -mean / spread)
    if "embeddings" in fitted:
        fitted["embeddings"][0] = 0
    return Network(**fitted)
