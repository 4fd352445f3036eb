"""Going through the saved games, one at a time, past any that cannot be read."""

from collections.abc import Callable, Iterable, Iterator

from scorekeeper.errors import StorageError
from scorekeeper.store.documents import Listing
from scorekeeper.store.folder import Folder


def listings(
    folder: Folder, numbers: Iterable[int], report: Callable[[str], None]
) -> Iterator[Listing]:
    for number in numbers:
        try:
            yield folder.listing(number)
        except StorageError as error:
            report(f"Skipped: {error}")


def listing_report(listing: Listing) -> dict[str, object]:
    return {
        "game": listing.number,
        "date": listing.date.isoformat(),
        "rules": listing.summary["rules"],
        "status": listing.summary["status"],
        "players": listing.names,
        "winners": listing.summary["winners"],
    }
