from itertools import count

import pytest

from newsnav.selection.narrator import Narrator
from newsnav.training.selection.corpus import Text, sentences_of


@pytest.fixture(scope="session")
def report():
    """Analyses an invented article."""
    numbers = count(1)
    return lambda title, text="": sentences_of(Text("invented", text, title), next(numbers))


@pytest.fixture(scope="session")
def narrator():
    return Narrator.load()
