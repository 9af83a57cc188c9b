"""What the keyword model sees of each phrase. A change here needs a new model format version."""

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.compiled import Floats, Ints, Singles, float_kernel, rough_log, unsigned, wide
from textsum_core.keywords.textrank import word_ranks
from textsum_core.learned import phrases as p
from textsum_core.learned.grammar import MARK, Grammar, common_word, grammar_of
from textsum_core.learned.model_file import PHRASE_FEATURES
from textsum_core.learned.network import EMBEDDING, Rows, lexical_id
from textsum_core.learned.phrases import Phrases, phrases_of
from textsum_core.text.batch import Batch

LEXICAL_IDS = 8


def phrase_rows(analysis: Analysis) -> Rows:
    phrases = phrases_of(analysis)
    count = int(phrases.first[-1])
    features, ids = (
        np.zeros((count, PHRASE_FEATURES + EMBEDDING), np.float32),
        np.empty((count, LEXICAL_IDS), np.int32),
    )
    _describe(analysis.batch, grammar_of(analysis), phrases, word_ranks(analysis), features, ids)
    return Rows(features, phrases.first, ids)


@float_kernel
def _describe(
    batch: Batch, grammar: Grammar, phrases: Phrases, ranks: Floats, features: Singles, ids: Ints
) -> None:
    for article in range(batch.size):
        origin, length = batch.first_char[article], batch.first_char[article + 1] - batch.first_char[article]
        titled = batch.first_char[batch.size + article + 1] > batch.first_char[batch.size + article]
        most = 1
        for phrase in range(phrases.first[article], phrases.first[article + 1]):
            most = max(most, phrases.facts[unsigned(phrase), p.USES])
        for phrase in range(unsigned(phrases.first[article]), unsigned(phrases.first[article + 1])):
            facts, row = phrases.facts[phrase], features[phrase]
            first, last = unsigned(facts[p.TOKEN]), unsigned(facts[p.END_TOKEN] - 1)
            start, end = unsigned(batch.token_start[first]), unsigned(batch.token_start[last + 1])
            fewest, commonest, in_title, rarest, rarity, rank, pattern = length, 0, 0, 0.0, 0.0, 0.0, wide(0)
            for token in range(first, unsigned(last + 1)):
                pattern = pattern * 32 + grammar.word_class[token]
                rarest, rarity = max(rarest, grammar.rarity[token]), rarity + grammar.rarity[token]
                if batch.token_word[token] >= 0:
                    word = unsigned(batch.token_word[token])
                    fewest, commonest = (
                        min(fewest, batch.word_count[word]),
                        max(commonest, batch.word_count[word]),
                    )
                    rank, in_title = rank + ranks[word], in_title + batch.word_in_title[word]
            uses, per_word = facts[p.USES], 1 / facts[p.WORDS]
            per_use = 1 / (uses + facts[p.TITLE_USES])
            place, last_place = (start - origin, facts[p.LAST_PLACE] - origin) if uses else (0, 0)
            row[0], row[1], row[2] = rough_log(1 + uses), uses / most, uses == 1
            row[3], row[4], row[5] = facts[p.TITLE_USES] > 0, in_title * per_word, titled
            row[6], row[7], row[8] = rough_log(1 + place / 8), place / length, last_place / length
            row[9], row[10] = rough_log(length - last_place), rough_log(length)
            row[11], row[12] = rough_log(end - start), facts[p.WORDS]
            row[13], row[14] = facts[p.FREE_LEFT] * per_use, facts[p.FREE_RIGHT] * per_use
            row[15], row[16] = facts[p.LONGER_LEFT] * per_use, facts[p.LONGER_RIGHT] * per_use
            row[17], row[18], row[19] = facts[p.QUOTED] > 0, rarest, rarity * per_word
            row[20], row[21] = (uses + 1) / (fewest + 1), rough_log(1 + commonest)
            row[22], row[23] = rough_log(1 + rank * per_word), row[0] * rarest

            text = article if uses else batch.size + article
            before = common_word(batch, grammar, first - 1) if first > batch.first_token[text] else MARK
            after = common_word(batch, grammar, last + 1) if last + 1 < batch.first_token[text + 1] else MARK
            ids[phrase, 0] = lexical_id(pattern if last - first < 2 else grammar.word_class[first], 1)
            ids[phrase, 1] = lexical_id(
                grammar.word_class[last] * 8 + min(end - batch.token_start[last], 4), 2
            )
            ids[phrase, 2], ids[phrase, 3] = lexical_id(before, 3), lexical_id(after, 4)
            ids[phrase, 4], ids[phrase, 5] = (
                lexical_id(batch.chars[start], 5),
                lexical_id(batch.chars[end - 1], 6),
            )
            ids[phrase, 6] = lexical_id(common_word(batch, grammar, first), 7 + (first == last))
            ids[phrase, 7] = lexical_id(common_word(batch, grammar, last), 9) if first < last else 0
