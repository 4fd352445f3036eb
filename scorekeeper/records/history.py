"""Going through the saved games, one at a time, past any that cannot be read."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import NamedTuple

from scorekeeper.errors import StorageError
from scorekeeper.store.documents import Listing
from scorekeeper.store.folder import Folder


class Outline(NamedTuple):
    """A game without its cards: small enough to hold thousands of."""

    number: int
    date: date
    occasion: str | None
    names: list[str]
    rules_label: str
    status: str
    round: int
    waiting: list[str]
    winners: list[str]
    is_solo: bool


def outline_of(listing: Listing) -> Outline:
    summary = listing.summary
    return Outline(
        number=listing.number,
        date=listing.filing.date,
        occasion=listing.filing.occasion,
        names=listing.names,
        rules_label=summary["rules"],
        status=summary["status"],
        round=summary["round"],
        waiting=summary["waiting"],
        winners=summary["winners"],
        is_solo=listing.is_solo,
    )


def listings(
    folder: Folder, numbers: Iterable[int], report: Callable[[str], None]
) -> Iterator[Listing]:
    for number in numbers:
        try:
            yield folder.listing(number)
        except StorageError as error:
            report(f"Skipped: {error}")
