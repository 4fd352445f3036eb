"""Opening files, waiting for one that another program holds, and saying why one failed."""

import errno
import os
import stat
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

T = TypeVar("T")

MB = 2**20
HOLD_WAIT_SECONDS = 1.0
CLOSE_IT = "close it in the other program, then try again"


class NotAFileError(OSError):
    def __init__(self) -> None:
        super().__init__("it is a pipe, a device or a folder, not a file")


class HeldOpenError(OSError):
    def __init__(self) -> None:
        super().__init__("another program seems to have it open")


class TooLargeError(OSError):
    pass


def open_file(path: Path) -> BinaryIO:
    """Open an ordinary file to read. Anything else might never answer, so it is refused."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise NotAFileError
    return once_free(path, lambda: path.open("rb"))


def once_free(path: Path, use: Callable[[], T]) -> T:
    """Use a file, trying again for a moment while Windows bars it for another program."""
    give_up = time.monotonic() + HOLD_WAIT_SECONDS
    while True:
        try:
            return use()
        except PermissionError as error:
            if not _is_held(path, error):
                raise
            if time.monotonic() > give_up:
                raise HeldOpenError from None
            time.sleep(0.02)


def _is_held(path: Path, error: PermissionError) -> bool:
    """Whether another program has the file. The only sign is a denial that no mode explains."""
    if error.errno == errno.EPERM or not os.access(path.parent, os.W_OK | os.X_OK):
        return False
    return not path.exists() or (path.is_file() and os.access(path, os.R_OK | os.W_OK))


def read_file(path: Path, most_bytes: int) -> bytes:
    with open_file(path) as file:
        if os.fstat(file.fileno()).st_size > most_bytes:
            raise TooLargeError
        return file.read()


def reason(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    if error.errno == errno.ELOOP:
        return "its links lead round in a loop"
    return error.strerror or str(error)
