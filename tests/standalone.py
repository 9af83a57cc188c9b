"""A real standalone Spark master with two workers on loopback, whose Python has no libraries at all."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
import venv
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from signal import SIGKILL

import pyspark

ROOT = Path(__file__).parents[1]
SPARK_HOME = Path(pyspark.__file__).parent
# Short-lived JVMs on few cores start sooner this way.
JAVA_OPTIONS = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"


def package(folder):
    """Run scripts/package, and return the words of the command that it prints."""
    printed = subprocess.check_output([sys.executable, ROOT / "scripts" / "package", folder], text=True)
    return shlex.split(printed.replace("\\\n", ""))


def bare_environment(folder):
    """Variables under which `python3` is a fresh Python, and which name nothing of this project."""
    venv.create(folder, symlinks=True)
    java = (
        Path(os.environ["JAVA_HOME"], "bin")
        if "JAVA_HOME" in os.environ
        else Path(shutil.which("java")).parent
    )
    return {
        "PATH": f"{folder}/bin:{java}:/usr/bin:/bin",
        "HOME": str(folder),
        "LC_ALL": "C.UTF-8",
        "SPARK_HOME": str(SPARK_HOME),
        "SPARK_LOCAL_IP": "127.0.0.1",
    }


def wait_for(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return found


@contextmanager
def process_group(command, log, **options):
    """Start a process in a group of its own, and at the end kill that group."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, SIGKILL)
        process.wait()


class Standalone(ExitStack):
    def __init__(self, folder, command):
        """`command` is the one that scripts/package printed."""
        super().__init__()
        self.folder, self._command = folder, command
        self.environment = bare_environment(folder / "bare") | {"SPARK_LOCAL_DIRS": str(folder / "scratch")}
        with closing(socket.create_server(("127.0.0.1", 0))) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"spark://127.0.0.1:{self._port}"

    def __enter__(self):
        def log():
            return (self.folder / "master.log").read_text()

        try:
            self._daemon("master", "master.Master", "--port", self._port)
            wait_for(lambda: "ALIVE" in log(), "the master")
            self.workers = [
                self._daemon(name, "worker.Worker", "-c", 1, "-m", "1g", "-d", self.folder / name, self.url)
                for name in ("worker-1", "worker-2")
            ]
            wait_for(lambda: log().count("Registering worker") >= 2, "the workers")
        except BaseException:
            self.close()
            raise
        return self

    def _daemon(self, name, main, *options):
        command = [SPARK_HOME / "bin" / "spark-class", f"org.apache.spark.deploy.{main}"]
        command += ["--host", "127.0.0.1", "--webui-port", 0, *options]
        java = {"SPARK_DAEMON_JAVA_OPTS": f"-Dspark.master.rest.enabled=false {JAVA_OPTIONS}"}
        log = self.folder / f"{name}.log"
        return self.enter_context(process_group(command, log, env=self.environment | java, cwd=self.folder))

    def command(self, job, *arguments, properties=None):
        """The printed command, for this master and job."""
        _, *options, script, _, _ = (self.url if word == "MASTER" else word for word in self._command)
        properties = {
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.cores.max": 2,
            "spark.scheduler.minRegisteredResourcesRatio": 1,
            "spark.executor.extraJavaOptions": JAVA_OPTIONS,
        } | (properties or {})
        options += [word for key, value in properties.items() for word in ("--conf", f"{key}={value}")]
        submit = [SPARK_HOME / "bin" / "spark-submit", "--driver-java-options", JAVA_OPTIONS]
        return [*submit, *options, Path(script).with_name(f"{job}.py"), *arguments]

    def submit(self, job, *arguments, cwd, properties=None):
        log = self.folder / f"{job}.log"
        command = self.command(job, *arguments, properties=properties)
        with process_group(command, log, env=self.environment, cwd=cwd) as driver:
            assert driver.wait(600) == 0, log.read_text()[-5000:]
