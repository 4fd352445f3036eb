"""Writes that are whole or not at all, and locks that are never waited on for ever."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.errors import StorageError

LOCK_WAIT_SECONDS = 10.0
_REPLACE_TRIES = 20


def write_atomically(path: Path, data: bytes, locked: bool = False) -> None:
    """Write a sibling file, sync it, and put it in the path's place.

    Under a lock the sibling has a fixed name, so the next write clears up after a killed one.
    """
    sibling = path.with_name(f".{path.name}{'' if locked else f'.{os.getpid()}'}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with sibling.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(sibling, path)
    except OSError as error:
        with suppress(OSError):
            sibling.unlink()
        raise cannot_write(path, error) from None
    _sync_folder(path.parent)


def cannot_write(path: Path, error: OSError) -> StorageError:
    return StorageError(
        f"Cannot write {path}: {error.strerror or error}. Nothing was changed; "
        "check that the folder is writable and the disk has room, then try again."
    )


def _replace(source: Path, target: Path) -> None:
    # Windows refuses while a reader or a virus scanner has the target open.
    for tries_left in reversed(range(_REPLACE_TRIES)):
        try:
            source.replace(target)
        except PermissionError:
            if not tries_left:
                raise
            time.sleep(0.05)
        else:
            return


def _sync_folder(folder: Path) -> None:
    """Make the new name survive a power cut, on systems that let a folder be synced."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path, what: str) -> Iterator[None]:
    """Hold the system's lock on a file. The system frees it if the holder dies."""
    from filelock import FileLock, Timeout  # commands that only read never pay for this import

    lock = FileLock(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=LOCK_WAIT_SECONDS, poll_interval=0.01)
    except Timeout:
        raise StorageError(
            f"Another yacht command has kept {what} locked for {LOCK_WAIT_SECONDS:.0f} seconds. "
            "Nothing was changed; close that command, then try again."
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    try:
        yield
    finally:
        lock.release()
