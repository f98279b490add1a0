"""Who or what something is, in the few words of a sentence that say so."""

from newsnav.english.descriptions import Description
from newsnav.english.outlets import spoken_name
from newsnav.english.phrases.grammar import as_sentence, capital


def described(name: str, description: Description, outlet: str | None, *, opinion: bool) -> str:
    source = spoken_name(outlet) if outlet else "the report"
    source = (f"an opinion piece from {source}" if outlet else "an opinion piece") if opinion else source
    if description.form == "expansion":
        return f"{name} stands for {description.text}."
    if description.form == "title":
        article = "the " * (description.text.islower() and not description.text.startswith("former"))
        return f"That's {article}{description.text} {name}, according to {source}."
    if description.predicate:
        return as_sentence(f"According to {source}, {name} {description.predicate}")
    first, _, rest = description.text.partition(" ")
    text = f"{first.lower()} {rest}" if first in ("The", "A", "An") else description.text
    return as_sentence(f"{capital(source)} describes {name} as {text}")
