"""Starting a game, and going back to one."""

import random
from collections.abc import Sequence
from datetime import date

from scorekeeper.actions.replies import Resumed, Started
from scorekeeper.actions.session import Session
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import DEFAULT_RULES, Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.notation.name_lists import without_ands
from scorekeeper.notation.names import read_name, read_player
from scorekeeper.notation.rule_sets import with_assignments
from scorekeeper.notation.words import argument_words
from scorekeeper.store.documents import Saved, encode


def new(
    session: Session,
    names: Sequence[str],
    *,
    rules: str | None,
    settings: Sequence[str],
    first: str | None,
    shuffle: bool,
) -> Started:
    base = DEFAULT_RULES if rules is None else session.rules(rules)
    rule_set = with_assignments(base, settings)
    seats = [read_name(name) for name in without_ands(names)]
    if shuffle:
        random.shuffle(seats)
    if first is not None and seats:
        seat = read_player(argument_words([first]), seats)
        seats = seats[seat:] + seats[:seat]
    return _start(session, rule_set, seats)


def rematch(session: Session) -> Started:
    """The same rules and the players who stayed, with the next seat first."""
    game = session.load().game
    next_seat_first = [*game.players[1:], game.players[0]]
    return _start(session, game.rules, [each.name for each in next_seat_first if not each.left])


def resume(session: Session, number: int) -> Resumed:
    saved = session.folder.load(number)
    with session.folder.numbering():
        session.folder.point_at(number)
    session.chosen = number
    return Resumed(saved)


def _start(session: Session, rules: Rules, names: Sequence[str]) -> Started:
    log, today = Log(new_game(rules, names)), date.today()
    with session.folder.numbering():
        session.chosen = session.folder.add(encode(today, log))
    return Started(Saved(session.chosen, today, log))
