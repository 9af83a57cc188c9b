"""Articles in, results out: clean, split, segment once, score by each method, select."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import pairwise, repeat

from textsum_core.analysis import SEAMS, Analysis, Excerpts
from textsum_core.errors import InputError
from textsum_core.methods import method_named
from textsum_core.resources import Resources
from textsum_core.results import Result, Span
from textsum_core.settings import Settings
from textsum_core.text.batch import analyse
from textsum_core.text.cleaning import Cleaned, Cleaner
from textsum_core.text.segmenters import segmenter_for
from textsum_core.text.word_table import stop_word_table

Text = str | bytes | bytearray | None

# Small enough for a batch's arrays to stay in the processor's cache.
BATCH_CHARS = 60_000
LONGEST_TITLE = 500

_WARM_UP = "河西大桥今天正式通车，全长两公里。大桥通车后，公交新增两条线路。"
_new_span = partial(tuple.__new__, Span)


class Pipeline:
    """Cheap to build again: a process keeps its segmenter, tables and models, keyed by their content."""

    def __init__(self, settings: Settings, resources: Resources) -> None:
        self.settings, self._resources = settings, resources
        self._cleaner = Cleaner(settings)
        self._cut = segmenter_for(settings.segmenter, resources.user_dict)
        self._stop_words = stop_word_table(resources.stop_words)
        self._methods = [method_named(name) for name in settings.method]
        self._keywords = import_module(f"textsum_core.keywords.{settings.keyword_method}").keywords
        for method in self._methods:
            if method.prepare:
                method.prepare(resources)
        if resources.models:
            _check_models(settings, resources)

    def warm_up(self) -> None:
        """Compile or load every kernel that these settings use."""
        self._summarize([self._cleaner.clean(_WARM_UP)])

    def run(
        self, texts: Sequence[Text], titles: Sequence[Text] | None = None, encoding: str = "utf-8"
    ) -> list[list[Result]]:
        """For each method in the settings' order, a result for each text. A bad text gets a status."""
        if titles is not None and len(titles) != len(texts):
            raise InputError(f"{len(texts)} texts but {len(titles)} titles")
        given = zip(texts, repeat(None) if titles is None else titles, strict=False)
        return self.summarize_cleaned(self.prepare(text, title, encoding) for text, title in given)

    def summarize_cleaned(self, prepared: Iterable[Cleaned | Result]) -> list[list[Result]]:
        results: list[list[Result]] = [[] for _ in self._methods]
        for articles in _batches(prepared):
            usable = [article for article in articles if not isinstance(article, Result)]
            for found, summarized in zip(results, self._isolated(usable), strict=True):
                following = iter(summarized)
                found += [article if isinstance(article, Result) else next(following) for article in articles]
        return results

    def prepare(self, text: Text, title: Text = None, encoding: str = "utf-8") -> Cleaned | Result:
        """The cleaned article, or the result that says why there is none."""
        try:
            text, title = _decoded(text, encoding), _decoded(title, encoding)
            if len(text) > self.settings.max_article_chars:
                limit = self.settings.max_article_chars
                return Result.failed("too_long", f"{len(text):,} characters; max_article_chars is {limit:,}")
            article = self._cleaner.clean(text, title[:LONGEST_TITLE])
        except UnicodeDecodeError as error:
            return Result.failed("bad_encoding", f"not {encoding}: {error.reason} at byte {error.start}")
        except Exception as error:
            return _error(error)
        if not article.text:
            return Result.failed("empty", "only markup or boilerplate" if text.strip() else "no text")
        return article

    def analyse(self, articles: Sequence[Cleaned]) -> Analysis:
        return Analysis(analyse(articles, self._cut, self._stop_words), self.settings, self._resources)

    def _isolated(self, articles: list[Cleaned]) -> list[list[Result]]:
        """If a batch fails, find the article that is to blame, so that the others go on."""
        try:
            return self._summarize(articles) if articles else [[] for _ in self._methods]
        except Exception as error:
            if len(articles) == 1:
                return [[_error(error)] for _ in self._methods]
            middle = len(articles) // 2
            halves = zip(self._isolated(articles[:middle]), self._isolated(articles[middle:]), strict=True)
            return [first + second for first, second in halves]

    def _summarize(self, articles: list[Cleaned]) -> list[list[Result]]:
        analysis = self.analyse(articles)
        batch, texts = analysis.batch, [article.text for article in articles]
        joined = "".join(texts + [article.title for article in articles])
        keywords: list[str] = []
        scores: list[float] = []
        first_keyword = [0] * (batch.size + 1)
        if self.settings.keywords:
            found = self._keywords(analysis)
            first_keyword = found.first.tolist()
            keywords, scores = _passages(found, joined), found.score[: first_keyword[-1]].tolist()

        results = []
        for name, method in zip(self.settings.method, self._methods, strict=True):
            chosen = method.summarize(analysis)
            first = chosen.first.tolist()
            pieces, count = _passages(chosen, joined), first[-1]
            base = batch.first_char[: batch.size].repeat(chosen.first[1:] - chosen.first[:-1])
            columns = chosen.start[:count] - base, chosen.end[:count] - base, chosen.score[:count]
            spans = list(map(_new_span, zip(*[column.tolist() for column in columns], strict=True)))
            rows = [
                Result("ok", None, "".join(pieces[a:b]), spans[a:b], keywords[c:d], scores[c:d], text)
                if a < b
                else Result.failed("empty", "no words", text)
                for (a, b), (c, d), text in zip(pairwise(first), pairwise(first_keyword), texts, strict=True)
            ]
            if limit := method.max_sentences:
                for article, (low, high) in enumerate(pairwise(batch.first_sentence.tolist())):
                    if high - low > limit:
                        detail = f"{high - low:,} sentences; the method {name} takes at most {limit:,}"
                        rows[article] = Result.failed("too_long", detail, texts[article])
            results.append(rows)
        return results


def _check_models(settings: Settings, resources: Resources) -> None:
    """A model that nothing would use is a mistake in the call, not something to pass over."""
    from textsum_core.learned.model_file import decode, network_for

    used = {"summary": "learned" in settings.method, "keywords": settings.keyword_method == "learned"}
    for file in resources.models:
        target = decode(file)[0]
        network_for(target, resources)
        if not used[target]:
            flag = "--method" if target == "summary" else "--keyword-method"
            raise InputError(f"{file.name} is a {target} model, which only `{flag} learned` uses")


def _batches(prepared: Iterable[Cleaned | Result]) -> Iterator[list[Cleaned | Result]]:
    articles, size = [], 0
    for article in prepared:
        articles.append(article)
        size += len(article.text)
        if size >= BATCH_CHARS:
            yield articles
            articles, size = [], 0
    yield articles


def _decoded(text: Text, encoding: str) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, bytes | bytearray):
        return text.decode(encoding)
    if text is None or text != text:  # pandas has NaN for a missing text.
        return ""
    raise TypeError(f"expected text, not {type(text).__name__}")


def _error(error: Exception) -> Result:
    return Result.failed("error", f"{type(error).__name__}: {error}"[:300])


def _passages(excerpts: Excerpts, text: str) -> list[str]:
    count = excerpts.first[-1]
    places = excerpts.start[:count].tolist(), excerpts.end[:count].tolist(), excerpts.seam[:count].tolist()
    return [text[start:end] + SEAMS[seam] for start, end, seam in zip(*places, strict=True)]
