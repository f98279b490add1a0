"""A finished turn, as its caller sees it."""

from typing import cast

from newsnav.answering.suggestions import suggest
from newsnav.conversation.api import Action, Source, StoryName, TurnReply, Understood
from newsnav.decision.states import INTENTS
from newsnav.dialogue.bookkeeping import text_of
from newsnav.dialogue.turn import Turn
from newsnav.index.records import Sentence, sentence_key
from newsnav.modules import phrases
from newsnav.modules.context import Context
from newsnav.modules.story_knowledge import unheard


def reply_to(turn: Turn, session_id: str, number: int) -> TurnReply:
    move, context = turn.move, turn.context
    state, said, story = context.state, context.understanding, context.story
    text, belief = text_of(move), [round(mass, 4) for mass in state.belief or ()]
    return TurnReply(
        session_id=session_id,
        turn=number,
        action=cast(Action, turn.action),
        text=text,
        found=move.found,
        answer=move.answer,
        ended=state.ended,
        paused=state.paused,
        offer=phrases.offer_question(state.offer, text) if state.offer and text and not state.paused else None,
        story=StoryName(id=story.id, title=story.lead.title) if story else None,
        sources=[_source(sentence) for sentence in move.sources],
        suggestions=_suggestions(context),
        understanding=Understood(
            intents={intent: round(probability, 4) for intent, probability in said.intents.items()},
            focus=said.focus,
            focus_probability=round(said.focus_probability, 4),
            control=said.control,
        ),
        belief={intent: belief[2 * row : 2 * row + 2] for row, intent in enumerate(INTENTS)},
        values={action: round(value, 2) for action, value in turn.values.items()},
        reason=turn.reason,
        speed=context.memory.preferences.speed,
        audio_url=f"/audio/{session_id}.{number}" if text else None,
    )


def _suggestions(context: Context) -> list[str]:
    if context.state.ended:
        return []
    asked = {sentence_key(asked.question) for asked in context.state.asked}
    return [question for question, _ in suggest(unheard(context)) if sentence_key(question) not in asked]


def _source(sentence: Sentence) -> Source:
    article = sentence.article
    published = article.published if article.dated else None
    return Source(
        url=article.url, title=article.title, outlet=article.outlet, published=published, quote=sentence.parsed.text
    )
