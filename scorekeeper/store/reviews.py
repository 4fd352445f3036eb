"""What each card of a game gave away, cached under a digest of the whole save.

Any change to the game, by whatever means, changes the digest, so nothing here can be stale. A file
that is missing or damaged is as good as empty.
"""

import hashlib
import json
import operator
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.disk import MB, read_file, write_atomically
from scorekeeper.errors import StorageError
from scorekeeper.store import documents
from scorekeeper.store.codec import DAMAGE, decode_name
from scorekeeper.store.database import Document
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder

_METHOD = 1  # raise it when the same game would be reviewed differently


class CardCost(NamedTuple):
    cost: float
    judged: int
    """How many choices. None is judged on a card that is not full."""


GameCosts = dict[str, CardCost | None]
"""For every name at the table, in seat order. None stands for a card not yet reviewed."""


def read_costs(folder: Folder, number: int, digest: bytes) -> GameCosts:
    """What is cached for the game with that digest, or nothing."""
    with suppress(OSError, RecursionError, *DAMAGE):
        check, _, data = read_file(folder.review_path(number), MB).partition(b"\n")
        if check == _check(digest, data):
            return {decode_name(name): _card(cost) for name, cost in json.loads(data).items()}
    return {}


def write_costs(folder: Folder, number: int, digest: bytes, costs: GameCosts) -> None:
    data = json.dumps(costs).encode()
    with suppress(StorageError):
        write_atomically(folder.review_path(number), b"%s\n%s" % (_check(digest, data), data))
    if not folder.has(number):  # it was deleted while it was being reviewed
        folder.forget_review(number)


def digest_of(folder: Folder, number: int) -> bytes:
    return folder.read(number, lambda _, document: _digest(document))


def load_with_digest(folder: Folder, number: int) -> tuple[Saved, bytes]:
    """A game and its digest from one reading, so that no entry can come between them."""
    return folder.read(
        number, lambda _, document: (documents.decode(number, document), _digest(document))
    )


def _digest(document: Document) -> bytes:
    return hashlib.sha256(json.dumps([_METHOD, document]).encode()).digest()


def _check(digest: bytes, data: bytes) -> bytes:
    return hashlib.sha256(digest + data).hexdigest().encode()


def _card(fields: tuple[float, int] | None) -> CardCost | None:
    if fields is None:
        return None
    cost, judged = fields
    return CardCost(float(cost), operator.index(judged))
