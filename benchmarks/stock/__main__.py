"""The child process. Its first call loads a stock function, and the later ones go to that function."""

import pickle
import sys
from importlib import import_module

calls, results = sys.stdin.buffer, sys.stdout.buffer
sys.stdout = sys.stderr  # what a library prints must not mix with the results


def received():
    while calls.peek(1):
        yield pickle.load(calls)


def send(result):
    pickle.dump(result, results)
    results.flush()


arguments, _ = next(received())
function = import_module(f"{__package__}.{sys.argv[1]}").load(*arguments)
send(None)
for arguments, named in received():
    send(function(*arguments, **named))
