"""The records of a JSON file: one a line, in an array, or one after another."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from newsnav.errors import BadInput
from newsnav.ingest.records import Located, decoded, has_text

MOST_BREAKS = 1000  # in one array; finding the line of each means counting from the start

_STREAM = re.compile(r"\s*(?:\[\s*\{|\{[ \t]*\r?\n)")  # an array, or objects that are laid out over several lines
_BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")
_NEXT_RECORD = re.compile(r"(?:\n|\}\s*,)\s*(?=\{)")
_TOO_DEEP = "it is nested too deeply, or has too long a number"


def whole_value(body: bytes) -> object:
    """What the file holds if it is one JSON value, as a JSON Feed or an array of articles is, else None."""
    with suppress(ValueError, RecursionError):
        return json.loads(body, strict=False)
    return None


def json_records(body: bytes) -> Iterator[Located]:
    whole = whole_value(body)
    if isinstance(whole, dict) and not has_text(whole):  # an export may wrap its array, as in {"articles": [...]}
        arrays = (value for value in whole.values() if isinstance(value, list) and any(map(has_text, value)))
        whole = next(arrays, whole)
    if isinstance(whole, list):
        yield from ((f"item {number}", record) for number, record in enumerate(whole, 1))
    elif isinstance(whole, dict):
        yield "line 1", whole
    elif _STREAM.match(text := decoded(body)):
        yield from _stream(text)
    else:
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            if line := line.strip().lstrip("\ufeff").removesuffix(","):  # joined files have a byte order mark each
                yield f"line {number}", _line(line)


def _line(line: str) -> object:
    try:
        return json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        return BadInput(f"it is not JSON ({error.msg}, column {error.colno})")
    except ValueError, RecursionError:
        return BadInput(_TOO_DEEP)


def _stream(text: str) -> Iterator[Located]:
    """Every whole object of an array that is broken or has no end."""
    decoder, position, number, breaks = json.JSONDecoder(strict=False), 0, 0, 0
    while (gap := _BETWEEN.match(text, position)) and (position := gap.end()) < len(text):
        number += 1
        try:
            record, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg}, line {error.lineno}" if isinstance(error, json.JSONDecodeError) else _TOO_DEEP
            if (breaks := breaks + 1) > MOST_BREAKS:
                raise BadInput(f"its JSON is broken in more than {MOST_BREAKS:,} places") from None
            following = _NEXT_RECORD.search(text, position)
            record, position = BadInput(f"it is not JSON ({cause})"), following.end() if following else len(text)
        yield f"item {number}", record
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        yield f"after item {number}", Warning("the array has no closing bracket, so articles may be missing")
