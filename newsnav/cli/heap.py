"""Keeps a busy server's memory from creeping up."""

import ctypes
import sys

M_ARENA_MAX = -8  # from glibc's malloc.h


def share_between_threads() -> None:
    """glibc gives threads heaps of their own, each keeping what it once held: some 250 MB in all under load."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 2)
