"""What to tell of the news: pure functions of the news and a listener's memory."""
