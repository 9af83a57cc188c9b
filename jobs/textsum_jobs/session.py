"""The Spark session: spark-submit's if there is one, or else a quiet one inside this process."""

import locale
import os
import shutil
import sys
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from textsum_core.errors import InputError
from textsum_jobs.settings import SparkSettings
from textsum_jobs.terminal import log

EVERY_CORE = "local[*]"

# Results depend on these, so they hold whatever the cluster's defaults are.
REQUIRED = {
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    "spark.sql.caseSensitive": "true",  # Names are matched before Spark sees them.
    "spark.sql.ansi.enabled": "false",  # The same on 3.5 and 4.
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.legacy.parquet.nanosAsLong": "true",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
    "spark.sql.parquet.datetimeRebaseModeInRead": "CORRECTED",
    "spark.sql.parquet.datetimeRebaseModeInWrite": "CORRECTED",
    "spark.sql.parquet.int96RebaseModeInRead": "CORRECTED",
}
DEFAULTS = {
    "spark.ui.showConsoleProgress": "false",
    "spark.python.sql.dataFrameDebugging.enabled": "false",
    "spark.hadoop.parquet.page.verify-checksum.enabled": "true",
    # Spark's 4,096 rows at a time do not fit a small heap when articles are long.
    "spark.sql.parquet.columnarReaderBatchSize": "128",
}

# Python does most of the work, so the JVM's optimizing compiler would cost more than it saves.
_LOCAL_JVM = "-XX:+UseSerialGC -Xms384m -Xmn256m -XX:MetaspaceSize=256m -XX:TieredStopAtLevel=1"


@contextmanager
def spark_session(settings: SparkSettings, name: str, verbose: bool = False) -> Iterator[SparkSession]:
    """A session that is already running is used, and left running."""
    if not verbose:
        warnings.filterwarnings("ignore", module="pyspark")
    running = SparkSession.getActiveSession()
    spark = running or _start(settings, name, verbose)
    try:
        for key, value in REQUIRED.items():
            spark.conf.set(key, value)
        yield spark
    finally:
        if running is None:
            with suppress(Exception):  # A JVM that has died must not hide the error that says why.
                spark.stop()


def _start(settings: SparkSettings, name: str, verbose: bool) -> SparkSession:
    chosen = dict(_flattened(settings.spark))
    master = settings.master or chosen.get("spark.master")
    if "PYSPARK_GATEWAY_PORT" in os.environ:
        SparkContext._ensure_initialized()
        conf = SparkConf()
        for key, value in (DEFAULTS | chosen).items():
            conf.setIfMissing(key, value)
        if master and _submit_chose_master(conf):
            log(f"The master is spark-submit's, {conf.get('spark.master')}, not {master}.")
        elif master:
            conf.setMaster(master)
    else:
        master = master or EVERY_CORE
        properties = (
            DEFAULTS | {"spark.app.name": f"textsum {name}"} | (_local() if _is_local(master) else {})
        )
        conf = SparkConf().setAll(list((properties | chosen).items())).setMaster(master)
        _launch_jvm(conf, verbose)
    if _is_local(conf.get("spark.master") or ""):
        os.environ["PYSPARK_PYTHON"] = sys.executable  # Otherwise workers run the python3 on PATH.
    if not conf.contains("spark.log.level"):
        _set_driver_log_level("INFO" if verbose else "OFF")
    return SparkSession.builder.config(conf=conf).getOrCreate()


def _set_driver_log_level(level: str) -> None:
    """Before the context starts and logs. The property spark.log.level would silence executors' logs too."""
    jvm: Any = SparkContext._jvm
    utilities = getattr(getattr(jvm.org.apache.spark.util, "Utils$"), "MODULE$")
    utilities.log()  # Spark's first use of a logger resets the level.
    utilities.setLogLevel(jvm.org.apache.logging.log4j.Level.toLevel(level))


def _is_local(master: str) -> bool:
    return master == "local" or master.startswith("local[")


def _submit_chose_master(conf: SparkConf) -> bool:
    """spark-submit fills in local[*] when it is given no master; only its command line tells them apart."""
    jvm: Any = SparkContext._jvm
    command = jvm.java.lang.System.getProperty("sun.java.command") or ""
    return conf.get("spark.master") != EVERY_CORE or EVERY_CORE in command


def _local() -> dict[str, str]:
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    memory_mb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    return {
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": str(4 * (os.cpu_count() or 1)),
        # Only a ceiling, for a huge row group, which Spark holds whole. The serial collector keeps the
        # heap near what is in use.
        "spark.driver.memory": f"{max(1024, min(memory_mb // 2, 16384))}m",
        "spark.driver.defaultJavaOptions": _LOCAL_JVM,
    }


def _launch_jvm(conf: SparkConf, verbose: bool) -> None:
    if SparkContext._gateway is not None:
        return
    home = os.environ.get("JAVA_HOME")
    if not shutil.which(str(Path(home, "bin", "java")) if home else "java"):
        cause = f"JAVA_HOME is {home}, which has no bin/java" if home else "there is no java on PATH"
        raise InputError(f"Spark needs Java 17 or later, and {cause}. Install Java, or set JAVA_HOME")
    os.environ.setdefault("PYSPARK_DRIVER_PYTHON", sys.executable)  # Spark's scripts find their home with it.
    if locale.getencoding().lower() != "utf-8":  # As under cron: Java would not see Chinese file names.
        os.environ["LC_ALL"] = "C.UTF-8"
    with tempfile.TemporaryFile() as noise:
        try:
            streams = {"stdout": 2} if verbose else {"stdout": noise, "stderr": noise}
            gateway = launch_gateway(conf, streams)  # type: ignore[no-untyped-call]
        except RuntimeError:
            noise.seek(0)
            said = [line for line in noise.read().decode(errors="replace").splitlines() if line[:1].strip()]
            raise InputError(
                f"Spark did not start (it needs Java 17 or later): {' '.join(said[-3:])}"
            ) from None
    SparkContext._ensure_initialized(gateway=gateway)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """TOML reads an unquoted `driver.memory` as nested tables. The leading `spark.` may be left out."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            yield "spark." + (prefix + key).removeprefix("spark."), text


def core_count(spark: SparkSession) -> int:
    """The cores that the job has, or has asked for: executors may still be starting."""
    conf = spark.sparkContext.getConf()

    def number(key: str, default: int = 0) -> int:
        return int(conf.get(f"spark.{key}") or default)

    present = spark.sparkContext.defaultParallelism
    if _is_local(conf.get("spark.master") or ""):
        return present
    executors = max(number("executor.instances"), min(number("dynamicAllocation.maxExecutors"), 1000))
    return max(present, number("cores.max"), executors * number("executor.cores", 1))
