"""Keeps the neural models' outputs on disk, so that a second run on the same questions costs little."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from newsnav.answering.cascade import Cascade
from newsnav.language.reader import Extract


def remembering(cascade: Cascade, file: Path, reader: str) -> Cascade:
    """`reader` names the cascade's reader, so that another tuning of it can share the file."""
    outputs = sqlite3.connect(file, isolation_level=None, timeout=60)
    outputs.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; CREATE TABLE IF NOT EXISTS outputs(key PRIMARY KEY, value)"
    )

    def kept(name: str, model: Callable[[str, Sequence[str]], Any], question: str, texts: Sequence[str]) -> Any:
        key = json.dumps([name, question, *texts])
        if row := outputs.execute("SELECT value FROM outputs WHERE key = ?", [key]).fetchone():
            return json.loads(row[0])
        value = model(question, texts)
        outputs.execute("REPLACE INTO outputs VALUES (?, ?)", [key, json.dumps(value)])
        return value

    return replace(
        cascade,
        rerank=lambda question, texts: [kept("reranker", cascade.rerank, question, [text])[0] for text in texts],
        read=lambda question, texts: [Extract(*row) for row in kept(reader, cascade.read, question, texts)],
    )
