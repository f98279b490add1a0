"""What counts as new. All the articles are invented."""

import json
from pathlib import Path

import pytest

from newsnav.index.keywords import keywords
from newsnav.selection.novelty import developments, is_repetition

FOLLOW_UPS = json.loads(Path(__file__).with_name("follow_ups.json").read_text())["stories"]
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
def test_repetition(report, sentence, repeats):
    assert is_repetition(report(sentence)[0], [keywords(report(HEARD)[0])]) == repeats


def since(older, arrived):
    return developments(arrived, [keywords(sentence) for sentence in older], older)


@pytest.mark.parametrize("story", FOLLOW_UPS, ids=lambda story: story["first"][0])
def test_a_development_is_told_once_and_a_rewording_never(report, story):
    first, reworded, developed = (report(*story[kind]) for kind in ("first", "reworded", "developed"))
    assert since(first, reworded) == []
    assert since(first, reworded + developed + report(*story["developed"])) == [developed[1]]


def test_a_report_with_no_text_can_be_a_development(report):
    arrest = report("Police arrest ferry captain")
    assert since(report("Ferry sinks", HEARD), arrest) == arrest
