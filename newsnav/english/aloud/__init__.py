"""The rules for saying written English news, as a newsreader would."""
