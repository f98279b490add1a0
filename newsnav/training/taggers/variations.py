"""The variations that training adds to the utterances, and the situations that it puts them in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from newsnav.conversation.acts import ACTS
from newsnav.english.requests import padding
from newsnav.english.requests.paraphrases import paraphrased, politely
from newsnav.training.taggers.utterances import OUTLET, SUBJECT, Utterance, common_words, read_fillers, reworded
from newsnav.understanding.regression import Surroundings

ACTIONS = ("TP", "TP", "TP", "ST", "ST", "QA", "QA", "PP", "GR", "KS", "CO")  # in about their usual shares
KNOWN_OUTLET = 0.7  # the chance that an outlet is called by the name that its feed has
OUTLET_AS_SUBJECT = 0.03  # the chance that a subject is also an outlet's name, as "Science" is
RETRACTED = 0.05  # the share of requests that also appear with "never mind" after them
COMPOUNDS = 60
_OPEN_ENDED = ("question", "room_talk", "command")  # any wording will do for these, so they are varied less
_OF_A_STORY = ("topic", "latest", "earlier", "repair", "catch_up", "more", "gist", "nutshell", "whole", "before")
_WISHES = ("skip", "rarer", "commoner", "mute", "unmute", "follow", "unfollow")


def varied(utterances: Sequence[Utterance], seed: int) -> list[Utterance]:
    """The utterances, then each padded, paraphrased, amid chatter, about other subjects, and now and then taken back.

    Each line has dice of its own, so that a change to the data leaves most variations, and their embeddings, alone.
    """
    subjects, names, words, outlets = map(read_fillers, ("subjects", "names", "words", "outlets"))
    subjects += _compounds(utterances, words, seed)
    fillers = {"identify": names, "define": words}
    before, after, descriptions = map(read_fillers, ("before", "after", "descriptions"))
    replies = [row.text for row in utterances if row.act in ("yes", "no", "thanks", "remark") and len(row.words) <= 3]
    rows = []
    for row in utterances:
        dice = Random(f"{seed} {row.marked}")
        variants = [row, _padded(row, dice), *[row] * 3 * bool(row.after)]
        if dice.random() < RETRACTED and _is_request(row.act):
            variants.append(Utterance(f"{row.marked.rstrip('?')} {dice.choice(padding.RETRACTIONS)}", "never_mind"))
        if row.focus and row.act not in _OPEN_ENDED:
            pools = [subjects, subjects, padding.SECTIONS if row.act in (*_WISHES, "budget") else subjects]
            others = [_refocused(row, fillers.get(row.act, pool), outlets, dice) for pool in pools]
            variants += [others[0], _padded(others[1], dice), _paraphrased(others[2], dice)]
        elif row.act == "question" and row.focus and len(row.words) > 5:  # "who is [winning]?" would change its act
            variants.append(_refocused(row, dice.choice((subjects, names)), outlets, dice))
        elif row.act not in _OPEN_ENDED and (other := _paraphrased(row, dice)) != row:
            variants += [other, _padded(_paraphrased(row, dice), dice)]
        if dice.random() < (0.25 if row.act in _OPEN_ENDED else 0.7) and row.act != "remark":
            variants.append(_amid_chatter(dice.choice(variants), before, after, dice))
        if row.act == "room_talk" and len(row.words) > 3:  # people begin by answering what the other has just said
            variants.append(replace(row, marked=f"{dice.choice(replies)}{dice.choice(',.')} {row.marked}"))
        rows += [situated(variant, dice) for variant in variants]
        if "subject" in row.slots and row.act in _OF_A_STORY:  # "the nurse who was sacked" makes no question of it
            rows.append(situated(_refocused(row, descriptions, outlets, dice), dice))
    return rows


def situated(row: Utterance, dice: Random) -> Utterance:
    """After some action, with some story open and some outlets subscribed to."""
    answers = row.act in ("yes", "no") and dice.random() < 0.3
    last_action = "CO" if answers else dice.choice(row.after or ACTIONS)
    # A question often uses the story's words. Anything else shares some of them by chance.
    on_story = row.act in ("question", "what_about", "identify", "define") and dice.random() < 0.6
    shared = 0.8 if on_story else dice.choice((0, 0.15, 0.3))
    content = max(1, len(row.words) // 2)
    familiarity = sum(dice.random() < shared for _ in range(content)) / content
    chances = {"outlet": KNOWN_OUTLET, "subject": OUTLET_AS_SUBJECT * (row.act != "question")}
    outlets = frozenset(text for slot, text in row.slots.items() if dice.random() < chances.get(slot, 0))
    return replace(row, situation=Surroundings(last_action, familiarity), outlets=outlets)


def _compounds(utterances: Sequence[Utterance], heads: Sequence[str], seed: int) -> list[str]:
    """Made-up subjects that begin with an everyday word, as "school meals" does, so that the CRF takes all of one."""
    in_requests = Counter(word.plain for row in utterances if row.act not in _OPEN_ENDED for word in row.words)
    everyday = sorted(word for word in common_words(utterances) if in_requests[word] <= 3 and word.isalpha())
    dice = Random(seed)
    return [f"{dice.choice(everyday)} {dice.choice(heads)}" for _ in range(COMPOUNDS)]


def _is_request(act: str) -> bool:
    return ACTS[act].intent in ("TP", "ST", "QA") and act not in ("yes", "no", "mistake")


def _paraphrased(row: Utterance, dice: Random) -> Utterance:
    marked = politely(row.marked, dice) if dice.random() < 0.5 else row.marked
    return replace(row, marked=reworded(marked, lambda text: paraphrased(text, dice)))


def _padded(row: Utterance, dice: Random) -> Utterance:
    """With a filler, a courtesy or a day, and no punctuation."""
    marked, chance = row.marked.replace("?", "").replace(",", ""), dice.random()
    if row.act in ("news", "topic", "latest", "top") and "day" not in row.slots and chance < 0.2:
        return replace(row, marked=f"{marked} <day {dice.choice(padding.DAYS)}>")
    if row.act in _OPEN_ENDED and chance < 0.6:
        return replace(row, marked=marked)
    if row.act not in ("greeting", "how_are_you", "remark", "vague", *_OPEN_ENDED) and chance > 0.7:
        return replace(row, marked=f"{marked} {dice.choice(padding.ENDINGS)}")
    # Before a word or two, a lead-in can change the meaning: "no more".
    leads_in = (_is_request(row.act) or row.act == "command") and len(row.words) > 2
    return replace(row, marked=f"{dice.choice(padding.FILLERS + padding.LEAD_INS * leads_in)} {marked}")


def _amid_chatter(row: Utterance, before: Sequence[str], after: Sequence[str], dice: Random) -> Utterance:
    """With a clause that asks for nothing before or after it, as in "right, the bus is here, goodbye"."""
    marked, comma = row.marked.rstrip("?."), dice.choice((",", ""))
    clauses = (dice.choice(before), marked) if dice.random() < 0.6 else (marked, dice.choice(after))
    return replace(row, marked=f"{comma} ".join(clauses))


def _refocused(row: Utterance, subjects: Sequence[str], outlets: Sequence[str], dice: Random) -> Utterance:
    """About something else: the subject must not give the act away."""
    # "Mute stories on [golf]" must not pass for a request for them.
    form = dice.choice(padding.TOPIC_FORMS) if row.act in _WISHES and row.marked.endswith("]") else "%s"
    marked = SUBJECT.sub(lambda _: form % f"[{dice.choice(subjects)}]", row.marked)
    return replace(row, marked=OUTLET.sub(lambda _: f"{{{dice.choice(outlets)}}}", marked))
