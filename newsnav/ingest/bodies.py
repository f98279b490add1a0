"""A response's body, within a limit. httpx's own decoders have no limit, and stop after gzip's first member."""

import asyncio
import gzip
import io
import zlib

import httpx

from newsnav.ingest.guard import FetchError

LARGEST_BODY = 15 * 2**20  # after decompression


async def read_body(response: httpx.Response) -> bytes:
    """Raises `zlib.error`, `EOFError` or `gzip.BadGzipFile` if it is damaged."""
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        _check_size(body)
    if body.startswith(b"\x1f\x8b"):  # whatever the headers say
        return await asyncio.to_thread(_gunzipped, body)
    if body and response.headers.get("content-encoding", "").lower() == "deflate":
        return await asyncio.to_thread(_inflated, body)
    return bytes(body)


def _gunzipped(packed: bytearray) -> bytes:
    body, file = bytearray(), gzip.GzipFile(fileobj=io.BytesIO(packed))
    try:
        while chunk := file.read1(2**16):
            body += chunk
            _check_size(body)
    except gzip.BadGzipFile as error:
        if not body or "CRC" in str(error):  # otherwise the server only printed something after the last member
            raise
    return bytes(body)


def _inflated(packed: bytearray) -> bytes:
    """Servers send deflate both with zlib's header (RFC 1950) and without it."""
    has_header = packed[0] & 0x0F == zlib.DEFLATED and int.from_bytes(packed[:2]) % 31 == 0
    inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    body = inflater.decompress(packed, LARGEST_BODY + 1)
    _check_size(body)
    if not inflater.eof:
        raise EOFError
    return body


def _check_size(body: bytes | bytearray) -> None:
    if len(body) > LARGEST_BODY:
        raise FetchError(f"it is larger than {LARGEST_BODY // 2**20} MiB")
