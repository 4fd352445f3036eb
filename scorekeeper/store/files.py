"""Writes that are whole or not at all, and locks that are never waited on for ever."""

import errno
import os
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.disk import CLOSE_IT, HeldOpenError, NotAFileError, once_free, reason
from scorekeeper.errors import StorageError

LOCK_WAIT_SECONDS = 10.0
_ABOUT_THE_PATH = (
    errno.ELOOP,
    errno.ENAMETOOLONG,
    errno.ENOTDIR,
    errno.EISDIR,
    errno.EEXIST,
    errno.ENXIO,  # a socket
    errno.EINVAL,  # on Windows, a name with ? or * in it
)


def write_atomically(path: Path, data: bytes, locked: bool = False) -> None:
    """Write a sibling file, sync it, and put it in the path's place.

    A link is followed and stays a link, and a file keeps its mode. Under a lock the sibling has a
    fixed name, so the next write clears up after a killed one.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():  # a link may lead to a device
            raise NotAFileError
        _write_through(_sibling_of(target, locked), target, data)
    except OSError as error:
        raise cannot_write(path, error) from None
    _sync_folder(target.parent)


def remove_unfinished_write(path: Path) -> None:
    """Remove what a killed write of this locked file may have left beside it."""
    with suppress(OSError):
        _sibling_of(path, locked=True).unlink()


def _sibling_of(target: Path, locked: bool) -> Path:
    """The file to write first. It takes only the start of the name, which may be very long."""
    writer = "" if locked else f".{os.getpid()}.{threading.get_ident()}"
    return target.parent / f".{target.name[:50]}{writer}.tmp"


def _write_through(sibling: Path, target: Path, data: bytes) -> None:
    try:
        sibling.unlink(missing_ok=True)
        with sibling.open("xb") as file:
            _copy_access(target, sibling)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        once_free(target, lambda: sibling.replace(target))
    except OSError:
        with suppress(OSError):
            sibling.unlink()
        raise


def _copy_access(old: Path, new: Path) -> None:
    """The owner and the mode, as far as this user and this file system can set them."""
    if sys.platform != "win32":  # there, a read-only sibling could never be cleared up
        with suppress(FileNotFoundError):
            found = old.stat()
            try:
                os.chown(new, found.st_uid, found.st_gid)
            except OSError:  # only root may give a file away; -1 sets the group alone
                with suppress(OSError):
                    os.chown(new, -1, found.st_gid)
            with suppress(OSError):
                new.chmod(stat.S_IMODE(found.st_mode))


def cannot_write(path: Path, error: OSError) -> StorageError:
    if isinstance(error, HeldOpenError):
        advice = CLOSE_IT
    elif isinstance(error, PermissionError) and path.is_file() and not os.access(path, os.W_OK):
        advice = "check that neither it nor its folder is read-only, then try again"
    elif isinstance(error, NotAFileError) or error.errno in _ABOUT_THE_PATH:
        advice = "mend that path, or choose another"
    else:
        advice = "check that the folder is writable and the disk has room, then try again"
    return StorageError(f"Cannot write {path}: {reason(error)}. Nothing was changed; {advice}.")


def _sync(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache. Not every file system can do more."""
    if sys.platform != "win32":
        import fcntl

        with suppress(AttributeError, OSError):
            fcntl.fcntl(descriptor, getattr(fcntl, "F_FULLFSYNC"))  # noqa: B009 (only macOS has it)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make the new name survive a power cut, on systems that let a folder be synced."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path, what: str) -> Iterator[None]:
    """Hold the system's lock on a file. The system frees it if the holder dies."""
    from filelock import FileLock, Timeout  # commands that only read never pay for this import

    lock = FileLock(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _require_locks(path)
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


def _require_locks(path: Path) -> None:
    """Where there are none, filelock fails, waits in vain or takes a lock that outlives a crash."""
    if sys.platform == "win32":
        return
    import fcntl

    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)  # the umask decides
    try:
        with suppress(BlockingIOError):  # another command has it, so locks work
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        raise StorageError(
            f"The file system at {path.parent} cannot lock files (flock: {reason(error)}), so "
            "saving there is not safe. Nothing was changed; choose a --home on a local disk."
        ) from None
    finally:
        os.close(descriptor)
