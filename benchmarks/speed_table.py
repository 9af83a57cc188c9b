"""Measure every speed target on a corpus, then the peers' speed and scores, and print them as Markdown.

    .venv/bin/pip install -e '.[bench]'
    .venv/bin/python benchmarks/speed_table.py news.parquet --blog blog.parquet --scored dev.parquet
    .venv/bin/python benchmarks/speed_table.py news.parquet --only core --only spark --scale 0.1

A corpus is Parquet with the column text, and perhaps title; one to score on also has references or keywords,
as lists. It needs Linux, and a machine that is otherwise idle.
"""

import argparse
import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

import core_speed
import evaluate_job
import long_article
import nightly_idle
import rouge_speed
import spark_job
import start_up
from tables import Row, print_table

from textsum_core.settings import DEFAULT_MAX_CHARS

TARGET_GROUPS = ("core", "long", *spark_job.GROUPS, "evaluate", "rouge", "start", "nightly")
GROUPS = (*TARGET_GROUPS, "peers", "scores")
OTHER_TEXT = ("blog", "HTML", "traditional")


def scored_corpus(argument: str) -> tuple[Path, int]:
    path, _, budget = argument.rpartition(":")
    return (Path(path), int(budget)) if budget.isdigit() else (Path(argument), DEFAULT_MAX_CHARS)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS")
    for kind in OTHER_TEXT:
        add(f"--{kind.lower()}", dest=kind, type=Path, metavar="FILE", help=f"a corpus of {kind} text")
    add(
        "--scored",
        type=scored_corpus,
        action="append",
        default=[],
        metavar="FILE[:CHARS]",
        help=f"a corpus to score on, and its summaries' budget (default: {DEFAULT_MAX_CHARS}); repeatable",
    )
    add("--only", action="append", choices=GROUPS, metavar="GROUP", help=f"repeatable: {', '.join(GROUPS)}")
    add("--scale", type=float, default=1, help="multiply the sizes of inputs and samples (default: 1)")
    add("--rounds", type=int, default=5, help="short measurements are the best of so many (default: 5)")
    arguments = parser.parse_args()
    if arguments.scale < 0.001 or arguments.rounds < 1:
        parser.error("--scale must be at least 0.001, and --rounds at least 1")
    others = filter(None, map(vars(arguments).get, OTHER_TEXT))
    for path in (arguments.corpus, *others, *(path for path, _ in arguments.scored)):
        if not path.exists():
            parser.error(f"{path} does not exist")
    return arguments


def target_rows(arguments: argparse.Namespace, groups: list[str], work: Path) -> Iterator[Row]:
    corpus, scale, rounds = arguments.corpus, arguments.scale, arguments.rounds
    others = {kind: getattr(arguments, kind) for kind in OTHER_TEXT}
    jobs = spark_job.Bench(corpus, work / "spark", round(100_000 * scale))
    # Generators: only those that are chosen run.
    rows = {
        "core": core_speed.measure(corpus, others, round(2_000_000 * scale), rounds),
        "long": long_article.measure(corpus, rounds),
        **{name: measure(jobs) for name, measure in spark_job.GROUPS.items()},
        "evaluate": evaluate_job.measure(corpus, work / "evaluate", round(1_000_000 * scale)),
        "rouge": rouge_speed.measure([path for path, _ in arguments.scored], round(400_000 * scale), rounds),
        "start": start_up.measure(corpus, work, rounds),
        "nightly": nightly_idle.measure(work / "nightly", max(1, round(365 * scale)), min(rounds, 3)),
    }
    for group in groups:
        yield from rows[group]


def main() -> None:
    arguments = parse_arguments()
    chosen, scale = arguments.only or GROUPS, arguments.scale
    if groups := [group for group in TARGET_GROUPS if group in chosen]:
        cores = len(os.sched_getaffinity(0))
        with tempfile.TemporaryDirectory() as work:
            print_table(
                f"{arguments.corpus.stem}, on {cores} {platform.machine()} cores with Python "
                f"{platform.python_version()}:",
                ("What", "Measured", "Target", "Met"),
                map(Row.cells, target_rows(arguments, groups, Path(work))),
            )
    if {"peers", "scores"}.isdisjoint(chosen):
        return
    import peer_tables  # Late: the peers' models would weigh on the rows above.

    if "peers" in chosen:
        peer_tables.print_speeds(arguments.corpus, round(100_000 * scale), min(arguments.rounds, 2))
    if "scores" in chosen:
        for corpus, budget in arguments.scored:
            peer_tables.print_scores(corpus, budget, round(400_000 * scale))


if __name__ == "__main__":
    main()
