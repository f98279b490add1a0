"""The stock phrases of feeds and article pages."""

import re

from newsnav.english.vocabulary import vocabulary

_URL = r"(?:https?://|www\.|pic\.twitter\.com/)\S+"
_ONWARD = (
    r"(?:Continue|Keep) [Rr]eading|Read (?:[Mm]ore|MORE|[Oo]n|[Ff]ull|the (?:[Ff]ull|rest|whole|entire))"
    r"|(?:View|See) (?:the )?(?:[Ff]ull|[Ee]ntire)|Click here (?:to|for)|To read (?:this|the) "
    r"(?:full|rest|article)|Full (?:[Ss]tory|[Aa]rticle)"
)
# How a feed marks that it gives only the beginning.
READ_ON = re.compile(rf"(?:^|(?<=[.!?…”\"\]]) ?)[\[(]?(?:(?:{_ONWARD})\b.{{0,150}}|(?i:read more|more)\W*)$")
ELLIPSIS = re.compile(r" ?(?:[\[(](?:…|\.\.\.)[\])]|…|\.\.\.)$")
FOOTER = re.compile(
    rf"(?:The post .{{1,300}} (?:appeared first|first appeared) on .{{1,100}}|(?<=[.!?]) \(?{_URL}"
    r"|\bsubmitted by /?u/\S+.{0,80}|(?:\[(?:link|comments?)\] ?)+"
    r"|\((?:Image |Photo )(?:credit|by)[^()]{0,200}\)|\((?:Additional r|R)eporting by [^()]{0,300}\)\.?)$"
)
# Whole paragraphs that are no part of an article. The analysis drops other boilerplate sentence by sentence.
BOILERPLATE = re.compile(
    "|".join(
        (
            rf"(?:[\w #]{{1,30}}: ?)?{_URL}$",
            r"(?:points|# comments|comments|tags|topics|filed under|posted in|categories)(?::.{0,200})?$",
            r"(?:sponsored(?: content)?|share|loading|recommended stories|related (?:stories|articles|topics))\W*$",
            r"(?:article|story) continues (?:below|after)|scroll down for|skip (?:past|to) |after newsletter promo",
            r"©|(?:\(c\)|copyright) ?(?:©|\(c\)|\d{4})|.{0,120}\ball rights reserved\b",
            r"(?:image|media|photo) (?:source|caption|copyright)\b|via:",
            r".{0,400}(?:\b(?:photograph|photo|picture|image|credit): [^.]{2,80}|[/|] ?(?:getty images|afp|reuters)\)?"
            r"|\(ap photo[^)]*\))\.?$",
            r"(?:sign up|subscribe)\b.{0,150}\b(?:newsletters?|e-?mails?|inbox|podcast|channel)\b",
            r".{0,200}\b(?:(?:sign(?:ing)? up|subscrib(?:e|ing)) (?:for|to) our|like us on facebook"
            r"|we may (?:earn|receive) a|your browser does(?: not|n[’']t) support|please enable javascript)",
            r"this (?:article|story|post) (?:originally|first) appeared|thanks for reading\b",
            r"(?:\W*(?:\d+ )?(?:points?|comments?|posts?|participants?|repl(?:y|ies)|votes?|link|discuss(?:ion)?"
            r"|permalink)\b){1,5}\W*$|(?:statistics: )?(?:submitted|posted|shared) by \S+(?: \S+){0,9}(?<![.!?])$",
            r"(?:additional )?(?:reporting|writing|editing) by ",
        )
    ),
    re.IGNORECASE,
)

PAYWALL = re.compile(
    r"(?:subscribe|subscription|sign in|log ?in|register|create a free account)\b[^.\n]{0,60}\b"
    r"(?:to (?:continue|keep|read|unlock)|required|(?:full|unlimited) access)"
    r"|to (?:continue|keep) reading|already a (?:subscriber|member)|(?:for|to) (?:paid |paying )?subscribers only"
    r"|is (?:only )?for (?:paid |paying )?(?:subscribers|members)|reached your (?:free )?(?:article )?limit"
    r"|we (?:and our [\w ]{0,20}partners )?use cookies|accept all cookies|disable (?:your|any) ad ?blocker",
    re.IGNORECASE,
)
# The first four letters of words that any text has.
COMMON_STEMS = vocabulary(
    "abou afte agai also been befo bein coul does down duri each even ever firs from have here into just last like "
    "made make many more most much news only othe over said says some stil such than that thei them then ther thes "
    "they this thos thro time unde very want were what when wher whic whil will with woul year your"
)

MINOR_PATH = re.compile(
    r"/(?:live|live-?blog|live-news|live-updates|videos?|av|watch|audio|podcasts?|sounds|iplayer|gallery|in-pictures)/"
    r"|-live-(?:updates|blog)\b|\.(?:mp3|mp4|m4a)$"
)
MINOR_TITLE = re.compile(
    r"^(?:live|watch|video|listen|podcast)(?: live)? ?[:|]|\blive (?:updates|blog)\b"
    r"|[-–—] (?:live!?|video|podcast|as it happened|in pictures)$",
    re.IGNORECASE,
)

_SECTIONS = {
    "World": "world|international|global|foreign|world news|international news",
    "Politics": "politics|political|elections?",
    "Business": "business|economy|economics|finance|financial|markets?|money",
    "Technology": "tech|technology|gadgets|computing",
    "Science": "science|sciences|space|science (?:and|&) environment",
    "Health": "health|medicine|medical|wellness",
    "Environment": "environment|climate|climate change",
    "Sport": "sports?|football|soccer|cricket|rugby|tennis|golf|basketball|baseball|nfl|nba|mlb|nhl|formula ?(?:1|one)",
    "Entertainment": "entertainment|entertainment (?:and|&) arts|culture|arts?|music|films?|movies|tv|tvshowbiz|books",
    "Opinion": "opinions?|comment|commentisfree|editorials?",
    "Travel": "travel",
    "Education": "education",
}
SECTION = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items()), re.IGNORECASE)
_FILLER = (
    r"(?:all|latest|top|breaking|recent|front|home|main|full|news|stories|articles?|posts?|headlines|pages?|content"
    r"|rss|atom|feeds?|channel|topics|story|general|uncategori[sz]ed|featured|paid|free|subscriptions?|my|unsorted)"
)
GENERIC_LABEL = re.compile(rf"{_FILLER}(?: {_FILLER})*", re.IGNORECASE)
FEED_WORDS = re.compile(
    r"(?:\.(?:com|org|net|co\.uk))?(?: (?:rss|atom|feed|headlines|topics|latest|top stories)\b.*)?$", re.I
)

# The label of a forum's link to the article that a thread is about.
ARTICLE_LINK = re.compile(r"\[(?:link|article|source)\]", re.IGNORECASE)
# After one of these, a hashtag is a word of the sentence: "Floods in #Norvik".
NEEDS_A_WORD = re.compile(r"\b(?:a|an|the|of|in|on|at|to|for|from|by|with|about|near|and|or|is|are|over)$", re.I)
BYLINE_PREFIX = re.compile(r"^(?:(?:written|posted) )?by:? ", re.IGNORECASE)
NO_AUTHOR = re.compile(r"admin(?:istrator)?|editor|webmaster|staff|unknown|anonymous|none|null|/?u/.*", re.IGNORECASE)
