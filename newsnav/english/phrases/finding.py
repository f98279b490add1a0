"""What is said when a listener names a topic or a story."""

from newsnav.english.phrases.grammar import read_back

MORE_ON_THAT = "Here's more on that story."
BACK_TO_THIS = "Back to this story."  # its headline follows
WANT_MORE = "Would you like more of that story?"
ON_THE_LIGHTER_SIDE, FROM_ABROAD = "on the lighter side", "from abroad"


def from_outside(outside: str) -> str:
    return f"from {read_back(outside)}"


def nothing_newer(subject: str | None) -> str:
    return f"I have nothing newer on {read_back(subject) if subject else 'this story'} than what you've heard."


def nothing_but(wanted: str, field: str) -> str:
    return f"I have nothing {wanted}. Would you like other {field} news?"


def only_mentioned(subject: str) -> str:
    return f"I have no story on {read_back(subject)}, only a mention in this one."


def only_opinion(wanted: str) -> str:
    return f"All I have {wanted} is opinion, which you asked me to leave out. Would you like it anyway?"
