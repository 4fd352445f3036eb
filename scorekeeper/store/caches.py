"""The files that sum up the saved games. Each has a checksum, and none is ever needed."""

import zlib
from contextlib import suppress
from pathlib import Path

from scorekeeper.disk import MB, read_file, write_atomically
from scorekeeper.errors import StorageError
from scorekeeper.store.folder import Folder

_LARGEST = 50 * MB


def read_cache(folder: Folder, name: str) -> bytes:
    """What was cached under that name; nothing if it is missing or damaged."""
    with suppress(OSError, ValueError):
        check, _, data = read_file(_path(folder, name), _LARGEST).partition(b"\n")
        if int(check) == zlib.crc32(data):
            return data
    return b""


def write_cache(folder: Folder, name: str, data: bytes) -> None:
    with suppress(StorageError):
        write_atomically(_path(folder, name), b"%d\n%s" % (zlib.crc32(data), data))


def forget_cache(folder: Folder, name: str) -> None:
    with suppress(OSError):
        _path(folder, name).unlink()


def _path(folder: Folder, name: str) -> Path:
    return folder.cache / name
