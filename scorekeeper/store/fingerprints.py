"""What a saved game remembers, so that no file brings it in twice and no entry is made twice."""

import hashlib
import json
import re
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.summary import Summary
from scorekeeper.store.database import Document

_DIGEST_LENGTH = 20
_MOST_EARLIER = 200
_MOST_RECEIPTS = 1000
_MOST_EXPORTED = 20


class Fingerprint(NamedTuple):
    day: str
    """As 2026-12-18, or empty for a file that has no date."""
    digest: str
    """Of what every export keeps: the rules, the names, the points, leavers and tie-break dice."""


class Memory(NamedTuple):
    imported: tuple[Fingerprint, ...] = ()
    """What the game was imported as."""
    earlier: tuple[Fingerprint, ...] = ()
    """What it was before each mend, the latest last."""
    file: str = ""
    """The name of the file that it was last imported from, without its folder."""
    file_occasion: str = ""
    """The event that this file gave it."""
    receipts: tuple[str, ...] = ()
    """Those of the latest taps that have no entry in the log, since an undo has removed it."""

    def with_receipts(self, receipts: Iterable[str]) -> "Memory":
        return self._replace(receipts=(*self.receipts, *filter(None, receipts))[-_MOST_RECEIPTS:])

    def with_earlier(self, more: Iterable[Fingerprint]) -> "Memory":
        each_once = tuple(dict.fromkeys([*self.earlier, *more]))
        return self._replace(earlier=each_once[-_MOST_EARLIER:])


NO_MEMORY = Memory()


def fingerprint_of(card: Summary, rules: Rules, day: date | None) -> Fingerprint:
    """A game's fingerprint, which is the same whatever the order of seats and of turns."""
    players = {
        name_key(player["name"]): [
            {key: box["points"] for key, box in player["boxes"].items()},
            *(player["total"], player["left"], player["tiebreak"]),
        ]
        for player in card["players"]
    }
    ending = [card["ended_after"]] if "ended_after" in card else []
    return _digested([rules.label_with_base, players, *ending], day)


def fingerprint_without_rules(card: Summary, day: date | None) -> Fingerprint:
    """A fingerprint that is the same under any rules, and so leaves out the bonuses they pay."""
    players = {
        name_key(player["name"]): [
            {key: box["points"] for key, box in player["boxes"].items()} or player["total"],
            *(player.get("yacht_bonus", 0), player["left"], player["tiebreak"]),
        ]
        for player in card["players"]
    }
    return _digested([players, card.get("ended_after")], day)


def _digested(contents: object, day: date | None) -> Fingerprint:
    text = json.dumps(contents, sort_keys=True)
    digest = hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_LENGTH]
    return Fingerprint(day.isoformat() if day else "", digest)


def write_earlier(memory: Memory, game: Game) -> str:
    """What a result or a game that ended early was before its mends, as text for an export.

    Such a game has too few figures to be known by its likeness. For any other, this is empty.
    """
    earlier = memory.earlier[-_MOST_EXPORTED:] if game.is_result or game.ended_after else ()
    return " ".join(f"{each.day}/{each.digest}" for each in earlier)


def read_earlier(text: str) -> Memory:
    pairs = re.findall(rf"([\d-]{{10}}|)/(\w{{{_DIGEST_LENGTH}}})", text.lower())
    return NO_MEMORY.with_earlier(Fingerprint(*pair) for pair in pairs)


def decode_memory(document: Document) -> Memory:
    """Read a game's memory. No score depends on it, so whatever is damaged is forgotten."""
    imported, earlier = (_fingerprints(document.get(key)) for key in ("imported", "earlier"))
    texts = (document.get(key) for key in ("file", "file_event", "receipts"))
    file, occasion, receipts = (text if isinstance(text, str) else "" for text in texts)
    return Memory(imported, earlier, file, occasion, tuple(receipts.split()))


def _fingerprints(pairs: Any) -> tuple[Fingerprint, ...]:
    if not isinstance(pairs, list):
        return ()
    return tuple(
        Fingerprint(*pair)
        for pair in pairs
        if isinstance(pair, list) and [type(part) for part in pair] == [str, str]
    )
