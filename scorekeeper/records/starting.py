"""Starting a game, and going back to one."""

import random
from collections.abc import Sequence
from datetime import date, datetime

from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.notation.filing import read_day, read_occasion
from scorekeeper.notation.names import read_player
from scorekeeper.notation.new_names import read_name_arguments
from scorekeeper.notation.rule_sets import with_assignments
from scorekeeper.notation.words import argument_words
from scorekeeper.records.history import known_names
from scorekeeper.records.people import doubts_about
from scorekeeper.session import Session
from scorekeeper.store.documents import Filing, Saved, encode

_MORNING_HOUR = 6


def read_filing(day: str | None, occasion: str | None) -> Filing:
    return filing_for(
        None if day is None else read_day(day),
        None if occasion is None else read_occasion(occasion),
    )


def filing_for(day: date | None, occasion: str | None) -> Filing:
    """How to file a game of that day or, without one, a game that starts now."""
    if day:
        return Filing(day, occasion)
    now = datetime.now()
    return Filing(now.date(), occasion, after_midnight=now.hour < _MORNING_HOUR)


def start_game(
    session: Session,
    names: Sequence[str],
    rules: str | None,
    settings: Sequence[str],
    first: str | None,
    shuffle: bool,
    filing: Filing,
) -> Saved:
    base = DEFAULT_RULES if rules is None else session.rules(rules)
    rule_set = with_assignments(base, settings)
    seats = read_name_arguments(names)
    if shuffle:
        random.shuffle(seats)
    if first is not None and seats:
        seat = read_player(argument_words([first]), seats)
        seats = seats[seat:] + seats[:seat]
    known = known_names(session)
    started = _start(session, rule_set, seats, filing)
    for doubt in doubts_about(session, [seats], known):
        session.listener.note(doubt)
    return started


def start_rematch(session: Session) -> Saved:
    """Start a game with the same rules and event and those who stayed, the next seat first."""
    saved = session.load()
    first, *others = saved.game.players
    names = [each.name for each in [*others, first] if not each.left]
    return _start(session, saved.game.rules, names, filing_for(None, saved.filing.occasion))


def resume_game(session: Session, number: int) -> Saved:
    """Make a saved game the current one."""
    saved = session.folder.load(number)
    with session.folder.numbering():
        session.folder.point_at(number)
    return saved


def _start(session: Session, rules: Rules, names: Sequence[str], filing: Filing) -> Saved:
    log = Log(new_game(rules, names))
    with session.folder.numbering():
        number = session.folder.add(encode(filing, log))
    return Saved(number, filing, log)
