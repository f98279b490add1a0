"""Unpack one conda-forge package: `python -m newsnav.language.conda NAME VERSION FOLDER`."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract


async def unpack(name: str, version: str, folder: Path) -> None:
    (records,) = await Gateway().query(["conda-forge"], ["noarch"], [f"{name} =={version}"], recursive=False)
    newest = max(records, key=lambda record: record.build_number)
    await download_and_extract(Client.default_client(), newest.url, folder, newest.sha256)


if __name__ == "__main__":
    asyncio.run(unpack(sys.argv[1], sys.argv[2], Path(sys.argv[3])))
    os._exit(0)  # py-rattler's threads abort an ordinary exit
