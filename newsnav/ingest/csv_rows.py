"""The records of a CSV file with a header, as spreadsheets save it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from newsnav.errors import BadInput
from newsnav.ingest.records import Located, decoded, has_text

DELIMITERS = ",;\t|"
HEADER_WITHIN = 20  # rows; a title or a note may stand above the header
_START = 2**16  # bytes in which the header is looked for


def has_header(body: bytes) -> bool:
    start = decoded(body[:_START])
    return not start.lstrip().startswith("<") and _header(start) is not None


def csv_records(body: bytes) -> Iterator[Located]:
    if not (found := _header(decoded(body[:_START]))):
        raise BadInput('a CSV file needs a header with a column named "text"')
    delimiter, above = found
    csv.field_size_limit(max(csv.field_size_limit(), len(body)))
    rows = csv.reader(io.StringIO(decoded(body), newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    header, line = None, 0
    while True:
        where, line = f"line {rows.line_num + 1}", line + 1
        try:
            row = next(rows, None)
        except csv.Error as error:
            yield where, BadInput(f"its quotation marks don't pair up ({error}, line {rows.line_num})")
            continue
        if row is None:
            return
        if line == above + 1:
            header = [name.strip() for name in row]
        elif header and any(map(str.strip, row)) and [cell.strip().lstrip("\ufeff") for cell in row] != header:
            if any(map(str.strip, row[len(header) :])):
                yield where, BadInput(f"it has more cells than the header; put quotes round a text with {delimiter!r}")
            else:
                yield where, {name: cell for name, cell in reversed(list(zip(header, row, strict=False))) if name}


def _header(start: str) -> tuple[str, int] | None:
    """The delimiter that gives the widest header, and how many rows stand above it."""
    headers = [
        (len(row), delimiter, above)
        for delimiter in DELIMITERS
        for above, row in enumerate(
            islice(
                csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True), HEADER_WITHIN
            )
        )
        if has_text(dict.fromkeys(row))
    ]
    return max(headers, key=lambda header: (header[0], -header[2]))[1:] if headers else None
