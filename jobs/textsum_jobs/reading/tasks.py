"""Dividing the input among tasks. An article costs far more to summarize than to read, so Spark's own
sizes (128 MB a task, 4 MB charged for each file) would leave cores idle."""

import math

from pyspark.sql import SparkSession

_FILE_COST = 32 << 10
_SMALLEST_WORTH_DIVIDING = 8 << 20
_LARGEST = 64 << 20
_TASKS_PER_CORE = 4


def task_count(total_bytes: int, cores: int) -> int:
    """A multiple of the cores: a few tasks each to even out their ends, and more for a large input."""
    few = min(_TASKS_PER_CORE, total_bytes // (cores * _SMALLEST_WORTH_DIVIDING))
    return cores * max(1, few, math.ceil(total_bytes / (cores * _LARGEST)))


def task_size(total_bytes: int, files: int, cores: int) -> int:
    cost = total_bytes + (files - 1) * _FILE_COST
    return cost // task_count(cost, cores) + 1


def set_task_size(spark: SparkSession, size: int) -> None:
    """Holds for the scans that Spark plans from now on. No file of `size` bytes or less is divided."""
    spark.conf.set("spark.sql.files.maxPartitionBytes", str(size))
    spark.conf.set("spark.sql.files.openCostInBytes", str(_FILE_COST))
    spark.conf.set("spark.sql.files.minPartitionNum", "1")
