"""The names that count as other names: a TinyDB table beside the games."""

from collections.abc import Iterator
from contextlib import contextmanager
from os.path import lexists
from typing import NamedTuple

from tinydb import Query, TinyDB
from tinydb.table import Table

from scorekeeper.disk import reason
from scorekeeper.errors import StorageError
from scorekeeper.store.codec import DAMAGE, decode_name
from scorekeeper.store.database import AtomicStorage
from scorekeeper.store.folder import Folder


class Merge(NamedTuple):
    name: str
    into: str


def read_merges(folder: Folder) -> list[Merge]:
    if not lexists(folder.people):
        return []
    with _table(folder) as table:
        return [Merge(decode_name(each["name"]), decode_name(each["into"])) for each in table]


def add_merge(folder: Folder, merge: Merge) -> None:
    """Save a merge. The caller holds the folder's `people_lock`, as for `remove_merge`."""
    with _table(folder) as table:
        table.insert(merge._asdict())


def remove_merge(folder: Folder, merge: Merge) -> None:
    with _table(folder) as table:
        table.remove(Query().name.test(lambda name: decode_name(name) == merge.name))


@contextmanager
def _table(folder: Folder) -> Iterator[Table]:
    path = folder.people
    try:
        with TinyDB(path, storage=AtomicStorage, fresh=not lexists(path)) as database:
            yield database.table("merges")
    except StorageError:
        raise
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {reason(error)}; check it.") from None
    except DAMAGE:
        raise StorageError(
            f"The list of merged names is damaged. {path} is left as it is; restore it, or "
            "delete it and merge the names again."
        ) from None
