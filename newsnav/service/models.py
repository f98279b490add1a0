"""The trained models in use: those that `newsnav train` put in the home, or else the shipped ones."""

from pathlib import Path

from newsnav.decision.policy import Policy
from newsnav.errors import BadInput
from newsnav.paths import MODELS
from newsnav.storage import policies
from newsnav.storage.database import Database


def folder_of(model: str, home: Path) -> Path:
    retrained = home / "models" / model
    return retrained if retrained.is_dir() else MODELS


def policy_in_use(database: Database) -> Policy:
    with database.read() as connection:
        stored = policies.in_use(connection)
    return Policy.from_bytes(stored) if stored else Policy.load()


def roll_back_policy(database: Database) -> None:
    with database.write() as connection:
        if not policies.roll_back(connection):
            raise BadInput("The shipped policy is in use, so there is none to go back to.")
