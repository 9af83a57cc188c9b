"""The run's time limit."""

import os
import threading
import time
from contextlib import suppress
from types import TracebackType
from typing import Self

from pyspark import SparkContext

from textsum_jobs.terminal import log

GRACE_SECONDS = 60.0


class Deadline:
    """At the limit Spark's jobs are cancelled, so that the run can report. If it hangs, it is ended."""

    def __init__(self, minutes: float) -> None:
        self.message = f"the run passed its time limit of {minutes:g} minutes (--time-limit-minutes)"
        self._end = time.monotonic() + minutes * 60
        self._finished = threading.Event()

    @property
    def has_passed(self) -> bool:
        return time.monotonic() >= self._end

    def __enter__(self) -> Self:
        threading.Thread(target=self._enforce, daemon=True).start()
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._finished.set()

    def _enforce(self) -> None:
        if self._finished.wait(self._end - time.monotonic()):
            return
        threading.Thread(target=self._cancel, daemon=True).start()  # A hung JVM would never answer.
        if not self._finished.wait(GRACE_SECONDS):
            log(f"textsum: {self.message}, and did not stop when asked")
            os._exit(1)

    def _cancel(self) -> None:
        while not self._finished.is_set():
            with suppress(Exception):
                if context := SparkContext._active_spark_context:
                    context.cancelAllJobs()
            self._finished.wait(0.5)
