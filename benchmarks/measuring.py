"""What the benchmarks share."""

import json
import re
from pathlib import Path


def rows(file):
    """Of a JSON Lines file."""
    return [json.loads(line) for line in Path(file).read_text(encoding="utf-8").split("\n") if line]


def megabytes(pid, *, peak=False):
    """A process's resident memory, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[1]) / 1024
