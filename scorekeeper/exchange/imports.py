"""Saving the games from files, without counting one game twice."""

import hashlib
import json
from collections import Counter, defaultdict
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.engine.summary import PlayerSummary
from scorekeeper.exchange.incoming import Incoming
from scorekeeper.records.evenings import filing_for
from scorekeeper.records.history import listings
from scorekeeper.store.documents import Filing, Listing, decode_listing, encode
from scorekeeper.store.folder import Folder


class Outcome(NamedTuple):
    listing: Listing
    is_new: bool


class Pending(NamedTuple):
    """A checked game, as JSON text: thousands of replayed games would fill the memory."""

    document: str
    names: list[str]
    is_dated: bool
    is_from_spreadsheet: bool


def prepare(game: Incoming) -> Pending:
    if game.date:
        filing = Filing(game.date, game.occasion, game.after_midnight)
    else:
        filing = filing_for(None, game.occasion)
    document = json.dumps(encode(filing, game.log))
    return Pending(document, game.log.game.names, game.date is not None, game.is_from_spreadsheet)


class Importer:
    """Reads each saved game once, however many games it is given."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._known: defaultdict[bytes, list[int]] = defaultdict(list)
        self._read_up_to = 0
        self._in_this_file: Counter[bytes] = Counter()

    def start_file(self) -> None:
        """Two games in one file are two games, however alike."""
        self._in_this_file.clear()

    def save(self, pending: Pending) -> Outcome:
        """Save the game and make it current. Only a dated game can be told from its twin."""
        document = json.loads(pending.document)
        listing = decode_listing(0, document)
        twin = None
        if pending.is_dated:
            self._catch_up()  # the long read happens before the lock, so nobody waits on it
        with self._folder.numbering():
            if pending.is_dated:
                self._catch_up()
                twin = self._twin_of(listing, pending.is_from_spreadsheet)
            if twin:
                self._folder.point_at(twin)
            number = twin or self._folder.add(document)
        return Outcome(listing._replace(number=number), is_new=not twin)

    def _twin_of(self, listing: Listing, by_points_alone: bool) -> int | None:
        fingerprint = _points_fingerprint(listing) if by_points_alone else _fingerprint(listing)
        twins, earlier = self._known[fingerprint], self._in_this_file[fingerprint]
        self._in_this_file[fingerprint] += 1
        return twins[earlier] if earlier < len(twins) else None

    def _catch_up(self) -> None:
        highest = self._folder.highest_number()
        if self._read_up_to:
            numbers = list(range(self._read_up_to + 1, highest + 1))
        else:
            numbers = [number for number in self._folder.numbers() if number <= highest]
        for listing in listings(self._folder, numbers, report=lambda problem: None):
            for fingerprint in (_fingerprint(listing), _points_fingerprint(listing)):
                self._known[fingerprint].append(listing.number)
        self._read_up_to = highest


def _fingerprint(listing: Listing) -> bytes:
    """The same for two games of one date, rules and cards, whatever order they were entered in."""
    cards = {name_key(each["name"]): _comparable(each) for each in listing.summary["players"]}
    return _digest(listing, cards)


def _comparable(player: PlayerSummary) -> dict[str, object]:
    """A card without what an older save may lack: some keys, and five alike that points prove."""
    boxes = {
        key: {**turn, "dice": []} if len(set(turn["dice"])) == 1 else turn
        for key, turn in player["boxes"].items()
    }
    return {**player, "name": "", "yacht_bonus": 0, "kept": None, "boxes": boxes}


def _points_fingerprint(listing: Listing) -> bytes:
    """The same, by what every spreadsheet keeps of a game."""
    cards = {
        name_key(each["name"]): [each["total"], {k: v["points"] for k, v in each["boxes"].items()}]
        for each in listing.summary["players"]
        if each["boxes"]
    }
    return _digest(listing, cards)


def _digest(listing: Listing, cards: object) -> bytes:
    about = [listing.filing.date.isoformat(), listing.rules.label_with_base]
    return hashlib.sha256(json.dumps([*about, cards], sort_keys=True).encode()).digest()
