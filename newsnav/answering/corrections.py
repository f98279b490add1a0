"""Where the judge's confidence is overruled: on the kinds of question that its training has few of."""

import re

from newsnav.answering.query import Query
from newsnav.answering.report import Features
from newsnav.index.records import Sentence
from newsnav.language.frames import SPEECH
from newsnav.language.lexicon import stems

IRRELEVANT, DOUBTFUL, PLAINLY_RELEVANT = -8.0, -5.0, 4.0  # the cross-encoder's scores
ON_THE_SUBJECT = 0.5  # the confidence in a sentence that speaks of an open question's subject


def corrected(confidence: float, query: Query, sentence: Sentence, evidence: Features) -> float:
    if _speaks_of(sentence, query):
        confidence = max(confidence, ON_THE_SUBJECT)
    elif _is_off_the_subject(query, evidence):
        return 0.0
    relevance, held, missing = (float(evidence[name][0]) for name in ("relevance", "held", "missing"))
    echoes = evidence["same"][0] or evidence["span_repeats"][0] > 0.5  # it answers the last question again
    if query.yes_or_no and missing and not held and (relevance < IRRELEVANT or echoes):
        return 0.0  # the reader finds a span for "Was anyone hurt?" in any sentence
    if not query.terms and evidence["same"][0] and evidence["offers_kind"][0] and not query.earlier:
        return max(confidence, ON_THE_SUBJECT)  # "How much?", of a sentence that has just named a sum
    if evidence["elsewhere"][0] and len(query.terms) > 1 and not missing and relevance > PLAINLY_RELEVANT:
        return max(confidence, 0.6) if evidence["margin"][0] > 0 else confidence
    return confidence


def _speaks_of(sentence: Sentence, query: Query) -> bool:
    """An open question is answered by a sentence on its subject, though the reader finds no short span in it."""
    subject, parsed = {term.stem for term in query.asked_about}, sentence.parsed
    if not subject or parsed.boilerplate or not sentence.position:
        return False
    if not re.search(r"\b(say|said)\?$", query.text):
        return subject <= set(stems(parsed.spoken))
    speakers = (a.text for f in parsed.frames if f.predicate in SPEECH for a in f.arguments if a.role == "agent")
    return any(subject <= set(stems(speaker)) for speaker in speakers)


def _is_off_the_subject(query: Query, evidence: Features) -> bool:
    """The article lacks a name or most of the question, and no sentence makes up for that in meaning.

    In mid-conversation people reword more freely, and a question that leans on the last needs no words in common.
    """
    relevance, talking = evidence["best_relevance"][0], evidence["talking"][0]
    if evidence["names_missing"][0]:
        return bool(relevance < DOUBTFUL)
    foreign = evidence["missing"][0] > evidence["held"][0] and not (talking and query.leans)
    return bool(foreign and relevance < (IRRELEVANT if talking else DOUBTFUL))
