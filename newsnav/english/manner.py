"""The habits by which an English report and an English column differ, each seen in a sentence less its quotations."""

import re

from newsnav.english.events import JUST_HAPPENED
from newsnav.english.reporting import FIRST_OR_SECOND_PERSON

HABITS = {
    "attributes": re.compile(r"\b(?:said|says|told|according to|added|announced|declined|reported)\b"),
    "gives a day": JUST_HAPPENED,
    "addresses the reader": FIRST_OR_SECOND_PERSON,
    "asks": re.compile(r"\?"),
    "judges": re.compile(
        r"\b(?:should|must|ought|perhaps|maybe|surely|of course|indeed|simply|merely|actually|really|certainly|hardly|"
        r"obviously|clearly|anyway|ever|never|even|just|nothing|no one)\b|n[’']t\b",
        re.IGNORECASE,
    ),
}
