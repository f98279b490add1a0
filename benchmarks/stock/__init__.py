"""The stock libraries that newsnav is compared with.

They need an older `tokenizers` than newsnav does, so `make bench-tools` gives them an environment of their own and they
run in a child process. Nothing in this package may import newsnav.
"""

import pickle
import subprocess
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / ".venv-stock/bin/python"


@contextmanager
def stock(name, *arguments):
    """The function that `load(*arguments)` gives in this package's module `name`. A call adds under a millisecond."""
    if not PYTHON.exists():
        raise SystemExit("The stock libraries are not installed. Run `make bench-tools`.")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([PYTHON, "-m", __name__, name], cwd=ROOT, **pipes) as child:

        def call(*arguments, **named):
            pickle.dump((arguments, named), child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)

        call(*arguments)
        yield call
