"""Scores a trial model on held-out articles, then fits one to all of them."""

from collections.abc import Mapping, Sequence

from textsum_core.errors import InputError
from textsum_core.learned.model_file import Target
from textsum_core.resources import Resource, Resources
from textsum_core.settings import Settings
from textsum_core.training.trainer import KEYWORDS_SCORED, Pair, Trainer, fold_of
from textsum_jobs.terminal import log, printable
from textsum_jobs.training.settings import TrainSettings

FOLDS = 5
FEWEST_ARTICLES = 20


def train(
    target: Target,
    sources: Mapping[str, Sequence[Pair]],
    training: TrainSettings,
    settings: Settings,
    resources: Resources,
) -> tuple[Resource, str]:
    """The model, and a table of the scores."""
    trainer = Trainer(target, settings, resources)
    usable = {path: trainer.usable(pairs) for path, pairs in sources.items()}
    answers = "references" if target == "summary" else "keywords"
    for path, items in usable.items():
        if len(items) < FEWEST_ARTICLES:
            raise InputError(
                f"{path} has {len(items)} usable articles with {answers};"
                f" training needs at least {FEWEST_ARTICLES} in each of PAIRS"
            )
    held_out = {path: [item for item in items if fold_of(item, FOLDS) == 0] for path, items in usable.items()}
    others = [[item for item in items if fold_of(item, FOLDS)] for items in usable.values()]

    log(f"Fitting a trial {target} model to {sum(map(len, others)):,} articles")
    trial = trainer.fit(others, training.seed, training.from_scratch)
    baseline = {"method": ("lead",)} if target == "summary" else {"keyword_method": "tfidf"}
    runs: list[tuple[Resource | None, Mapping[str, object]]] = [(trial, {}), (None, {}), (None, baseline)]
    lines = [
        f"ROUGE-2 F1 at {settings.max_chars} characters"
        if target == "summary"
        else f"F1 at {KEYWORDS_SCORED}",
        _line(
            "articles",
            "left out",
            "held out",
            "new",
            "bundled",
            "lead" if target == "summary" else "tfidf",
            "",
        ),
    ]
    for path, items in held_out.items():
        scores = (
            f"{trainer.score(items, model, **changes):.3f}" if items else "-" for model, changes in runs
        )
        counts = len(sources[path]), len(sources[path]) - len(usable[path]), len(items)
        lines.append(_line(*(f"{count:,}" for count in counts), *scores, printable(path)))

    log(f"Fitting the model to all {sum(map(len, usable.values())):,} articles")
    return trainer.fit(list(usable.values()), training.seed, training.from_scratch), "\n".join(lines)


def _line(*cells: str) -> str:
    return ("".join(f"{cell:>10}" for cell in cells[:-1]) + f"  {cells[-1]}").rstrip()
