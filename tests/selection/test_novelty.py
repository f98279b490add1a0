"""What counts as new. All the articles are invented."""

import pytest

from newsnav.index.keywords import keywords
from newsnav.selection.novelty import is_repetition

HEARD = "Three people died when a passenger ferry sank near Port Alder on Monday."


@pytest.mark.parametrize(
    ("sentence", "repeats"),
    [
        ("A passenger ferry sank near Port Alder.", True),
        ("On Monday 3 people died as a ferry sank off Port Alder.", True),
        ("Nine people died when a passenger ferry sank near Port Alder on Monday.", False),
        ("The passenger ferry didn't sink near Port Alder.", False),
        ("Port Alder mourned.", False),
        ("The passenger ferry, which sank on Monday, had failed a safety inspection and lacked lifeboats.", False),
    ],
)
def test_repetition(article, sentence, repeats):
    assert is_repetition(article(sentence)[0], [keywords(article(HEARD)[0])]) == repeats
