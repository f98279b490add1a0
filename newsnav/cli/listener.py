"""A listener's name, as a command is given it."""

from newsnav.errors import BadInput


def listener_name(given: str) -> str:
    from pydantic import TypeAdapter, ValidationError

    from newsnav.conversation.api import Name

    try:
        name: str = TypeAdapter(Name).validate_python(given.strip())
    except ValidationError:
        raise BadInput("A listener's name is one line of 1 to 200 characters.") from None
    return name
