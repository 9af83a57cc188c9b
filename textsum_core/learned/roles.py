"""The part that each clause plays in its sentence, judged by its cue words and parts of speech."""

import numpy as np

from textsum_core.analysis import Analysis, shared
from textsum_core.compiled import Ints, inlined, kernel, unsigned, wide
from textsum_core.learned import grammar as g
from textsum_core.learned.clauses import Clauses, clauses_of
from textsum_core.learned.grammar import Grammar, grammar_of
from textsum_core.text.batch import Batch
from textsum_core.text.characters import DIGIT
from textsum_core.text.enclosures import ADDRESS, ENCLOSED, UNPAIRED

WAITS = 1  # For a main clause after it.
HAS_SUBJECT = 2
SETS_SCENE = 4  # A purpose, a background or a venue, which can go if a subject follows.
FOLLOWS = 8  # From the clause before.
POINTS_BACK = 16
GOVERNS = 32  # The rest of its sentence.
CAN_GO = 64  # An opening that the sentence is as true without: the day, the source, a connective.
UNFIT = 128  # For any summary.
TURNS = 256  # Against the clause before.
ROLE_COUNT = 9  # The model sees the roles above.
COMPLETES = 512  # The clause before.
LACKS_SUBJECT = 1024
NOMINAL = 2048  # It may be no more than a noun phrase.
ADVERBIAL = 4096  # It starts with a preposition.
QUOTE = 8192  # And nothing else.
VERBLESS = 16384
HAS_NAME = 32768
BARE_PRONOUN = 65536  # 他, 她 or 对此, with no name before it in the clause.

_SHORTEST_STATEMENT, _LONGEST_SUBHEADING = 7, 16
# As in 告诉记者: a verb of speech this near the end has not said anything yet.
_ADDRESSEE_WORDS = 3
_EARLY_WORDS = 4
_COLON, _WIDE_COLON, _ACCORDING, _LEARNT = map(ord, ":：据悉")
_QUOTE, _CORNER_QUOTE, _HOLLOW_QUOTE = map(ord, "“「『")
_OF, _IS, _AFTER, _WHEN = map(ord, "的是后时")
_HE, _SHE, _THIS = map(ord, "他她此")


@shared
def roles_of(analysis: Analysis) -> Ints:
    clauses = clauses_of(analysis)
    roles = np.empty(clauses.first[-1], np.int32)
    _find(analysis.batch, grammar_of(analysis), clauses, roles)
    return roles


@inlined
def _cues(batch: Batch, grammar: Grammar, token: int) -> int:
    """Words inside a quote tie nothing outside it."""
    return 0 if batch.marks[batch.token_start[token]] & ENCLOSED else int(grammar.cues[token])


@inlined
def _opens_quote(batch: Batch, start: int) -> bool:
    char = batch.chars[start]
    return bool(char == _QUOTE or char == _CORNER_QUOTE or char == _HOLLOW_QUOTE)


@inlined
def _is_all_enclosed(batch: Batch, first: int, last: int) -> bool:
    while first <= last and batch.marks[batch.token_start[first]] & ENCLOSED:
        first += 1
    return first > last


@inlined
def _is_time(grammar: Grammar, token: int) -> bool:
    return bool(grammar.word_class[token] == g.TIME or grammar.cues[token] & g.DAY)


@inlined
def _head(batch: Batch, grammar: Grammar, first: int, last: int) -> int:
    """The first word after any date, or any count that no noun follows."""
    for token in range(first, last):
        start = batch.token_start[token]
        is_unit = (
            token > first and batch.kinds[start - 1] == DIGIT and batch.token_start[token + 1] == start + 1
        )
        counts_nothing = batch.token_word[token + 1] < 0 or grammar.word_class[token + 1] == g.VERB
        is_count = grammar.word_class[token] == g.NUMBER and counts_nothing
        if not (_is_time(grammar, token) or is_unit or is_count):
            return token
    return last


@inlined
def _points_back(batch: Batch, grammar: Grammar, head: int, last: int) -> bool:
    """A word such as 他 or 该 comes early, before anything that it could stand for."""
    for token in range(head, min(head + _EARLY_WORDS, last + 1)):
        if _cues(batch, grammar, token) & g.ANAPHOR:
            return True
        if grammar.word_class[token] <= g.NOUN:
            break
    return False


@inlined
def _mentions(batch: Batch, grammar: Grammar, first: int, last: int) -> int:
    found = 0
    for token in range(unsigned(first), unsigned(last + 1)):
        word_class = grammar.word_class[token]
        if word_class == g.PERSON or word_class == g.UNKNOWN or word_class == g.LATIN:
            return found | HAS_NAME
        cues = _cues(batch, grammar, token) & (g.ANAPHOR | g.LINK)
        if cues:
            end = batch.token_start[token + 1]
            char, is_single = batch.chars[end - 1], end == batch.token_start[token] + 1
            is_pronoun = (is_single and (char == _HE or char == _SHE)) or (cues == g.LINK and char == _THIS)
            found |= BARE_PRONOUN if is_pronoun else 0
    return found


@inlined
def _is_unfinished(batch: Batch, grammar: Grammar, first: int, last: int) -> bool:
    for token in range(max(first, last - _ADDRESSEE_WORDS), last + 1):
        if _cues(batch, grammar, token) & g.SPEECH:
            return True
    char = batch.chars[batch.token_start[last + 1] - 1]
    if char == _OF or char == _IS or char == _AFTER or char == _WHEN or _is_time(grammar, last):
        return True
    return _cues(batch, grammar, last) & (g.RUMOUR | g.POSTPOSITION | g.INTRODUCER) != 0


