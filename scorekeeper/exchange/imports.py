"""Saving transcripts as games, without counting one game twice."""

import hashlib
import json
from datetime import date
from typing import NamedTuple

from scorekeeper.engine.seats import name_key
from scorekeeper.notation.transcripts import Transcript
from scorekeeper.records.history import listings
from scorekeeper.store.documents import Listing, decode_listing, encode
from scorekeeper.store.folder import Folder


class Outcome(NamedTuple):
    listing: Listing
    is_new: bool


class Pending(NamedTuple):
    """A checked transcript, as JSON text: thousands of replayed games would fill the memory."""

    document: str
    is_dated: bool


def prepare(transcript: Transcript) -> Pending:
    document = encode(transcript.date or date.today(), transcript.log)
    return Pending(json.dumps(document), transcript.date is not None)


class Importer:
    """Reads each saved game once, however many transcripts it is given."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._known: dict[bytes, int] = {}
        self._read_up_to = 0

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
                twin = self._known.get(_fingerprint(listing))
            if twin:
                self._folder.point_at(twin)
            number = twin or self._folder.add(document)
        return Outcome(listing._replace(number=number), is_new=not twin)

    def _catch_up(self) -> None:
        highest = self._folder.highest_number()
        if self._read_up_to:
            numbers = list(range(self._read_up_to + 1, highest + 1))
        else:
            numbers = self._folder.numbers()
        for listing in listings(self._folder, numbers, report=lambda problem: None):
            self._known.setdefault(_fingerprint(listing), listing.number)
        self._read_up_to = highest


def _fingerprint(listing: Listing) -> bytes:
    """The same for two games of one date, rules and cards, whatever order they were entered in."""
    # Older saves have no yacht_bonus on their cards, and the total includes it anyway.
    cards = {
        name_key(each["name"]): {**each, "name": "", "yacht_bonus": 0}
        for each in listing.summary["players"]
    }
    rules = listing.rules.label_with_base
    text = json.dumps([listing.date.isoformat(), rules, cards], sort_keys=True)
    return hashlib.sha256(text.encode()).digest()
