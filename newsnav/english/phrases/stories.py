"""The joins within one story, and what is said about an article or in reply to a question."""

from collections.abc import Sequence
from datetime import date

from newsnav.english.outlets import spoken_name
from newsnav.english.phrases.credits import outlets
from newsnav.english.phrases.grammar import capital, on_day, read_back

END_OF_STORY = {
    "full": "That's all on that story.",
    "summary": "That's all I have on that story. Its feed gives only a summary.",
    "headline": "I only have the headline of that story.",
}
END_OF_ARTICLE = {**END_OF_STORY, "full": "That's the end of the article."}
THAT_IS_ALL_I_HAVE = "That's all I have on it."
MOVING_ON = "Moving on."
AS_YOU_HEARD = "As you heard:"
NO_STORY = "There's no story open yet."
BACK_TO_THE_ARTICLE = "Back to the article."
NOTHING_EARLIER = "I have nothing earlier on this story."
HERE_IS_BACKGROUND, NOW_BACKGROUND = "Here's the background.", "Now some background."
NO_SIGNIFICANCE = "I can't find anything in the reports on why it matters."
ONLY_BACKGROUND = "The reports don't spell that out, but here's the background."
NO_OUTLOOK = "I can't find anything in the reports on what happens next."

NO_ANSWER = "The reports don't say."
NO_ANSWER_BUT_A_STORY = "I can't answer that, but I have a story on it."
UNSURE = "I'm not sure, but this may be it."
AS_I_JUST_READ = "As I just read:"
NO_LINK = "That article came without a link."
INVENTED = "No. This story is invented, as a sample."
RETRACTED = "Its publisher has retracted it."


def back_to(name: str | None) -> str:
    return f"Back to the story about {name}." if name else "Back to that story."


def we_had_finished(name: str | None) -> str:
    return f"We had finished the story about {name}." if name else "We had finished that story."


def whole_article(outlet: str | None, extent: str) -> str:
    what = "the whole article" if extent == "full" else "all that I have"
    return f"Here's {what}, from {spoken_name(outlet)}." if outlet else f"Here's {what}."


def only_one_outlet(outlet: str | None) -> str:
    return f"Only {spoken_name(outlet)} has this story." if outlet else "I have only one report of this story."


def nothing_added(others: Sequence[str]) -> str:
    return f"{capital(outlets(others))} {'has' if len(others) == 1 else 'have'} nothing that you haven't heard."


def not_in_outlet(asked: str, carriers: Sequence[str]) -> str:
    return f"I have no report of this story from {asked}." + (f" I have it from {outlets(carriers)}." * bool(carriers))


def short_answer(span: str) -> str:
    return f"{capital(span.strip().rstrip('.,;:'))}."


def taken_as(name: str) -> str:
    return f"I took that as {name}."


def not_introduced(name: str) -> str:
    return f"The reports don't say who or what {read_back(name)} is."


def not_defined(word: str) -> str:
    return f"The reports don't explain “{read_back(word)}”, and I have no dictionary."


def published_on(day: date, today: date, *, dated: bool) -> str:
    when = on_day(day, today)
    return f"It was published {when}." if dated else f"It has no date. I first saw it {when}."


def written_by(author: str | None, outlet: str | None) -> str:
    if author:
        return f"It's by {author}" + (f", for {spoken_name(outlet)}." if outlet else ".")
    return "I don't have the author's name." + (f" It's from {spoken_name(outlet)}." if outlet else "")


def is_opinion(opinion: bool, author: str | None, *, doubtful: bool = False) -> str:
    if opinion:
        return f"It reads as an opinion piece{f', by {author}' if author else ''}."
    if doubtful:
        return "It isn't labelled as opinion, but it reads more like comment or a feature than a report."
    return "It reads as a news report, not as opinion."


def is_real(outlet: str | None, others: Sequence[str], *, opinion: bool) -> str:
    kind = "an opinion piece" if opinion else "a report"
    origin = f"It's {kind} from {spoken_name(outlet) if outlet else 'your feeds'}, quoted word for word."
    if others:
        return f"{origin} {capital(outlets(others))} also {'has' if len(others) == 1 else 'have'} the story."
    return f"{origin} No other outlet of yours has the story."


def link(site: str) -> str:
    return f"I can't send messages, but the link is listed with this reply. The article is on {site}."
