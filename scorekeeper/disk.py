"""Files: opening them, writing them whole or not at all, locking them, and saying what failed."""

import errno
import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from scorekeeper.errors import StorageError

if sys.platform != "win32":
    import fcntl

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


def write_atomically(path: Path, data: bytes, locked: bool = False, private: bool = False) -> None:
    """Write a sibling file, sync it, and put it in the path's place.

    A link is followed and stays a link, and a file keeps its mode. Under a lock the sibling has a
    fixed name, so the next write clears up after a killed one. A private file is its owner's
    alone, from before its first byte.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():  # a link may lead to a device
            raise NotAFileError
        _write_through(_sibling_of(target, locked), target, data, private)
    except OSError as error:
        raise cannot_write(path, error) from None
    _sync_folder(target.parent)


def remove_unfinished_write(path: Path) -> None:
    """Remove what killed writes of a numbered file may have left beside it."""
    with suppress(OSError):
        for sibling in path.parent.glob(f".{path.name}.*tmp"):
            sibling.unlink()


def _sibling_of(target: Path, locked: bool) -> Path:
    """The file to write first. It takes only the start of the name, which may be very long."""
    writer = "" if locked else f".{os.getpid()}.{threading.get_ident()}"
    return target.parent / f".{target.name[:50]}{writer}.tmp"


def _write_through(sibling: Path, target: Path, data: bytes, private: bool) -> None:
    mode = 0o600 if private else 0o666
    try:
        sibling.unlink(missing_ok=True)
        with open(sibling, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if not private:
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
    """Copy the owner and the mode, as far as this user and this file system can."""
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
    """Flush a file to the disk and, on macOS where it can, out of the drive's cache."""
    if sys.platform != "win32":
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
    """Refuse a file system without locks, where filelock fails or takes an unsafe one."""
    if sys.platform != "win32":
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
