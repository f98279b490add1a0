"""What the page says by itself, while it can't reach the server."""

LOST = "I've lost the connection. I'll go on when it's back."
