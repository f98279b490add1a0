"""Which full stops end an English sentence."""

import re

from newsnav.english.vocabulary import vocabulary

_BEFORE_NAMES = vocabulary(
    "Mr Mrs Ms Messrs Dr Drs Prof Sen Sens Rep Reps Gov Govs Gen Lt Col Maj Capt Cmdr Cdr Adm Sgt Cpl Spc Pfc Pvt Brig "
    "Det Insp Supt Asst Atty Amb Pres Rev Fr Hon Mt Ft ST MT FT v vs e.g i.e cf approx"
)
_BEFORE_NUMBERS = vocabulary("No Nos no Art Sec Fig Vol Prop Rs pp")
_ABBREVIATIONS = vocabulary(
    "Inc Corp Co Cos Ltd Bros Jr Sr St Ave Blvd Rd Dept Univ etc Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Ala "
    "Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex "
    "Va Vt Wash Wis Wyo"
)
_OPENERS = vocabulary(
    "A An The He She It They We I You His Her Its Their Our My This That These Those There But And Yet So However In "
    "On At As For By With From After Before When While If Although Though Since Some Many Most Both Other What Who Why "
    "How Now Then Meanwhile According One Last Earlier Mr Mrs Ms Officials Authorities"
)
_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")
_SPEAKER = re.compile(
    r"(?:[A-Z][\w.'’-]* ){1,4}(?:said|says|asked|asks|wrote|tweeted|added|shouted|replied|told)\b(?! that)"
)


def ends_sentence(before: str, stop: re.Match[str]) -> bool:
    """`stop` has the groups `mark`, `gap` (the space after it), `open` (opening marks) and `next` (a word)."""
    word, following = before.rpartition(" ")[2].lstrip("\"“‘'`([").rpartition("-")[2], stop["next"]
    opener = following in _OPENERS and not stop.string.startswith(".", stop.end("next"))
    if (following[0].islower() and not following[1:2].isupper()) or not any(map(str.isalpha, before)):
        return False
    if not stop["gap"]:  # a space that the publisher lost: "the end.The next"
        return opener and len(word) > 2 and word.isalpha() and word.islower() and not stop["open"]
    if (speaker := _SPEAKER.match(stop.string, stop.end())) and stop[0][1] in "\"”’'":
        return stop["mark"] == "." and not stop.string.startswith(".", speaker.end())  # "Why?" Smith asked.
    if stop["mark"] != ".":
        return word != "Yahoo" and (stop["mark"][0] in "?!»" or opener)
    if word in _BEFORE_NAMES or (word == before and word.isupper() and len(word) > 3):  # "BERLIN. Germany --"
        return False
    if following[0].isdigit() and (word in _BEFORE_NUMBERS or word[-1:].isdigit()):
        return len(word) == 4 and word.isdigit()  # only a year ends a sentence before a number
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word) or not word:
        return opener or stop[0][1] in '"”' or stop["open"].startswith(('"', "“", "`"))
    return True
