"""What the summary model sees of each clause. A change here needs a new model format version."""

import numpy as np

from textsum_core.analysis import Analysis
from textsum_core.compiled import (
    Floats,
    Ints,
    Singles,
    float_kernel,
    kernel,
    rough_log,
    unsigned,
)
from textsum_core.keywords.textrank import word_ranks
from textsum_core.learned import grammar as g
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.learned.grammar import Grammar, grammar_of
from textsum_core.learned.model_file import CLAUSE_FEATURES
from textsum_core.learned.network import Rows
from textsum_core.learned.pairs import Pairs, pairs_of
from textsum_core.learned.roles import ROLE_COUNT, roles_of
from textsum_core.methods import bm25_graph
from textsum_core.methods.parts import frequency_and_position, keywords_held
from textsum_core.text.batch import Batch
from textsum_core.text.characters import CLOSER, DOT, FINAL, NEWLINE, SPACE
from textsum_core.text.enclosures import ENCLOSED

# Where each group of features starts.
PAPERS, RECURRENCE, WORDS, CUES = 21, 24, 37, 51

_QUESTION, _EXCLAMATION = map(ord, "？！")
_LONGEST_HEADLINE = 36
_EARLY_SENTENCES = 4


def clause_rows(analysis: Analysis, reference_chars: Floats) -> Rows:
    """`reference_chars` is, for each article, the length of the summary that a person would write."""
    batch, clauses, pairs = analysis.batch, clauses_of(analysis), pairs_of(analysis)
    count = int(clauses.first[-1])
    features = np.zeros((count, CLAUSE_FEATURES), np.float32)
    papers = bm25_graph.ranks(analysis, "a"), frequency_and_position(analysis)[0], keywords_held(analysis)
    _place(batch, clauses, pairs, reference_chars, *papers, features)
    _recurrence(batch, clauses, pairs, np.zeros(len(pairs.uses), np.int32), features)
    _words(batch, grammar_of(analysis), clauses, roles_of(analysis), word_ranks(analysis), features)
    return Rows(features, clauses.first, first_of_sentence=clauses.first_of_sentence)


@kernel
def _place(
    batch: Batch,
    clauses: Clauses,
    pairs: Pairs,
    reference_chars: Floats,
    ranks: Floats,
    frequency: Floats,
    keywords: Floats,
    features: Singles,
) -> None:
    for article in range(batch.size):
        origin, limit = batch.first_char[article], batch.first_char[article + 1]
        # Headlines, captions and subheadings come before the story, so it counts only full sentences.
        story_sentences = story_chars = paragraphs = 0
        for sentence in range(batch.first_sentence[article], batch.first_sentence[article + 1]):
            low, high = clauses.first_of_sentence[sentence], clauses.first_of_sentence[sentence + 1]
            start, end = batch.sentence_start[sentence], batch.sentence_end[sentence]
            last = end - 1
            while last > start and batch.kinds[last] >= CLOSER:
                last -= 1
            closed = batch.kinds[last] == FINAL or batch.kinds[last] == DOT
            full = closed and (end - start > _LONGEST_HEADLINE or (high - low > 1 and end - start > 24))
            ends_paragraph = end < limit and batch.kinds[end] == NEWLINE
            for clause in range(low, high):
                row = features[clause]
                row[0] = rough_log(1 + (clauses.start[clause] - origin) / 20)
                row[1] = rough_log(1 + sentence - batch.first_sentence[article])
                row[2] = (clauses.start[clause] - origin) / (limit - origin)
                row[3], row[4] = rough_log(1 + story_sentences), story_sentences == 0
                row[5] = rough_log(1 + (story_chars + clauses.start[clause] - start) / 20)
                row[6] = story_chars + clauses.end[clause] - start <= reference_chars[article] * 1.4
                row[7], row[8], row[9] = (
                    rough_log(1 + paragraphs),
                    rough_log(1 + clause - low),
                    clause == high - 1,
                )
                row[10], row[11] = (
                    rough_log(clauses.end[clause] - clauses.start[clause]),
                    rough_log(end - start),
                )
                row[12], row[13], row[14], row[15] = (
                    rough_log(high - low),
                    rough_log(limit - origin),
                    closed,
                    full,
                )
                row[16] = (batch.chars[last] == _QUESTION) - 0.5 * (batch.chars[last] == _EXCLAMATION)
                row[17], row[18] = start > origin and batch.kinds[start - 1] == NEWLINE, ends_paragraph
                row[19], row[20] = (
                    rough_log(min(max(reference_chars[article], 12), 150)),
                    pairs.title_size[article] > 0,
                )
                row[PAPERS], row[PAPERS + 1], row[PAPERS + 2] = (
                    ranks[sentence],
                    frequency[sentence],
                    keywords[sentence],
                )
            story_sentences += full
            story_chars += (end - start) * full
            paragraphs += ends_paragraph and story_sentences > 0


