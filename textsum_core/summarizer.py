"""The interface for Python programs."""

from collections.abc import Iterable
from typing import Any

from textsum_core.compiled import code_points, offsets_of
from textsum_core.errors import InputError
from textsum_core.pipeline import Pipeline, Text
from textsum_core.resources import Resources
from textsum_core.results import Result
from textsum_core.settings import Settings, resolve
from textsum_core.text import sentences
from textsum_core.text.cleaning import Cleaner


class Summarizer:
    """Summaries and keywords by one method. Keyword arguments are the command's flags, with underscores.

    It can be pickled, with the content of the files that it names, and so sent to other processes.
    """

    def __init__(self, method: str | None = None, **settings: Any) -> None:
        self.settings = resolve(Settings, {"method": method, **settings})
        if len(self.settings.method) > 1:
            raise InputError("a Summarizer runs one method; summarize_table runs several in one pass")
        self.__setstate__((self.settings, Resources.load(self.settings)))

    def summarize(self, text: Text, title: Text = None) -> Result:
        return self._pipeline.run([text], [title])[0][0]

    def summarize_many(self, texts: Iterable[Text], titles: Iterable[Text] | None = None) -> list[Result]:
        if isinstance(texts, str | bytes) or isinstance(titles, str | bytes):
            raise InputError("summarize_many takes lists; for one article, call summarize")
        return self._pipeline.run(list(texts), None if titles is None else list(titles))[0]

    def __getstate__(self) -> tuple[Settings, Resources]:
        return self.settings, self._resources

    def __setstate__(self, state: tuple[Settings, Resources]) -> None:
        self.settings, self._resources = state
        self._pipeline = Pipeline(*state)


def split_sentences(text: str | None, title: str | None = None, **settings: Any) -> list[str]:
    """The sentences of the cleaned text, as the methods see them."""
    cleaned = Cleaner(resolve(Settings, settings) if settings else Settings()).clean(text or "", title)
    found = sentences.split(code_points(cleaned.plain), offsets_of([cleaned.plain]))
    return [
        cleaned.text[start:end] for start, end in zip(found.start.tolist(), found.end.tolist(), strict=True)
    ]
