"""Labels that a desk puts on a headline or a sentence, such as "WATCH:" and "[VIDEO]", and bylines."""

import re

from newsnav.english.vocabulary import vocabulary

# "Fact check", "Poll" and "Satire" are absent, because the words after them would be taken for plain fact.
_LABEL_WORDS = vocabulary(
    "watch listen read look see video videos audio photo photos picture pictures gallery podcast live stream now "
    "breaking news just in developing exclusive update updated updates urgent alert icymi must report reports special "
    "complete full list story transcript text graphic map maps chart opinion op ed editorial column comment commentary "
    "analysis explainer explained the latest flashback new key points"
)
_SEPARATOR = r"(?: ?[:|] ?| [-–—] )"
_BEFORE = re.compile(rf"(?:[\[(](?P<bracketed>[\w /&-]{{2,30}})[\])]:? ?|(?P<label>[\w /-]{{2,30}}?){_SEPARATOR})")
_SHOUTED = re.compile(r"(?P<label>[A-Z]{3,} [A-Z]{3,}) (?=[A-Z][a-z ])")  # a subhead that ran into its text
_AFTER = re.compile(r"(?: ?[\[(](?P<bracketed>[\w /&-]{2,30})[\])]| [|–—-] (?P<label>[\w /-]{2,30}))$")
_IN_THE_PHOTO = re.compile(r" \((?:pictured[\w ,]{0,40}|(?:far |second |top )?(?:left|right|centre|center))\)")
_NAME = r"[A-ZÀ-Þ][\w.'’-]*(?: (?:(?:de|van|von|al|da|der) )*[A-ZÀ-Þ][\w.'’-]*){1,3}?"
_BYLINE = re.compile(
    rf"(?:By|BY|(?:Written|Story|Words|Opinion|Commentary|Analysis) by):? "
    rf"(?P<names>{_NAME}(?:(?:,| and| AND) {_NAME})*?)"
    r"(?: ?[|;(].*|(?:,| for| [-–—]) (?:the )?[A-Z][\w'’ ]{1,40}|, [a-z][a-z ]{3,30}(?:er|ent|or|ist))?$"
)
_BIOGRAPHY = re.compile(rf"(?P<names>{_NAME})(?: \(@\w+\))?(?:,[^,]{{3,80}},)? (?:is (?:an?|the)|writes|covers) ")
_NOT_NAMES = vocabulary(
    "the staff our reporter reporters news press desk team editor editors board monday tuesday wednesday thursday "
    "friday saturday sunday"
)


def without_labels(text: str) -> str:
    """A label goes only if every word of it is a label's word, so "Biden: We will win" keeps its speaker."""
    while (found := _BEFORE.match(text) or _SHOUTED.match(text)) and _is_label(found) and " " in text[found.end() :]:
        text = text[found.end() :]
        text = text if text[1:2].isupper() else text[0].upper() + text[1:]
    while (found := _AFTER.search(text[-40:])) and _is_label(found) and " " in text.removesuffix(found[0]):
        text = text.removesuffix(found[0])
    return _IN_THE_PHOTO.sub("", text)


def _is_label(found: re.Match[str]) -> bool:
    words = set(re.findall(r"[^\W\d]+", (found["label"] or found["bracketed"]).lower()))
    return bool(words) and words <= _LABEL_WORDS


def author_in(line: str, *, note: bool) -> str | None:
    """Whom a byline names. With `note`, the line may instead be a note on the writer: "Ana Ruiz is a columnist"."""
    found = _BYLINE.match(line[:200]) or (_BIOGRAPHY.match(line) if note else None)
    if not found or _NOT_NAMES.intersection(found["names"].lower().split()):
        return None
    return found["names"].title().replace(" And ", " and ") if found["names"].isupper() else found["names"]
