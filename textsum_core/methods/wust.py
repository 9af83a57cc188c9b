"""Liu, Wang and Nie's four features, as paper A reports them.

The paper defines neither of the last two. Likeness to the title is here the share of the title's
words that the sentence holds, and length is its words over those of the longest sentence.
"""

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.methods import Method, Scores
from textsum_core.methods.parts import distinct_words_held, frequency_and_position


def score(analysis: Analysis) -> Scores:
    batch, weights = analysis.batch, analysis.settings.wust
    frequency, position = frequency_and_position(analysis)
    article = np.repeat(np.arange(batch.size), np.diff(batch.first_sentence))
    title_words = np.diff(np.concatenate(([0], np.cumsum(batch.word_in_title, dtype=int)))[batch.first_word])
    lengths, longest = np.diff(batch.first_term), np.ones(batch.size, np.int32)
    np.maximum.at(longest, article, lengths)
    in_title = distinct_words_held(batch, batch.word_in_title)
    return Scores.sum_of(
        frequency=weights.tf_weight * frequency,
        position=weights.position_weight * position,
        title=weights.title_weight * in_title / np.maximum(title_words, 1)[article],
        length=weights.length_weight * lengths / longest[article],
    )


METHOD = Method(score)
