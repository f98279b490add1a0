"""What people put around a request without changing what it asks for. Slots are marked as in `data/utterances/`."""

FILLERS = ("um", "uh", "er", "so", "well", "oh", "okay", "and", "now", "actually", "hey", "right", "newsnav", "sorry")
LEAD_INS = (
    *("yes", "yeah", "no,", "thanks", "thank you", "wait", "hang on", "hi", "hmm", "wow", "please", "alexa"),
    *("good <daytime morning>", "<daytime morning>", "good <daytime evening>", "hello", "okay thanks", "interesting"),
    *(
        "all right",
        "great",
        "I see",
        "computer",
        "jarvis",
        "hey nabu",
        "ok google",
        "mycroft",
        "never mind that",
        "fine",
        "oh dear",
        "hold on",
    ),
)
ENDINGS = ("please", "please", "then", "now", "thanks", "uh", "for me", "would you", "if you can")
DAYS = (
    *("today", "tonight", "overnight", "yesterday", "last night", "this week", "on Monday", "last Friday"),
    *("this morning", "since Tuesday", "over the weekend", "in the last three days", "on the 4th of May"),
)
TOPIC_FORMS = ("%s", "%s", "%s news", "%s stories", "news about %s", "stories on %s", "anything about %s", "the %s")
SECTIONS = ("politics", "sport", "sports", "business", "tech", "football", "entertainment", "science", "health")
RETRACTIONS = (
    *("never mind", "actually never mind", "oh never mind", "no never mind", "forget it", "actually forget it"),
    *("no forget it", "no wait forget that", "nevermind", "scratch that", "actually don't bother", "no cancel that"),
    *("oh it doesn't matter", "on second thoughts don't", "ah forget about it", "actually no leave it"),
)
