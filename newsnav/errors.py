"""Every error that newsnav reports to its users.

NewsnavError
├── BadInput          the request or file is wrong
├── NotFound          no such session, story, feed or job
├── TooLarge          past a stated limit of size
└── Unavailable       not now: too much queued work, or the database is away
    └── DownloadFailed
"""


class NewsnavError(Exception):
    """The message names the cause, in words meant for the user."""


class BadInput(NewsnavError):
    pass


class NotFound(NewsnavError):
    pass


class TooLarge(NewsnavError):
    pass


class Unavailable(NewsnavError):
    pass


class DownloadFailed(Unavailable):
    pass
