"""Whether a sentence could end after each clause, learnt from where writers put their full stops."""

from math import log

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.compiled import Flags, Ints, kernel, unsigned, wide
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.learned.grammar import FUNCTION, MARK, VERB, Grammar, common_word, grammar_of
from textsum_core.learned.model_file import network_for
from textsum_core.learned.network import lexical_id
from textsum_core.text.batch import Batch

ENDING_IDS = 12
# The least chance of a full stop at which a sentence may be cut, by budget. A small one needs more cuts.
_BUDGETS, _LEAST_CHANCES = (40, 140), (0.2, 0.5)


def can_end(analysis: Analysis) -> Flags:
    weights = network_for("summary", analysis.resources).endings
    assert weights is not None
    least = np.interp(analysis.settings.max_chars or _BUDGETS[-1], _BUDGETS, _LEAST_CHANCES)
    ends: Flags = (weights.take(ending_ids(analysis)).sum(axis=1) > log(least / (1 - least))).view(np.uint8)
    return ends


def ending_ids(analysis: Analysis) -> Ints:
    """For each clause, the weights that add up to the log odds of a full stop after it."""
    clauses = clauses_of(analysis)
    ids = np.zeros((clauses.first[-1], ENDING_IDS), np.int32)
    _describe(analysis.batch, grammar_of(analysis), clauses, ids)
    return ids


@kernel
def _describe(batch: Batch, grammar: Grammar, clauses: Clauses, ids: Ints) -> None:
    for clause in range(len(ids)):
        first, last = wide(clauses.first_word[clause]), wide(clauses.last_word[clause])
        if first < 0:
            continue
        verbs, first_verb, last_verb, last_particle = 0, first, first, first
        for token in range(first, last + 1):
            word_class = grammar.word_class[unsigned(token)]
            first_verb = token if (word_class == VERB) & (verbs == 0) else first_verb
            last_verb = token if word_class == VERB else last_verb
            last_particle = token if word_class == FUNCTION else last_particle
            verbs += word_class == VERB
        second, next_to_last = min(first + 1, last), max(last - 1, first)
        after_verb = common_word(batch, grammar, last_verb + 1) if last_verb < last else MARK
        leads = clause == clauses.first_of_sentence[clauses.sentence[clause]]
        row = ids[clause]
        row[0] = lexical_id((min((last - first) // 2, 10) * 4 + min(verbs, 3)) * 2 + leads, 1)
        row[1] = lexical_id(common_word(batch, grammar, first), 2)
        row[2] = lexical_id(common_word(batch, grammar, second), 3)
        row[3] = lexical_id(common_word(batch, grammar, last), 4)
        row[4] = lexical_id(batch.chars[batch.token_start[last + 1] - 1], 5)
        row[5] = lexical_id(wide(grammar.word_class[next_to_last]) * 32 + grammar.word_class[last], 6)
        row[6] = lexical_id(wide(grammar.word_class[first]) * 32 + grammar.word_class[second], 7)
        row[7] = lexical_id(common_word(batch, grammar, first_verb), 8)
        row[8] = lexical_id(common_word(batch, grammar, last_verb), 9)
        row[9] = lexical_id(after_verb, 10)
        row[10] = lexical_id(common_word(batch, grammar, last_particle), 11 + (last_particle > last_verb))
        row[11] = lexical_id(common_word(batch, grammar, max(first_verb - 1, first)), 13)
