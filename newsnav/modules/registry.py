"""The seven modules, by the paper's names for them."""

from collections.abc import Callable

from newsnav.modules import (
    confirmation,
    greeting,
    keep_silence,
    proactive_presentation,
    question_answering,
    story_telling,
    topic_presentation,
)
from newsnav.modules.context import Context, Move

MODULES: dict[str, Callable[[Context], Move]] = {
    "TP": topic_presentation.respond,
    "ST": story_telling.respond,
    "QA": question_answering.respond,
    "PP": proactive_presentation.respond,
    "GR": greeting.respond,
    "KS": keep_silence.respond,
    "CO": confirmation.respond,
}
