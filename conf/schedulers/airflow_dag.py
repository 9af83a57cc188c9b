"""The nightly job as an Airflow 3 DAG, on a cluster. Build the package with `scripts/package`.

The task names no date, and the DAG does not catch up: one run finds every day that is new or has changed.
"""

import shlex
from datetime import UTC, datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

PACKAGE = "/opt/textsum/build/cluster"
COMMAND = [
    "spark-submit",
    *("--master", "yarn"),
    *("--properties-file", "/opt/textsum/conf/spark.properties"),
    *("--archives", f"{PACKAGE}/textsum.tar.gz#textsum"),
    *("--conf", "spark.pyspark.python=./textsum/python"),
    *("--conf", f"spark.pyspark.driver.python={PACKAGE}/textsum/python"),
    f"{PACKAGE}/textsum/jobs/nightly.py",
    "hdfs:///data/crawl",
    "hdfs:///data/textsum/summaries",
    *("--config", "/opt/textsum/conf/nightly.toml"),
]

with DAG(
    "textsum_nightly",
    schedule="30 2 * * *",
    start_date=datetime(2024, 1, 1, tzinfo=UTC),
    catchup=False,
    max_active_runs=1,
):
    # A retry is cheap: it skips the days that the first try published.
    BashOperator(
        task_id="summarize",
        bash_command=shlex.join(COMMAND),
        do_xcom_push=False,
        retries=1,
        retry_delay=timedelta(minutes=15),
        execution_timeout=timedelta(hours=13),
    )
