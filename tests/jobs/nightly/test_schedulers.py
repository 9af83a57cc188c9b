"""The examples in conf/, with their paths pointed at a temporary folder."""

import json
import os
import shlex
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path

from tests.days import put, read_table, rows_of
from textsum_jobs.nightly.settings import NightlySettings

ROOT = Path(__file__).parents[3]
SCHEDULERS = ROOT / "conf" / "schedulers"


def relocated(command, data):
    places = {"/opt/textsum/.venv/bin": Path(sys.executable).parent, "/opt/textsum": ROOT, " /data": data}
    for place, here in places.items():
        command = command.replace(place, " " + shlex.quote(str(here)))
    return command.replace(">/data", f">{shlex.quote(str(data))}")


def test_the_config_lists_every_nightly_setting():
    listed = tomllib.loads((ROOT / "conf" / "nightly.toml").read_text())
    assert listed.keys() == {"format_version", *NightlySettings.__struct_fields__}


def test_the_systemd_and_cron_commands(tmp_path, textsum):
    put(tmp_path / "crawl", f"dt={date.today()}", [1])
    service = (SCHEDULERS / "textsum-nightly.service").read_text()
    command = service.partition("\nExecStart=")[2].partition("\n")[0]
    assert textsum(*shlex.split(relocated(command, tmp_path))[1:]).status == 0
    assert read_table(tmp_path / "textsum" / "summaries").keys() == rows_of({str(date.today()): [1]}).keys()

    command = (SCHEDULERS / "textsum.cron").read_text().splitlines()[-1].split(maxsplit=6)[-1]
    sparse = {name: os.environ[name] for name in ("PATH", "JAVA_HOME", "PYTHONPATH") if name in os.environ}
    quiet = subprocess.run(relocated(command, tmp_path), shell=True, env=sparse, capture_output=True)
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, b"", b"")
    assert json.loads((tmp_path / "textsum" / "last-run.json").read_bytes())["counts"]["up_to_date"] == 1
