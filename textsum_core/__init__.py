"""Summaries and keywords for Chinese text. Nothing here imports pyspark."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textsum_core import rouge
    from textsum_core.errors import InputError
    from textsum_core.results import Result, Span
    from textsum_core.summarizer import Summarizer, split_sentences
    from textsum_core.table import summarize_table

__all__ = ["InputError", "Result", "Span", "Summarizer", "rouge", "split_sentences", "summarize_table"]

_HOMES = {
    "InputError": "errors",
    "Result": "results",
    "Span": "results",
    "Summarizer": "summarizer",
    "split_sentences": "summarizer",
    "summarize_table": "table",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `textsum --help` does not wait for Numba."""
    if name == "rouge":
        return import_module(f"{__name__}.rouge")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
