"""Runs the small network that scores clauses or phrases. training/fitting.py has its twin with gradients.

One hidden layer sees a row's features and the summed embeddings of its ids. For clauses, a second
layer adds context: the neighbours, the mean of the sentence and the maximum of the article.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from textsum_core.compiled import Floats, Ints, Singles, float_kernel, inlined, kernel, unsigned
from textsum_core.text.word_table import pair_hash

HIDDEN = 32
CONTEXTS = 5
LEXICON_SIZE = 4096
EMBEDDING = 8


class Rows(NamedTuple):
    """`features` ends with room for the embeddings, if there are `ids`."""

    features: Singles
    first: Ints  # By article.
    ids: Ints | None = None
    first_of_sentence: Ints | None = None


class Network(NamedTuple):
    """A layer has a row for each output, with the bias apart."""

    hidden: Singles
    hidden_bias: Singles
    output: Singles
    output_bias: Singles
    embeddings: Singles | None = None
    context: Singles | None = None
    context_bias: Singles | None = None
    endings: Singles | None = None  # A linear model of its own: see endings.py.


@inlined
def lexical_id(key: int, role: int) -> int:
    """A row of the embeddings, by hash: the model holds no words. Row 0 stands for nothing."""
    return max(pair_hash(role, key) >> 40 & (LEXICON_SIZE - 1), 1)


def predict(network: Network, rows: Rows) -> Floats:
    """A probability for each row, which depends on no other article in the batch, as BLAS's would."""
    count = len(rows.features)
    hidden, chances = np.zeros((count, HIDDEN), np.float32), np.empty(count)
    if network.embeddings is not None and rows.ids is not None:
        _embed(network.embeddings, rows.ids, rows.features)
    _add_layer(rows.features, network.hidden, network.hidden_bias, hidden)
    if (
        network.context is not None
        and network.context_bias is not None
        and rows.first_of_sentence is not None
    ):
        context = np.zeros((count, CONTEXTS, HIDDEN), np.float32)
        _gather_context(hidden, rows.first, rows.first_of_sentence, context)
        _add_layer(context.reshape(count, CONTEXTS * HIDDEN), network.context, network.context_bias, hidden)
    _output(hidden, network.output, network.output_bias, chances)
    return chances


@kernel
def _embed(embeddings: Singles, ids: Ints, features: Singles) -> None:
    for row in range(len(ids)):
        for place in range(EMBEDDING):
            total = np.float32(0)
            for column in range(ids.shape[1]):
                total += embeddings[unsigned(ids[row, column]), place]
            features[row, unsigned(features.shape[1] - EMBEDDING + place)] = total


@float_kernel
def _add_layer(inputs: Singles, weights: Singles, bias: Singles, outputs: Singles) -> None:
    zero = np.float32(0)
    for row in range(len(inputs)):
        # Four outputs at a time, so that each input is loaded once for four sums.
        for block in range(HIDDEN // 4):
            at = 4 * block
            a = b = c = d = zero
            for column in range(inputs.shape[1]):
                value = inputs[row, column]
                a, b = a + value * weights[at, column], b + value * weights[at + 1, column]
                c, d = c + value * weights[at + 2, column], d + value * weights[at + 3, column]
            outputs[row, at] += max(a + bias[at], zero)
            outputs[row, at + 1] += max(b + bias[at + 1], zero)
            outputs[row, at + 2] += max(c + bias[at + 2], zero)
            outputs[row, at + 3] += max(d + bias[at + 3], zero)


@kernel
def _gather_context(hidden: Singles, first: Ints, first_of_sentence: Ints, context: Singles) -> None:
    for sentence in range(len(first_of_sentence) - 1):
        low, high = unsigned(first_of_sentence[sentence]), unsigned(first_of_sentence[sentence + 1])
        share = np.float32(1 / (high - low))
        for row in range(low, high):
            for unit in range(HIDDEN):
                context[low, 3, unit] += share * hidden[row, unit]
        for row in range(unsigned(low + 1), high):
            for unit in range(HIDDEN):
                context[row, 3, unit] = context[low, 3, unit]
    for article in range(len(first) - 1):
        low, high = unsigned(first[article]), unsigned(first[article + 1])
        for row in range(low, high):
            for unit in range(HIDDEN):
                context[row, 0, unit] = hidden[row, unit]
                context[low, 4, unit] = max(context[low, 4, unit], hidden[row, unit])
        for row in range(unsigned(low + 1), high):
            before = unsigned(row - 1)
            for unit in range(HIDDEN):
                context[row, 1, unit], context[before, 2, unit] = hidden[before, unit], hidden[row, unit]
                context[row, 4, unit] = context[low, 4, unit]


@float_kernel
def _output(hidden: Singles, weights: Singles, bias: Singles, chances: Floats) -> None:
    for row in range(len(hidden)):
        total = bias[0]
        for unit in range(HIDDEN):
            total += hidden[row, unit] * weights[unit]
        chances[row] = 1 / (1 + exp(-min(max(total, -20.0), 20.0)))
