"""Every error that newsnav reports to its users.

NewsnavError
├── BadInput          the request or file is wrong
├── NotSignedIn       a valid token is needed
├── Forbidden         the token does not reach that far
├── TooManyRequests   past the token's rate
├── NotFound          no such session, story, feed or job
├── TooLarge          past a stated limit of size
└── Unavailable       not now: too much queued work, or the database is away
    └── DownloadFailed
"""


class NewsnavError(Exception):
    """The message names the cause, in words meant for the user."""


class BadInput(NewsnavError):
    pass


class NotSignedIn(NewsnavError):
    pass


class Forbidden(NewsnavError):
    pass


class TooManyRequests(NewsnavError):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds  # until the next request is allowed


class NotFound(NewsnavError):
    pass


class TooLarge(NewsnavError):
    pass


class Unavailable(NewsnavError):
    pass


class DownloadFailed(Unavailable):
    pass


# What a rule of grammar may raise on a text that it did not foresee. One such text must not stop the rest.
RULE_FAILURES = (LookupError, ValueError, TypeError, AttributeError, StopIteration, RecursionError)
