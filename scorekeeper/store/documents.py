"""A saved game as one document: its format version, filing, rules, start, entries and card."""

import json
import zlib
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any, NamedTuple, get_args

from scorekeeper.engine.boxes import Card
from scorekeeper.engine.copied import (
    copied_card,
    has_copied_card,
    require_cards_that_agree,
    with_copied_card,
)
from scorekeeper.engine.dice import every_hand
from scorekeeper.engine.events import TieBreak
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log, Travel
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.standings import Status, play_is_over
from scorekeeper.engine.summary import BoxSummary, PlayerSummary, Summary, summarise
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.store import codec, migrations
from scorekeeper.store.codec import decode_name
from scorekeeper.store.database import Document
from scorekeeper.store.fingerprints import NO_MEMORY, Memory, decode_memory, fingerprint_of

MOST_TIE_BREAK_DICE = 10_000
"""All that 100 players can type. Each step keeps its own copy, so more would fill the memory."""


class Filing(NamedTuple):
    """When a game was played, and what it is filed under."""

    date: date
    occasion: str | None = None
    """What users call its event."""
    after_midnight: bool | None = None
    """Whether it began in the small hours of its date. None unless the clock gave that date."""


class Saved(NamedTuple):
    number: int
    filing: Filing
    log: Log
    memory: Memory = NO_MEMORY

    @property
    def game(self) -> Game:
        return self.log.game

    def has_receipt(self, receipt: str) -> bool:
        """Whether an entry with that receipt was ever made, even if it has been undone since."""
        steps = [*self.log.steps, *self.log.undone_steps]
        return receipt in self.memory.receipts or any(it.origin.receipt == receipt for it in steps)

    def copy(self) -> "Saved":
        return self._replace(log=self.log.copy())


class Listing(NamedTuple):
    """What lists and statistics need of a game, which can be had without replaying it."""

    number: int
    filing: Filing
    rules: Rules
    names: list[str]
    """In seat order."""
    summary: Summary
    memory: Memory

    @property
    def stayed(self) -> list[PlayerSummary]:
        return [player for player in self.summary["players"] if not player["left"]]

    @property
    def is_finished(self) -> bool:
        return self.summary["status"] == "finished"

    @property
    def is_solo(self) -> bool:
        """Whether only one player stayed."""
        return len(self.stayed) == 1

    @property
    def is_result(self) -> bool:
        return "totals_only" in self.summary

    @property
    def ended_after(self) -> int | None:
        return self.summary.get("ended_after")


def listing_of(saved: Saved) -> Listing:
    game = saved.game
    return Listing(
        saved.number, saved.filing, game.rules, game.names, summarise(game), saved.memory
    )


def remembering(saved: Saved, before: Saved) -> Saved:
    """The game with its former self in its memory, unless it has only been played on since.

    An export that was made before the change can then be told for the same game.
    """
    if saved.filing.date == before.filing.date and _is_played_on(saved.game, before.game):
        return saved
    former, now = (
        fingerprint_of(summarise(it.game), it.game.rules, it.filing.date) for it in (before, saved)
    )
    return saved if former == now else saved._replace(memory=saved.memory.with_earlier([former]))


def _is_played_on(game: Game, before: Game) -> bool:
    """Whether all that an unfinished game's cards held is still on them."""
    if play_is_over(before) or (game.rules, game.names) != (before.rules, before.names):
        return False
    return all(
        new.turns[: len(old.turns)] == old.turns and new.left == old.left
        for old, new in zip(before.players, game.players, strict=True)
    )


def encode(filing: Filing, log: Log, memory: Memory = NO_MEMORY) -> Document:
    start = log.start
    is_copied = any(map(has_copied_card, start.players))
    copied = [codec.encode_copied(copied_card(each)) for each in start.players if is_copied]
    document = {
        "format": migrations.FORMAT,
        "date": filing.date.isoformat(),
        "event": filing.occasion,
        "after_midnight": filing.after_midnight,
        "rules": codec.encode_rules(start.rules),
        "seats": start.names,
        "ids": [player.id for player in start.players],
        "away": [seat for seat, player in enumerate(start.players) if player.left],
        "copied": copied,
        "entries": [codec.encode_step(step) for step in log.steps],
        "undone": [codec.encode_step(step) for step in reversed(log.undone_steps)],
        "imported": [list(each) for each in memory.imported],
        "earlier": [list(each) for each in memory.earlier],
        "file": memory.file,
        "file_event": memory.file_occasion,
        "receipts": " ".join(memory.receipts),
        "names": log.game.names,
        "card": summarise(log.game),
    }
    return {**document, "check": _checksum(document)}


