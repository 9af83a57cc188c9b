"""The evaluation job: score once, keep the scored batches, and make every output from them."""

import json
import time
from functools import partial
from operator import add

from msgspec import to_builtins
from pyspark import RDD, StorageLevel
from pyspark.sql import functions as sql

from textsum_core import rouge
from textsum_core.columns import folded
from textsum_core.errors import InputError
from textsum_core.settings import Settings
from textsum_core.text.cleaning import Cleaner
from textsum_jobs import manifest
from textsum_jobs.errors import RunError
from textsum_jobs.evaluation import report, stage
from textsum_jobs.evaluation.batches import COLUMNS
from textsum_jobs.evaluation.examples import Examples, nearest
from textsum_jobs.evaluation.inputs import Inputs
from textsum_jobs.evaluation.metrics import Evaluation, signature_of
from textsum_jobs.evaluation.tally import Tally
from textsum_jobs.filesystem import FileSystem, literal_reader, shown
from textsum_jobs.progress import progress

KIND = "evaluation"
USUAL_BASELINE = "lead"


def evaluate(inputs: Inputs, folder: str) -> tuple[Evaluation, manifest.Manifest]:
    """Write scores/, metrics.json and report.html into a folder that does not exist."""
    spark, settings = inputs.spark, inputs.settings
    started = time.perf_counter()
    methods = inputs.methods()
    baseline = _baseline(methods, settings.baseline)
    baselines = {method: [baseline] for method in methods if method != baseline}
    rouge.score("桥", "桥")  # Compiles once what local workers will load.

    with progress(spark, f"Scoring {inputs.summaries.rows:,} summaries"):
        scored = inputs.rows().rdd.mapPartitions(
            partial(stage.score, settings=settings, by_day=inputs.by_day)
        )
        scored.persist(StorageLevel.DISK_ONLY)
        try:
            tally = scored.mapPartitions(partial(stage.tally, baselines=baselines)).treeReduce(add)
            _refuse_faults(tally, inputs)
            signature = signature_of(settings, keywords=f"exact-at-{settings.keywords_at}")
            compared = baseline in tally.methods and len(tally.methods) > 1
            evaluation = Evaluation.of(tally, baseline if compared else None, signature)
            _write_scores(scored, inputs, evaluation, f"{folder}/scores")
            medians = {name: own.median() for name, own in tally.methods.items()}
            examples = scored.mapPartitions(partial(stage.find_examples, medians=medians)).treeReduce(nearest)
        finally:
            scored.unpersist()

    paths = {side: ", ".join(map(shown, found.roots[:3])) for side, found in inputs.files.items()}
    page = report.page(evaluation, tally, examples, _articles(inputs, examples), paths)
    fs = FileSystem(spark)
    fs.write(f"{folder}/report.html", page.encode())
    document = json.dumps(evaluation.document(), ensure_ascii=False, indent=2, allow_nan=False)
    fs.write(f"{folder}/metrics.json", document.encode() + b"\n")
    return evaluation, {
        "settings": to_builtins(settings) | to_builtins(inputs.file_settings),
        "versions": manifest.versions(spark.version),
        **{side: manifest.describe_input(found.files) for side, found in inputs.files.items()},
        "timings": {"total_seconds": round(time.perf_counter() - started, 3)},
    }


def _baseline(methods: list[str], chosen: str | None) -> str:
    if chosen is None:
        return USUAL_BASELINE if USUAL_BASELINE in methods else methods[0]
    if chosen not in methods:
        raise InputError(f"--baseline {chosen}: the methods in SUMMARIES are {', '.join(methods)}")
    return chosen


def _refuse_faults(tally: Tally, inputs: Inputs) -> None:
    counts = tally.ledger.counts

    def such_as(kind: str) -> str:
        return "; ".join(tally.ledger.ids.get(kind, ["none"]))

    if rows := counts["unreadable_summaries"]:
        raise InputError(
            f"SUMMARIES has rows that cannot be read ({rows:,}): {such_as('unreadable_summaries')}"
        )
    for side, key in (("summaries", "an id and method"), ("references", "an id")):
        if rows := counts[f"conflicting_{side}"]:
            raise InputError(
                f"{side.upper()} has rows that share {key} but differ in content ({rows:,}): "
                f"{such_as(f'conflicting_{side}')}. Keep one of each, or choose unique ids with --id-column"
            )
    if not counts["references"]:
        if counts["unreadable_references"]:
            raise InputError(f"REFERENCES cannot be read: {such_as('unreadable_references')}")
        if counts["blank_references"]:
            raise InputError("every reference in REFERENCES is blank; is --reference-column right?")
    if not tally.methods:
        raise InputError(
            f"no id{' and day' * inputs.by_day} in SUMMARIES matches one in REFERENCES. "
            f"SUMMARIES has {such_as('unmatched_summaries')}. "
            f"REFERENCES has {such_as('unmatched_references')}. Is --id-column right?"
        )
    if not any(own.scores.sums[0].any() for own in tally.methods.values()):
        raise InputError("the matched rows of REFERENCES hold only keywords, and SUMMARIES has none")
    seen = sum(own.statuses.total() for own in tally.methods.values())
    seen += counts["unmatched_summaries"] + counts["repeated_summaries"]
    if seen != inputs.summaries.rows:
        raise RunError(
            f"SUMMARIES has {inputs.summaries.rows:,} rows but {seen:,} were seen; did a file change?"
        )


def _write_scores(scored: "RDD[stage.Scored]", inputs: Inputs, evaluation: Evaluation, folder: str) -> None:
    names = {f"{metric.replace('-', '_')}_{part}": metric for metric, part in COLUMNS}
    schema = "id string, day string, method string, status string, chars int"
    schema += "".join(f", {name} double" for name in names)
    rows = inputs.spark.createDataFrame(scored.mapPartitions(stage.score_rows), schema, verifySchema=False)
    is_taken = folded(inputs.partition_name) in rows.columns
    scores = rows.select(
        inputs.original_id(sql.col("id")).alias("id"),
        *[sql.col("day").alias("day" if is_taken else inputs.partition_name)] * inputs.has_days,
        "method",
        "status",
        "chars",
        *(sql.nanvl(name, sql.lit(None)).alias(name) for name in names if names[name] in evaluation.metrics),
    )
    scores.write.parquet(folder)
    written = literal_reader(inputs.spark).schema(scores.schema).parquet(folder).count()
    if written != (expected := sum(method.articles for method in evaluation.methods.values())):
        raise RunError(f"{expected:,} summaries were scored but {written:,} rows were written")


def _articles(inputs: Inputs, examples: Examples) -> dict[tuple[str, str], str]:
    """The examples' articles without their markup, but with all that a summarizer might have chosen."""
    texts = inputs.articles({example.key for example in examples.values()})
    cleaner = Cleaner(Settings(boilerplate="keep"))
    return {key: cleaner.clean(text).text for key, text in texts.items() if text}
