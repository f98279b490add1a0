"""`newsnav train`: rebuild the trained models, into the home or into a folder such as the project's `models/`."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from newsnav.cli.opening import opened
from newsnav.errors import BadInput

train = typer.Typer(help="Rebuild trained models. With no command: the taggers, the policy and the strategy.")

Out = Annotated[Path | None, typer.Option(file_okay=False, help="Write here, and leave the home as it is.")]
Corpus = Annotated[Path, typer.Argument(exists=True, file_okay=False)]


@contextmanager
def _folder(model: str, out: Path | None) -> Iterator[Path]:
    """Where to write a model. In the home, it takes the old one's place only once it is whole."""
    from newsnav.service.models import folder_of
    from newsnav.settings import Settings

    if out:
        out.mkdir(parents=True, exist_ok=True)
        yield out
        return
    home = Settings.from_environment().home
    target = home / "models" / model
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "new"
        if folder_of(model, home) == target:
            shutil.copytree(target, draft)
        draft.mkdir(exist_ok=True)
        yield draft
        if any(draft.iterdir()):
            if target.exists():
                target.rename(Path(scratch) / "old")
            draft.rename(target)
            typer.echo(f"Wrote {target}. A running server takes it up on restart.")


@train.callback(invoke_without_command=True)
def everything(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        taggers()
        policy()
        try:
            strategy()
        except BadInput as error:
            typer.echo(f"The strategy is unchanged. {error}")


@train.command()
def taggers(out: Out = None) -> None:
    """The intent, control and focus taggers, from the shipped utterances."""
    from newsnav.understanding.training import train

    with _folder("taggers", out) as folder:
        train(folder)


@train.command()
def policy(
    rewards: Annotated[str | None, typer.Option(help='JSON, such as {"QA+focus": {"QA": 40}}.')] = None,
    error_rate: Annotated[float | None, typer.Option(help="Of the simulated recogniser.")] = None,
    method: Literal["value-iteration", "q-learning"] | None = None,
    out: Out = None,
) -> None:
    """The policy, from the stored dialogues with the shipped ones as the prior; with --out, from those alone."""
    from newsnav.decision.training import train
    from newsnav.service.retraining import retrain_policy

    try:
        table = None if rewards is None else json.loads(rewards)
    except ValueError as error:
        raise BadInput(f"--rewards is not JSON: {error}") from error
    if out:
        with _folder("policy", out) as folder:
            train(rewards=table, error_rate=error_rate, method=method or "value-iteration").save(folder)
        return
    with opened() as (_, database):
        typer.echo(json.dumps(retrain_policy(database, rewards=table, error_rate=error_rate, method=method)))


@train.command()
def strategy(
    steps: Annotated[int, typer.Option(min=1)] = 300,
    afresh: Annotated[bool, typer.Option("--afresh", help="Start from random weights.")] = False,
    out: Out = None,
) -> None:
    """Evolve the choice of sentences on your own index."""
    if find_spec("autograd") is None:
        raise BadInput("Evolving it needs the `train` extra: pip install autograd")
    from newsnav.index.library import Library
    from newsnav.selection.training import train

    with opened() as (settings, database), _folder("strategy", out) as folder:
        typer.echo(train(Library(database, settings.home).news, folder, steps=steps, afresh=afresh))


@train.command()
def importance(
    corpus: Corpus, skip: Annotated[int, typer.Option(min=0, help="Articles to leave out.")] = 0, out: Out = None
) -> None:
    """Refit what makes a sentence important, on a folder of articles and readers' questions."""
    from newsnav.selection.training import refit_importance

    with _folder("strategy", out) as folder:
        typer.echo(f"Fitted on {refit_importance(corpus, folder, skip=skip)} questions.")


@train.command()
def ranker(corpus: Corpus, out: Out = None) -> None:
    """The answer ranker, on a folder of question sets."""
    from newsnav.answering.training import train

    with _folder("ranker", out) as folder:
        train(corpus, folder, typer.echo)


@train.command()
def stories(
    corpora: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    out: Annotated[Path, typer.Option(file_okay=False, help="Grouping reads the project's models/ folder.")],
) -> None:
    """The likeness of reports, on JSON Lines whose articles each name their `event`."""
    from newsnav.index.stories_training import train

    with _folder("stories", out) as folder:
        train(corpora, folder)
