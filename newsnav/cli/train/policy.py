"""`newsnav train` commands for the policy."""

import json
from collections.abc import Callable
from typing import Annotated, Literal

import typer

from newsnav.cli.database import opened
from newsnav.cli.train.output import Out, model_folder
from newsnav.errors import BadInput
from newsnav.paths import MODELS


def policy(
    rewards: Annotated[str | None, typer.Option(help='JSON, such as {"QA+focus": {"QA": 40}}.')] = None,
    error_rate: Annotated[float | None, typer.Option(help="Of the simulated recogniser.")] = None,
    method: Literal["value-iteration", "q-learning"] | None = None,
    out: Out = None,
) -> None:
    """The policy, from the stored dialogues with the shipped ones as the prior; with --out, from those alone."""
    from newsnav.training.policy.confusions import ROOM_TALK
    from newsnav.training.policy.fitting import train
    from newsnav.training.policy.retraining import retrain_policy

    try:
        table = None if rewards is None else json.loads(rewards)
    except ValueError as error:
        raise BadInput(f"--rewards is not JSON: {error}") from error
    if out:
        with model_folder("policy", out) as folder:
            taggers = folder if (folder / ROOM_TALK).exists() else MODELS
            train(rewards=table, error_rate=error_rate, method=method or "value-iteration", taggers=taggers).save(
                folder
            )
        return
    with opened() as (settings, database):
        typer.echo(
            json.dumps(retrain_policy(database, settings.home, rewards=table, error_rate=error_rate, method=method))
        )


COMMANDS: list[Callable[..., None]] = [policy]
