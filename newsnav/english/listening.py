"""Words that a listener is likely to say, for the recogniser."""

ANSWERS = ("Yes", "No", "Stop")
COMMANDS = ("Next", "More", "Skip", "Repeat", "Slower", "Faster", "Tell", "Go", "What", "Who", "When", "Where", "Why")
BEFORE_SUBJECTS = ("on", "about", "on the", "about the", "with", "with the", "follow", "mute")
