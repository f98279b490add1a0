"""Classes of words that play the same part in a request. They are written as `understanding.words` leaves them."""

from newsnav.english.requests.amounts import NUMBERS, ORDINALS
from newsnav.english.requests.times import MONTHS, WEEKDAYS

ARTICLE = "the"
NUMBER = "<number>"
_GRAMMAR = {
    "<wh>": "what whats who whos whom whose when whens where wheres why which how hows",
    "<aux>": "is are was were did does do has have had will would can could should didnt doesnt isnt wasnt wont",
    "<they>": "he she they him her them his their hes shes theyre",
    "<in>": "in on at of to from by with for about",
    "<me>": "i me my im id ive ill",
    "<we>": "we us our weve lets",
    "<you>": "you your youre youve youll youd",
    "<this>": "this that it thats its",
    "<the>": "the a an",
}
GRAMMAR = {word: name for name, words in _GRAMMAR.items() for word in words.split()}

# One word of a class does as well as another, so the taggers see only the class.
INTERCHANGEABLE = {
    **{word + ending: "<weekday>" for word in WEEKDAYS for ending in ("", "s")},
    **{word: "<month>" for word in MONTHS if word != "may"},
    **{word: NUMBER for word in NUMBERS if word not in ("one", "few", "couple")},
    **{word: "<ordinal>" for word in ORDINALS if word not in ("first", "second")},
}
