"""One game of an import: making its save, and putting that in the folder."""

import json
from datetime import date
from pathlib import PurePath
from typing import Literal, NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.log import Log
from scorekeeper.engine.seats import name_key
from scorekeeper.engine.standings import play_is_over
from scorekeeper.engine.summary import summarise
from scorekeeper.files.incoming import HowToRead, ImportedGame, Incoming, Origin
from scorekeeper.files.twins import UNDATED, Known, known_from
from scorekeeper.notation.text_files import source_name
from scorekeeper.records.games import filing_for, replace_game
from scorekeeper.records.history import outline_of
from scorekeeper.store.documents import Filing, Saved, decode, encode, listing_of
from scorekeeper.store.fingerprints import Fingerprint, fingerprint_of
from scorekeeper.store.folder import Folder
from scorekeeper.store.merges import Merge


class Pending(NamedTuple):
    """A game that has been checked, and waits to be saved."""

    document: str
    """Its save, as JSON text: thousands of replayed games would fill the memory."""
    game: Known
    origin: Origin
    fingerprint: Fingerprint
    """Its cards, with the date that the command or the file gives, if either does."""
    own_day: str
    """The date in the file."""
    merges: tuple[Merge, ...]
    is_event_given: bool
    """The command gives its event, in place of any in the file."""
    under_any_rules: Fingerprint | None
    """Its fingerprint without the rules, if nobody named them."""
    is_dated: bool


class ImportStep(NamedTuple):
    do: Literal["add", "replace", "nothing"]
    pending: Pending
    game: Known
    """The saved game that the pending one is, or will be."""

    @property
    def outcome(self) -> ImportedGame:
        origin = self.pending.origin
        return ImportedGame(origin.place.file, self.game.outline, self.do, origin.has_fitted_rules)


def prepare(game: Incoming, reading: HowToRead) -> Pending:
    """Make the save for a game, with a memory by which its file is known if it comes again."""
    day, occasion = reading.day or game.date, reading.occasion or game.occasion
    if day:
        filing = Filing(day, occasion, None if reading.day else game.after_midnight)
    else:
        filing = filing_for(reading.day_if_undated, occasion)
    known = known_from(listing_of(Saved(0, filing, game.log)))
    fingerprint = known.fingerprint if day else known.fingerprint._replace(day=UNDATED)
    imported = dict.fromkeys([*game.memory.imported, fingerprint])
    own_day = game.date.isoformat() if game.date else UNDATED
    if game.origin.kind == "sheet":  # it is the same sheet under any --date
        imported[fingerprint._replace(day=own_day)] = None
    under_any_rules = known.under_any_rules._replace(day=fingerprint.day)
    imported[under_any_rules] = None
    known.place = place = game.origin.place
    file = "" if place.file == source_name("-") else PurePath(place.file).name
    before_mends = _before_each_mend(game.log, day)
    memory = game.memory._replace(
        imported=tuple(imported), file=file, file_occasion=game.occasion or ""
    )
    known.memory = memory.with_earlier(before_mends)
    document = json.dumps(encode(filing, game.log, known.memory))
    are_rules_named = game.origin.names_rules or reading.given_rules is not None
    return Pending(
        document,
        known,
        game.origin,
        fingerprint,
        own_day,
        game.merges,
        is_event_given=bool(reading.occasion),
        under_any_rules=None if are_rules_named else under_any_rules,
        is_dated=bool(day or reading.day_if_undated),
    )


def _before_each_mend(log: Log, day: date | None) -> list[Fingerprint]:
    """What the game was before each change that was made once its play was over."""
    return [
        fingerprint_of(summarise(step.before), step.before.rules, day)
        for step in log.steps
        if day
        and play_is_over(step.before)
        and isinstance(step.event, events.Mend | events.Renamed)
    ]


def has_a_new_event(pending: Pending, saved: Known) -> bool:
    """Whether the file's event has changed since the import, and is not the saved game's.

    Another file that names no event says nothing about it.
    """
    new, old = pending.game.memory, saved.memory
    if pending.is_event_given or not (new.file_occasion or new.file == old.file):
        return False
    known = (saved.filing.occasion or "", old.file_occasion)
    return name_key(new.file_occasion) not in map(name_key, known)


def carry_out(step: ImportStep, folder: Folder) -> None:
    """Save the game and make it current, if the step is to."""
    game = step.game
    if step.do == "add":
        with folder.numbering_lock():
            number = folder.add(json.loads(step.pending.document))
        game.outline = game.outline._replace(number=number)
    elif step.do == "replace":
        new = decode(game.outline.number, json.loads(step.pending.document))
        saved = _in_place_of(game, new, step.pending)
        replace_game(folder, saved)
        game.outline = outline_of(listing_of(saved))
        game.filing, game.memory = saved.filing, saved.memory


def _in_place_of(old: Known, new: Saved, pending: Pending) -> Saved:
    """The new game as it replaces the old, keeping its date and event unless the file has new ones.

    The old cards are remembered, so a file that has them is a near twin.
    """
    filing = new.filing if pending.fingerprint.day else old.filing
    is_refiled = pending.is_event_given or has_a_new_event(pending, old)
    filing = filing._replace(occasion=new.filing.occasion if is_refiled else old.filing.occasion)
    former = [*old.memory.earlier, *old.memory.imported, old.fingerprint]
    return new._replace(filing=filing, memory=new.memory.with_earlier(former))
