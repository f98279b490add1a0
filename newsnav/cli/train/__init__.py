"""`newsnav train`: rebuild the trained models, into the home or into a folder such as the project's `models/`."""

import typer

from newsnav.cli.train import answers, articles, policy, programme, selection, speech, taggers
from newsnav.errors import BadInput

train = typer.Typer(help="Rebuild trained models. With no command: the taggers, the policy and the strategy.")

for group in (taggers, policy, selection, answers, articles, programme, speech):
    for command in group.COMMANDS:
        train.command()(command)


@train.callback(invoke_without_command=True)
def everything(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        taggers.taggers()
        policy.policy()
        try:
            selection.strategy()
        except BadInput as error:
            typer.echo(f"The strategy is unchanged. {error}")
