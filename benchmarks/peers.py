"""Other packages' summarizers and keyword finders, called as their manuals show. Each ranks, best first."""

import logging
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import jieba.analyse
from snownlp import SnowNLP
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words
from textrank4zh import TextRank4Keyword, TextRank4Sentence

KEYWORDS = 5

jieba.setLogLevel(logging.ERROR)


@cache
def _built(kind: Callable[..., Any], *arguments: str) -> Any:
    """Once a process, as a constructor may read a stop list from disk."""
    return kind(*arguments)


@cache
def _sumy_summarizer(kind: type) -> Any:
    summarizer = kind()
    summarizer.stop_words = get_stop_words("chinese")
    return summarizer


def _sumy(kind: type, text: str) -> list[str]:
    ranked: list[str] = []

    def note_ranking(best_first: list[Any]) -> list[Any]:
        ranked.extend(str(rated.sentence) for rated in best_first)
        return []

    document = PlaintextParser.from_string(text, _built(Tokenizer, "chinese")).document
    _sumy_summarizer(kind)(document, note_ranking)
    return ranked


# These two drop the marks that they split at. One is put back, so that all pay for punctuation alike.
def _snownlp(text: str) -> list[str]:
    return [f"{clause}，" for clause in SnowNLP(text).summary(len(text))]


def _textrank4zh(text: str) -> list[str]:
    ranker = _built(TextRank4Sentence)
    ranker.analyze(text, lower=True, source="all_filters")
    return [f"{item.sentence}。" for item in ranker.get_key_sentences(len(text))]


def _textrank4zh_keywords(text: str) -> list[str]:
    ranker = _built(TextRank4Keyword)
    ranker.analyze(text, lower=True, window=2)
    return [item.word for item in ranker.get_keywords(KEYWORDS, word_min_len=2)]


SENTENCE_RANKERS: dict[str, Callable[[str], list[str]]] = {
    "sumy TextRank": partial(_sumy, TextRankSummarizer),
    "sumy LexRank": partial(_sumy, LexRankSummarizer),
    "TextRank4ZH": _textrank4zh,
    "snownlp": _snownlp,
}
KEYWORD_FINDERS: dict[str, Callable[[str], list[str]]] = {
    "jieba TF-IDF": partial(jieba.analyse.extract_tags, topK=KEYWORDS),
    "jieba TextRank": partial(jieba.analyse.textrank, topK=KEYWORDS),
    "TextRank4ZH": _textrank4zh_keywords,
    "snownlp": lambda text: SnowNLP(text).keywords(KEYWORDS),
}
