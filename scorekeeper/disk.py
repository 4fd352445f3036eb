"""Opening files so that none can keep the program waiting, and saying why one failed."""

import errno
import os
import stat
import time
from pathlib import Path
from typing import BinaryIO

MB = 2**20
PIPE_WAIT_SECONDS = 5
"""How long a named pipe may have nobody at its other end."""


class NotAFileError(OSError):
    def __init__(self) -> None:
        super().__init__("it is a pipe, a device or a folder, not a file")


class TooLargeError(OSError):
    pass


def open_file(path: Path) -> BinaryIO:
    """For reading. A pipe or a device might never answer, so it is refused."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise NotAFileError
    return path.open("rb")


def read_file(path: Path, most_bytes: int) -> bytes:
    with open_file(path) as file:
        if os.fstat(file.fileno()).st_size > most_bytes:
            raise TooLargeError
        return file.read()


def open_stream(path: Path) -> BinaryIO:
    """For reading a file, a device or a pipe. A pipe that finds no writer reads as empty."""
    if not path.is_fifo():
        return path.open("rb")
    import select

    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    select.select([descriptor], [], [], PIPE_WAIT_SECONDS)
    os.set_blocking(descriptor, True)
    return os.fdopen(descriptor, "rb")


def open_pipe_to_write(path: Path) -> BinaryIO:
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
