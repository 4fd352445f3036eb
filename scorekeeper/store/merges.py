"""The names that count as other names: a TinyDB table beside the games."""

from collections.abc import Iterator
from contextlib import contextmanager
from os.path import lexists
from typing import NamedTuple

from tinydb import Query, TinyDB
from tinydb.middlewares import CachingMiddleware

from scorekeeper.disk import reason
from scorekeeper.errors import StorageError
from scorekeeper.store.codec import DAMAGE, decode_name
from scorekeeper.store.database import AtomicStorage
from scorekeeper.store.folder import Folder


class Merge(NamedTuple):
    name: str
    into: str


def read_merges(folder: Folder, were_undone: bool = False) -> list[Merge]:
    """The merges that hold or, with `were_undone`, those that no import may bring back."""
    if not lexists(folder.people):
        return []
    with _database(folder) as database:
        table = database.table("undone" if were_undone else "merges")
        return [Merge(decode_name(each["name"]), decode_name(each["into"])) for each in table]


def add_merge(folder: Folder, merge: Merge) -> None:
    """Save a merge. The caller holds the folder's `people_lock`, as for `remove_merge`."""
    with _database(folder) as database:
        database.table("merges").insert(merge._asdict())


def remove_merge(folder: Folder, merge: Merge) -> None:
    is_this_one = Query().name.test(lambda name: decode_name(name) == merge.name)
    with _database(folder) as database:
        database.table("merges").remove(is_this_one)
        database.table("undone").insert(merge._asdict())


@contextmanager
def _database(folder: Folder) -> Iterator[TinyDB]:
    """The database. All changes to it are written together, at the end."""
    path, storage = folder.people, CachingMiddleware(AtomicStorage)  # type: ignore[no-untyped-call]
    try:
        with TinyDB(path, storage=storage, fresh=not lexists(path)) as database:
            yield database
    except StorageError:
        raise
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {reason(error)}; check it.") from None
    except DAMAGE:
        raise StorageError(
            f"The list of merged names is damaged. {path} is left as it is; restore it, or "
            "delete it and merge the names again."
        ) from None