@inlined
def _may_lack_predicate(batch: Batch, grammar: Grammar, first: int, last: int, is_finite: bool) -> bool:
    """No verb follows its last 的, or its last preposition."""
    for token in range(last, first, -1):
        if batch.marks[batch.token_start[token]] & ENCLOSED:
            continue
        if grammar.cues[token] & g.PREPOSITION:
            return True
        if grammar.word_class[token] == g.VERB or (
            grammar.word_class[token] == g.VERBAL_NOUN and token < last
        ):
            break
        if not is_finite and batch.chars[batch.token_start[token + 1] - 1] == _OF:
            return True
    return False


@inlined
def _is_only_a_day(grammar: Grammar, first: int, last: int) -> bool:
    """Not 最近的行情, which is a subject."""
    while last > first and not grammar.cues[last] & g.DAY and grammar.word_class[last] > g.IDIOM:
        last -= 1
    return bool(grammar.cues[last] & g.DAY)


@inlined
def _roles(batch: Batch, grammar: Grammar, clauses: Clauses, clause: int) -> int:
    first, last = wide(clauses.first_word[clause]), wide(clauses.last_word[clause])
    start, end, cues = clauses.start[clause], clauses.end[clause], clauses.cues[clause]
    opening, closing = _cues(batch, grammar, first), _cues(batch, grammar, last)
    second, head = _cues(batch, grammar, min(first + 1, last)), _head(batch, grammar, first, last)
    predicates = verbs = adverbials = 0
    for token in range(unsigned(first), unsigned(last + 1)):
        predicates += (grammar.word_class[token] >= g.VERBAL_NOUN) & (grammar.word_class[token] <= g.IDIOM)
        verbs += grammar.word_class[token] == g.VERB
        adverbials += (grammar.word_class[token] == g.ADVERB) | (grammar.word_class[token] == g.TIME)
    colon = batch.chars[end - 1] == _COLON or batch.chars[end - 1] == _WIDE_COLON

    roles = UNFIT if clauses.marks[clause] & (ADDRESS | UNPAIRED) or cues & g.POINTER else 0
    roles |= _mentions(batch, grammar, first, last)
    roles |= GOVERNS if colon or cues & (g.SPEECH | g.RUMOUR | g.CONDITION) else 0
    roles |= TURNS if (opening | second) & g.CONTRAST else 0
    qualifies = opening & g.NEGATION or (opening & g.LINK and second & g.NEGATION)  # As 并不意味着 does.
    roles |= COMPLETES if opening & g.SEQUEL or qualifies or _opens_quote(batch, start) else 0
    roles |= QUOTE if _opens_quote(batch, start) and _is_all_enclosed(batch, first, last) else 0
    roles |= ADVERBIAL if opening & g.PREPOSITION else 0
    roles |= NOMINAL if _may_lack_predicate(batch, grammar, first, last, cues & g.FINITE != 0) else 0
    is_chinese = grammar.word_class[first] != g.LATIN or grammar.word_class[last] != g.LATIN
    # The dictionary takes many verbs for nouns, so an adverb counts as a sign of one.
    roles |= VERBLESS if is_chinese and not (predicates or adverbials or cues & g.FINITE) else 0
    dependent = opening & g.PREPOSITION or cues & (g.SUBORDINATOR | g.CONDITION)
    short = not predicates or end - start < _SHORTEST_STATEMENT
    if colon or dependent or short or _is_unfinished(batch, grammar, first, last):
        roles |= WAITS

    if opening & (g.LINK | g.CONTRAST):
        roles |= FOLLOWS
    elif opening & g.ANAPHOR or _points_back(batch, grammar, head, last):
        roles |= POINTS_BACK
    elif predicates and not opening & (g.PREPOSITION | g.SUBORDINATOR | g.CONDITION):
        word_class, sentence = grammar.word_class[head], clauses.sentence[clause]
        terse = batch.sentence_end[sentence] - batch.sentence_start[sentence] <= _LONGEST_SUBHEADING
        terse = terse and head < last and batch.chars[batch.token_start[head + 1]] != _OF  # Not 扩建的码头.
        if word_class <= g.VERBAL_NOUN or word_class == g.NUMBER or grammar.cues[head] & g.SPEAKER:
            roles |= HAS_SUBJECT
        elif word_class == g.ADVERB or (word_class == g.VERB and (verbs == 1 or terse)):  # Not 调查人员发现.
            roles |= LACKS_SUBJECT
    if roles & GOVERNS:
        return roles

    source = batch.chars[start] == _ACCORDING and closing & g.INTRODUCER
    source = source or batch.chars[batch.token_start[last + 1] - 1] == _LEARNT
    day = not predicates and not opening & g.PREPOSITION and _is_only_a_day(grammar, first, last)
    if source or day or (first == last and opening & g.DETACHABLE):
        return (roles | CAN_GO | WAITS) & ~(HAS_SUBJECT | LACKS_SUBJECT)
    if opening & g.SCENE or (opening & g.PREPOSITION and closing & g.POSTPOSITION and cues & g.VENUE):
        return roles | SETS_SCENE | WAITS
    return roles


@kernel
def _find(batch: Batch, grammar: Grammar, clauses: Clauses, roles: Ints) -> None:
    for clause in range(len(roles)):
        roles[clause] = _roles(batch, grammar, clauses, clause) if clauses.first_word[clause] >= 0 else UNFIT
