"""TextRank with 1 / (1 + word mover's distance) as the edge (Kusner et al., 2015; paper A's WMD).

Words are weighted by their counts, and moved by Euclidean distance between the vectors as given.
A word without a vector is left out, and a sentence with no such words has no edges.
"""

from functools import lru_cache
from importlib.util import find_spec
from itertools import combinations

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.compiled import Floats, Singles
from textsum_core.errors import InputError
from textsum_core.methods.dense_graph import dense_method
from textsum_core.resources import Resource
from textsum_core.text.cleaning import plain_form


@lru_cache(maxsize=1)
def _vectors(file: Resource) -> dict[str, Singles]:
    """word2vec's text format; the first line, with the count and the size, may be missing."""
    if find_spec("ot") is None:
        raise InputError("the method wmd needs the wmd extra: pip install '.[wmd]' in the checkout")
    vectors: dict[str, Singles] = {}
    size = 0
    for number, line in enumerate(file.lines(), 1):
        word, _, rest = line.replace("\t", " ").rstrip().partition(" ")
        if not rest or (number == 1 and word.isdigit() and rest.isdigit()):
            continue
        try:
            vector = np.array(rest.split(), np.float32)
        except ValueError:
            vector = np.array([np.nan], np.float32)
        size = size or len(vector)
        if len(vector) != size or not np.isfinite(vector).all():
            raise InputError(f"{file.name}, line {number}: expected a word and its vector, as word2vec text")
        vectors.setdefault(plain_form(word).lower(), vector)
    if not vectors:
        raise InputError(f"{file.name} holds no vectors; expected word2vec's text format")
    return vectors


def _weights(analysis: Analysis, article: int) -> Floats:
    import ot

    assert analysis.resources.vectors is not None
    batch, vectors = analysis.batch, _vectors(analysis.resources.vectors)
    low, high = batch.first_sentence[article : article + 2]
    bags = {}
    for sentence in range(low, high):
        tokens = batch.word_token[
            batch.term_word[batch.first_term[sentence] : batch.first_term[sentence + 1]]
        ]
        words = (batch.chars[batch.token_start[token] : batch.token_start[token + 1]] for token in tokens)
        known = [word for chars in words if (word := chars.tobytes().decode("utf-32-le").lower()) in vectors]
        if known:
            distinct, counts = np.unique(known, return_counts=True)
            bags[sentence - low] = counts / len(known), np.array([vectors[word] for word in distinct], float)
    weights = np.zeros((high - low, high - low))
    # Each pair is a linear program of its own, which the library solves.
    for (i, (mass, points)), (j, (other_mass, other_points)) in combinations(bags.items(), 2):
        costs = np.linalg.norm(points[:, None] - other_points, axis=2)
        weights[i, j] = 1 / (1 + ot.emd2(mass, other_mass, costs, check_marginals=False, center_dual=False))
    return weights


METHOD = dense_method(_weights, max_sentences=500)._replace(
    prepare=lambda resources: resources.vectors and _vectors(resources.vectors)
)
