"""Words that say nothing of a subject."""

from newsnav.english.vocabulary import vocabulary

PRONOUNS = vocabulary("he she it they him her them his hers its their theirs this these those")
FUNCTION_WORDS = PRONOUNS | vocabulary(
    "a an the that there here i me my we our you your who whom whose what which when where why how be is are was were "
    "been being am do does did done have has had will would shall should can could may might must of in on at to for "
    "from by with about as into and or but if so than then not n t s d ll re ve any some many much else other another "
    "also too very just please ok okay one anyone someone anything something kind type sort exactly us"
)