def decode(number: int, document: Document) -> Saved:
    """Replay a document. Raises ValueError with the reason if it is damaged."""
    document = migrations.migrate(document)
    part = "its date"
    try:
        filing = _dated(document)
        part = "its event"
        filing = filing._replace(occasion=_occasion(document))
        part = "its rules"
        rules = codec.decode_rules(document["rules"])
        part = "its seats"
        names = [codec.decode_name(name) for name in _list(document["seats"])]
        start = new_game(rules, names, _list(document.get("away", [])), _ids(document))
        part = 'its list "copied"'
        for seat, fields in enumerate(_list(document.get("copied", []))):
            start = with_copied_card(start, seat, codec.decode_copied(fields, rules.card))
        require_cards_that_agree(start)
        log = Log(start)
        part = 'its list "entries"'
        for count, fields in enumerate(_list(document["entries"]), start=1):
            part = f'entry {count} under "entries"'
            _enter(log, fields)
        part = 'its list "undone"'
        undone = _list(document["undone"])
        for count in range(len(undone), 0, -1):
            part = f'entry {count} under "undone"'
            _enter(log, undone[count - 1])
    except codec.DAMAGE as error:
        raise _unreadable(part, error) from None
    if undone:
        log.enter(Travel("undo", len(undone)))
    return Saved(number, filing, log, decode_memory(document))


def _dated(document: Document) -> Filing:
    after_midnight = document.get("after_midnight")
    if not isinstance(after_midnight, bool | None):
        raise TypeError("neither true nor false")
    return Filing(date.fromisoformat(document["date"]), after_midnight=after_midnight)


def _ids(document: Document) -> list[str]:
    """The players' ids. If they are missing or damaged there are none, and new ones are made."""
    ids = document.get("ids")
    if not isinstance(ids, list) or not all(isinstance(each, str) for each in ids):
        return []
    is_one_each = len(set(ids)) == len(ids) == len(document["seats"])
    return ids if is_one_each and all(map(codec.is_showable, ids)) else []


def _occasion(document: Document) -> str | None:
    name = document.get("event")
    return None if name is None else codec.decode_name(name)


def _enter(log: Log, fields: codec.Fields) -> None:
    event = codec.decode_event(fields, log.start.rules.card)
    if isinstance(event, TieBreak):
        held = sum(len(player.tie_break_dice) for player in log.game.players)
        if held + len(event.dice) > MOST_TIE_BREAK_DICE:
            raise MalformedError(f"A saved tie-break holds at most {MOST_TIE_BREAK_DICE:,} dice.")
    log.enter(event, codec.decode_origin(fields))


def decode_listing(number: int, document: Document) -> Listing:
    """A game's listing: from the stored card if nobody has edited it, or else by replaying."""
    migrated = migrations.migrate(document)
    with suppress(*codec.DAMAGE, RecursionError):  # replaying it names any damage
        contents = {key: value for key, value in document.items() if key != "check"}
        if document["check"] == _checksum(contents):
            filing = _dated(migrated)._replace(occasion=_occasion(migrated))
            rules = codec.decode_rules(migrated["rules"])
            if is_sound(migrated["card"], migrated["names"], rules):
                names, card = migrated["names"], migrated["card"]
                return Listing(number, filing, rules, names, card, decode_memory(migrated))
    return listing_of(decode(number, migrated))


def _unreadable(part: str, error: Exception) -> ValueError:
    cause = f" ({str(error).rstrip('.')})" if isinstance(error, YachtError) else ""
    return ValueError(f"{part} cannot be read{cause}")


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError("not a list")
    return value


def _checksum(contents: Document) -> int:
    return zlib.crc32(json.dumps(contents).encode())


_FIGURES = range(1_000_000)


def is_sound(card: Summary, names: list[str], rules: Rules) -> bool:
    """Whether a stored card has the shape that statistics rely on. It may raise `codec.DAMAGE`.

    The checksum finds slips. This is for a card whose checksum was worked out again after an edit.
    """
    is_finished = card["status"] == "finished"
    full_card = () if "totals_only" in card or "ended_after" in card else rules.card
    return (
        sorted(map(decode_name, names)) == sorted(player["name"] for player in card["players"])
        and card["rules"] == rules.label
        and card["status"] in get_args(Status)
        and _is_figure(card["round"])
        and _is_figure(card.get("ended_after", 0))
        and all(_is_figure(player["total"]) for player in card["players"])
        and bool(card["winners"]) == is_finished
        and {*card["winners"], *card["waiting"]} <= set(names)
        and all(_is_sound_player(it, rules, full_card) for it in card["players"] if is_finished)
    )


def _is_sound_player(player: PlayerSummary, rules: Rules, filled: Card) -> bool:
    if player["left"]:
        return True  # nothing is added up for them
    if rules.has_yacht_bonus and not _is_figure(player["yacht_bonus"]):
        return False
    turns = (player["boxes"][box.key] for box in filled)
    return _is_figure(player["place"]) and all(map(_is_turn, turns))


def _is_turn(turn: BoxSummary) -> bool:
    return _is_figure(turn["points"]) and "called" in turn and tuple(turn["dice"]) in _dice()


@cache
def _dice() -> set[tuple[int, ...]]:
    return {(), *every_hand()}


def _is_figure(value: object) -> bool:
    return type(value) is int and value in _FIGURES
