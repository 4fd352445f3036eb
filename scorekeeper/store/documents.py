"""A saved game as one document: its format version, date, rules, seats, entries and card."""

import json
import zlib
from datetime import date
from typing import Any, NamedTuple

from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.rules import RULE_SETS, SETTINGS, Rules, with_settings
from scorekeeper.engine.seats import new_game
from scorekeeper.errors import YachtError
from scorekeeper.notation.names import read_label, read_name
from scorekeeper.notation.summary import PlayerSummary, Summary, summarise
from scorekeeper.store.database import Document
from scorekeeper.store.entries import decode_event, encode_event

FORMAT = 1
_DAMAGE = (YachtError, ValueError, LookupError, TypeError, AttributeError)


class NewerFormatError(Exception):
    """The document was written by a later release."""


class Saved(NamedTuple):
    number: int
    date: date
    log: Log


class Listing(NamedTuple):
    """What lists and statistics need of a game, which can be had without replaying it."""

    number: int
    date: date
    names: list[str]
    """In seat order."""
    card: Summary

    @property
    def stayed(self) -> list[PlayerSummary]:
        return [player for player in self.card["players"] if not player["left"]]

    @property
    def is_solo(self) -> bool:
        """Nobody was left to beat."""
        return len(self.stayed) == 1


def listing_of(saved: Saved) -> Listing:
    game = saved.log.game
    return Listing(saved.number, saved.date, game.names, summarise(game))


def encode(day: date, log: Log) -> Document:
    document = {
        "format": FORMAT,
        "date": day.isoformat(),
        "rules": log.start.rules._asdict(),
        "seats": log.start.names,
        "entries": [encode_event(step.event) for step in log.steps],
        "undone": [encode_event(event) for event in log.undone],
        "names": log.game.names,
        "card": summarise(log.game),
    }
    return {**document, "check": _checksum(document)}


def decode(number: int, document: Document) -> Saved:
    """Replay a document. Raises ValueError with the reason if it is damaged."""
    _require_known_format(document)
    part = "its date"
    try:
        day = date.fromisoformat(document["date"])
        part = "its rules"
        rules = _decode_rules(document["rules"])
        part = "its seats"
        log = Log(new_game(rules, [read_name(name) for name in _list(document["seats"])]))
        part = "its entries"
        undone = _list(document["undone"])
        for count, record in enumerate([*_list(document["entries"]), *reversed(undone)], start=1):
            part = f"entry {count}"
            log.enter(decode_event(record))
    except _DAMAGE as error:
        cause = f" ({str(error).rstrip('.')})" if isinstance(error, YachtError) else ""
        raise ValueError(f"{part} cannot be read{cause}") from None
    if undone:
        log.enter(Travel("undo", len(undone)))
    return Saved(number, day, log)


def decode_listing(number: int, document: Document) -> Listing:
    """The entries are the truth, so the card is trusted only in a document nobody has edited."""
    _require_known_format(document)
    contents = {key: value for key, value in document.items() if key != "check"}
    if document.get("check") != _checksum(contents):
        return listing_of(decode(number, document))
    day = date.fromisoformat(document["date"])
    return Listing(number, day, document["names"], document["card"])


def _require_known_format(document: Document) -> None:
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise ValueError("it has no format version")
    if version > FORMAT:
        raise NewerFormatError(version)


def _decode_rules(fields: Document) -> Rules:
    base = RULE_SETS[fields["base"]]._replace(name=read_label(fields["name"]))
    return with_settings(base, {key: fields[key] for key in SETTINGS})


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError("not a list")
    return value


def _checksum(contents: Document) -> int:
    return zlib.crc32(json.dumps(contents).encode())
