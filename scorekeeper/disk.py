"""Opening files so that none can keep the program waiting, and saying why one failed."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

T = TypeVar("T")

MB = 2**20
PIPE_WAIT_SECONDS = 5
"""How long a named pipe may have nobody at its other end."""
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
    """For reading. A pipe or a device might never answer, so it is refused."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise NotAFileError
    return once_free(path, lambda: path.open("rb"))


def once_free(path: Path, use: Callable[[], T]) -> T:
    """Windows bars a file that another program has open. A reader or a scanner soon lets go."""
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
    """Windows says only that access is denied, so the sign is a denial that no mode explains."""
    if error.errno == errno.EPERM or not os.access(path.parent, os.W_OK | os.X_OK):
        return False
    return not path.exists() or (path.is_file() and os.access(path, os.R_OK | os.W_OK))


def read_file(path: Path, most_bytes: int) -> bytes:
    with open_file(path) as file:
        if os.fstat(file.fileno()).st_size > most_bytes:
            raise TooLargeError
        return file.read()


def open_stream(path: Path) -> BinaryIO:
    """For reading a file, a device or a pipe. A pipe that finds no writer reads as empty."""
    if path.is_dir():  # Windows would say that permission is denied
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    if sys.platform == "win32" or not path.is_fifo():
        return once_free(path, lambda: path.open("rb"))
    import select

    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    select.select([descriptor], [], [], PIPE_WAIT_SECONDS)
    os.set_blocking(descriptor, True)
    return os.fdopen(descriptor, "rb")


def open_pipe_to_write(path: Path) -> BinaryIO:
    if sys.platform == "win32":  # there, opening a pipe never waits
        return path.open("wb")
    give_up = time.monotonic() + PIPE_WAIT_SECONDS
    while True:
        try:
            descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno != errno.ENXIO or time.monotonic() > give_up:
                raise
            time.sleep(0.05)
        else:
            os.set_blocking(descriptor, True)
            return os.fdopen(descriptor, "wb")


def reason(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    if error.errno == errno.ELOOP:
        return "its links lead round in a loop"
    if error.errno == errno.ENXIO:
        return "nothing is at its other end"
    return error.strerror or str(error)
