"""Score SUMMARIES against REFERENCES with ROUGE on Spark, and compare the methods.

SUMMARIES is an output of textsum, or any table with id, summary and perhaps method.
REFERENCES is a table with id and a column of reference summaries; keywords and text are used if there.
OUTPUT becomes a folder with metrics.json, report.html and scores/.

examples:
  textsum evaluate out articles.parquet scores
  textsum evaluate other-system.jsonl articles.csv scores --reference-column abstract --unit word
"""

import argparse

from textsum_jobs.evaluation.settings import EvaluateSettings
from textsum_jobs.settings import DaySettings, FileSettings, SparkSettings

SETTINGS = (EvaluateSettings, DaySettings, FileSettings, SparkSettings)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("summaries", metavar="SUMMARIES", help="file, folder or glob; a path or a URI")
    parser.add_argument("references", metavar="REFERENCES", help="likewise")
    parser.add_argument("output", metavar="OUTPUT", help="folder to create; a path or a URI")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier output of this command")


def run(
    arguments: argparse.Namespace,
    settings: EvaluateSettings,
    days: DaySettings,
    file_settings: FileSettings,
    spark_settings: SparkSettings,
) -> int:
    from textsum_jobs.evaluation.inputs import Inputs
    from textsum_jobs.evaluation.job import KIND, evaluate
    from textsum_jobs.evaluation.report import print_table
    from textsum_jobs.filesystem import FileSystem, shown
    from textsum_jobs.publishing import Staging
    from textsum_jobs.reading.files import find_input
    from textsum_jobs.session import spark_session
    from textsum_jobs.terminal import printable

    with spark_session(spark_settings, "evaluate", arguments.verbose) as spark:
        fs = FileSystem(spark)
        summaries, references = find_input(fs, arguments.summaries), find_input(fs, arguments.references)
        roots = summaries.roots + references.roots
        with Staging(fs, arguments.output, KIND, arguments.overwrite, roots) as staging:
            inputs = Inputs(spark, summaries, references, settings, days.partition_name, file_settings)
            evaluation, manifest = evaluate(inputs, staging.path)
            staging.publish(manifest)
    print_table(evaluation)
    print(printable(f"Report: {shown(staging.target)}/report.html"))
    return 0
