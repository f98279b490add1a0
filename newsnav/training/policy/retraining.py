"""Retrain the policy on the stored dialogues."""

from pathlib import Path
from typing import Any

from newsnav import clock
from newsnav.paths import MODELS
from newsnav.service.models import folder_of, policy_in_use
from newsnav.storage import dialogues, policies
from newsnav.storage.database import Database
from newsnav.training.policy.confusions import ROOM_TALK
from newsnav.training.policy.fitting import retrain
from newsnav.training.policy.stored import read_replies

MOST_DIALOGUES = 2000


def taggers_in_use(home: Path) -> Path:
    """The folder of their confusions. Taggers that were retrained by version 0.1 have none that fit today's acts."""
    folder = folder_of("taggers", home)
    return folder if (folder / ROOM_TALK).exists() else MODELS


def retrain_policy(database: Database, home: Path, **options: Any) -> dict[str, Any]:
    """The new policy is adopted, in one transaction, unless it is clearly worse."""
    with database.read() as connection:
        stored = list(filter(None, map(read_replies, dialogues.recent_dialogues(connection, MOST_DIALOGUES))))
    current = policy_in_use(database)
    outcome = retrain(current, stored, taggers=taggers_in_use(home), **options)
    if outcome.adopted:
        with database.write() as connection:
            policies.adopt(connection, outcome.policy.version, outcome.policy.to_bytes(), clock.now())
    version = outcome.policy.version if outcome.adopted else current.version
    return {**outcome.report, "adopted": outcome.adopted, "version": version}
