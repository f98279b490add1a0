"""Retrain the policy on the stored dialogues."""

from itertools import pairwise
from typing import Any

from newsnav import clock
from newsnav.conversation.api import TurnReply
from newsnav.errors import BadInput
from newsnav.service.models import policy_in_use
from newsnav.storage import dialogues, policies
from newsnav.storage.database import Database
from newsnav.training.policy.fitting import LoggedTurn, retrain

MOST_DIALOGUES = 2000


def retrain_policy(database: Database, **options: Any) -> dict[str, Any]:
    """The new policy is adopted, in one transaction, unless it is clearly worse."""
    with database.read() as connection:
        logged = [_logged(replies) for replies in dialogues.recent_dialogues(connection, MOST_DIALOGUES)]
    current = policy_in_use(database)
    outcome = retrain(current, logged, **options)
    if outcome.adopted:
        with database.write() as connection:
            policies.adopt(connection, outcome.policy.version, outcome.policy.to_bytes(), clock.now())
    version = outcome.policy.version if outcome.adopted else current.version
    return {**outcome.report, "adopted": outcome.adopted, "version": version}


def roll_back(database: Database) -> None:
    with database.write() as connection:
        if not policies.roll_back(connection):
            raise BadInput("The shipped policy is in use, so there is none to go back to.")


def _logged(stored: list[str]) -> list[LoggedTurn]:
    """A tap or a control phrase counts as the state that it settled. An aside, which settled none, is left out."""
    logged = []
    for before, reply in pairwise([None, *map(TurnReply.model_validate_json, stored)]):
        assert reply is not None
        if reply.values:
            logged.append(LoggedTurn(reply.understanding.intents, reply.understanding.focus_probability, reply.action))
        elif before is None or reply.belief != before.belief:
            intents = {intent: sum(masses) for intent, masses in reply.belief.items()}
            logged.append(LoggedTurn(intents, sum(masses[1] for masses in reply.belief.values()), reply.action))
    return logged
