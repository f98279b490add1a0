"""Generated requests against the server's own description of itself."""

import subprocess
import sys

import pytest

from tests.running import Server


@pytest.mark.both_databases
def test_schemathesis_finds_no_server_error(home, database_url, tmp_path):
    # With an only-host that can't exist, no generated feed address is looked up or requested.
    with Server(home, database_url=database_url, only_hosts="nowhere.invalid") as server:
        options = "--checks not_a_server_error --seed 1 --max-examples 15 --phases examples,coverage,fuzzing"
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-4000:] + done.stderr
        assert server.log.read_text().count('"route": "/turn"') > 15
