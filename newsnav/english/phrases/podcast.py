"""What an episode says besides the programme, and what its feed calls things."""

from datetime import datetime

from newsnav.english.phrases.courtesy import daytime_at, hello

LANGUAGE = "en"
DESCRIPTION = "The news from your own feeds, quoted and read aloud by newsnav. This feed's address is private."
HEADLINES = "The headlines"
SIGN_OFF = "That's your briefing. The sources are in the episode's notes."


def greeting(at: datetime) -> str:
    return f"{hello(daytime_at(at.hour))} Here's your news for {at:%A, %B} {at.day}."


def podcast_title(listener: str) -> str:
    return "Your news" if listener == "default" else f"News for {listener}"


def episode_title(at: datetime) -> str:
    return f"{at:%A} {daytime_at(at.hour) or 'night'}, {at:%B} {at.day}"
