"""`newsnav policy`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from newsnav.cli.database import opened

policy = typer.Typer(help="The policy that chooses the module.", no_args_is_help=True)


@policy.command()
def show() -> None:
    """Describe the policy in use."""
    from newsnav.service.models import policy_in_use

    with opened() as (_, database):
        typer.echo(json.dumps(policy_in_use(database).describe(), indent=2))


@policy.command()
def export(
    file: Annotated[Path, typer.Argument(dir_okay=False)],
    paper: Annotated[bool, typer.Option("--paper", help="The paper's twelve states, not the model in use.")] = False,
) -> None:
    """Write the decision model in Cassandra's .pomdp format."""
    from newsnav.service.models import policy_in_use
    from newsnav.training.policy.export import export, export_paper
    from newsnav.training.policy.retraining import taggers_in_use

    with opened() as (settings, database):
        taggers = taggers_in_use(settings.home)
        file.write_text(export_paper(taggers) if paper else export(policy_in_use(database), taggers), encoding="utf-8")


@policy.command()
def rollback() -> None:
    """Go back to the policy that was in use before this one."""
    from newsnav.service.models import policy_in_use, roll_back_policy

    with opened() as (_, database):
        roll_back_policy(database)
        typer.echo(policy_in_use(database).version)