@float_kernel
def _recurrence(batch: Batch, clauses: Clauses, pairs: Pairs, seen: Ints, features: Singles) -> None:
    for article in range(batch.size):
        low, high = clauses.first[article], clauses.first[article + 1]
        opening = (
            pairs.first_use[clauses.first_of_sentence[batch.first_sentence[article] + 1]]
            - pairs.first_use[low]
        )
        for clause in range(low, high):
            sentence = clauses.sentence[clause] - batch.first_sentence[article]
            later = earlier = recurs = introduces = once_more = repeats = 0
            titled = newly_titled = echoes = first_echo = early = 0
            for use in range(unsigned(pairs.first_use[clause]), unsigned(pairs.first_use[clause + 1])):
                bigram = unsigned(pairs.bigram[use])
                before, origin = seen[bigram], pairs.first_sentence[bigram]
                after, echo = pairs.uses[bigram] - before - 1, (origin == 0) & (sentence > 0)
                seen[bigram] = before + 1
                later, earlier = later + min(after, 8), earlier + min(before, 8)
                recurs, repeats = recurs + (after > 0), repeats + (before > 0)
                introduces += (after > 0) & (before == 0)
                once_more += (after == 1) & (before == 0)
                titled += pairs.in_title[bigram]
                newly_titled += pairs.in_title[bigram] & (before == 0)
                echoes, first_echo = echoes + echo, first_echo + (echo & (before == 1))
                early += (origin < min(sentence, _EARLY_SENTENCES)) & (origin > 0)
            share = 1 / (pairs.first_use[clause + 1] - pairs.first_use[clause] + 1)
            row = features[clause, RECURRENCE:]
            row[0], row[1], row[2], row[3] = later * share, earlier * share, recurs * share, repeats * share
            row[4], row[5], row[6] = introduces * share, once_more * share, early * share
            row[7], row[8], row[9] = (
                titled * share,
                newly_titled * share,
                titled / (pairs.title_size[article] + 1),
            )
            row[10], row[11], row[12] = echoes * share, first_echo * share, echoes / (opening + 1)


@float_kernel
def _words(
    batch: Batch, grammar: Grammar, clauses: Clauses, roles: Ints, ranks: Floats, features: Singles
) -> None:
    for clause in range(len(features)):
        first, last = clauses.first_word[clause], clauses.last_word[clause]
        if first < 0:
            continue
        names = nouns = verbs = numbers = latin = stops = quoted = blanks = titled = repeated = 0
        rarity = topical = rank = 0.0
        for token in range(unsigned(first), unsigned(last + 1)):
            word_class, at = grammar.word_class[token], unsigned(batch.token_start[token])
            names += word_class <= g.UNKNOWN
            nouns += (word_class == g.NOUN) | (word_class == g.VERBAL_NOUN)
            verbs, numbers = verbs + (word_class == g.VERB), numbers + (word_class == g.NUMBER)
            latin, quoted = latin + (word_class == g.LATIN), quoted + (batch.marks[at] & ENCLOSED)
            blanks, rarity = blanks + (batch.kinds[at] == SPACE), rarity + grammar.rarity[token]
            if batch.token_word[token] >= 0:
                word = unsigned(batch.token_word[token])
                topical += rough_log(batch.word_count[word]) * grammar.rarity[token]
                rank, titled = rank + ranks[word], titled + batch.word_in_title[word]
                repeated += batch.word_count[word] > 1
            else:
                stops += 1
        share = 1 / (last + 1 - first)
        row = features[clause, WORDS:]
        row[0], row[1], row[2], row[3] = names * share, nouns * share, verbs * share, numbers * share
        row[4], row[5], row[6], row[7] = latin * share, stops * share, quoted * share, min(blanks, 3)
        row[8], row[9], row[10] = rarity * share, topical * share, rough_log(1 + rank * share)
        row[11], row[12], row[13] = titled * share, repeated * share, rough_log(1 + topical)

        row, cues = features[clause, CUES:], clauses.cues[clause]
        for bit in range(ROLE_COUNT):
            row[bit] = roles[clause] >> bit & 1
        row[9], row[10] = cues & g.DAY != 0, cues & g.SPEAKER != 0
        row[11], row[12] = cues & g.ANAPHOR != 0, cues & g.SPEECH != 0
