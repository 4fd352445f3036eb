"""Writing an entry as a line that reads back the same, or as a command for a shell."""

import re
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Travel
from scorekeeper.engine.scoring import with_call
from scorekeeper.errors import YachtError
from scorekeeper.notation.dice import write_dice, write_throw
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.names import write_typed_name
from scorekeeper.notation.words import BREAKS, HEADER_KEYS
from scorekeeper.phrases import as_one_argument, counted

_TURN_VERBS = {events.Called: "call", events.Scored: "score"}


def write_line(event: events.Event, game: Game) -> str:
    """The plainest line that reads back as the event.

    It has commas, or yacht in front, if a player's name would change its meaning. It says that a
    number is points if the dice on record would leave that in doubt.
    """
    for parts in _wordings(event, game):
        plain, with_commas = " ".join(parts), ", ".join(parts)
        with_yacht = f"yacht {plain}", f"yacht {with_commas}"
        for line in (plain, with_commas, f"; {with_commas}", *with_yacht):
            if not _looks_like_a_header(line) and _reads_as(line, event, game):
                return line
    return with_commas


def _wordings(event: events.Event, game: Game, is_short: bool = False) -> Iterator[list[str]]:
    yield _parts(event, game, is_short)
    if isinstance(event, events.Scored) and event.points is not None:
        number = _doubled(event, game) or counted(event.points, "point")
        yield [game.names[event.seat], *_score_parts(event, number, is_short)]
    elif isinstance(event, events.Scored) and event.box and not event.throw:
        yield _parts(replace(event, points=0), game, is_short)  # after a keep, a zero must be said


def _looks_like_a_header(line: str) -> bool:
    return line.replace("：", ":").partition(":")[0].strip().casefold() in HEADER_KEYS


def write_short_line(event: events.Event, game: Game, typed: str = "") -> str:
    """The line for someone to type, in the card's words and with the dice in the order `typed`."""
    runs = re.findall(r"\d+", re.sub(r"(?<=\b\d)[ ,]+(?=\d\b)", "", typed))
    orders = {"".join(sorted(dice)): dice for dice in runs}
    for short in map(" ".join, _wordings(event, game, is_short=True)):
        for line in (re.sub(r"\d+", lambda dice: orders.get(dice[0], dice[0]), short), short):
            if _reads_as(line, event, game):
                return line
    return write_line(event, game)


def write_command(event: events.Event, game: Game, typed: str = "") -> str:
    """The entry as a shell takes it, where the verb comes first and is never left out."""
    names = "|".join(map(re.escape, sorted(game.names, key=len, reverse=True)))
    words = re.findall(rf"(?:{names})(?![^\s,])|\S+", write_short_line(event, game, typed))
    if isinstance(event, events.Called | events.Threw | events.Kept | events.Scored):
        verb = _TURN_VERBS.get(type(event), "throw" if getattr(event, "throw", None) else "keep")
        name, *rest = (word for word in words if word not in BREAKS)
        words = [verb, name, *(rest[1:] if rest[0].rstrip(",") == verb else rest)]
    else:  # a shell needs no yacht or comma to show which word is the verb
        words = [_parts(event, game)[0], *words[2 if words[0] == "yacht" else 1 :]]
    return " ".join(["yacht", *map(as_one_argument, words)])


def can_be_typed(event: events.Event, game: Game) -> bool:
    return _reads_as(write_line(event, game), event, game)


def _reads_as(line: str, event: events.Event, game: Game) -> bool:
    """Whether the line is that event, or another that has the same outcome."""
    try:
        entry = read_line(line, game)
    except YachtError:
        return False
    if entry == event:
        return True
    outcome = None if isinstance(entry, Travel) else outcome_of(game, entry)
    return outcome is not None and outcome == outcome_of(game, event)


def _parts(event: events.Event, game: Game, is_short: bool = False) -> list[str]:
    """The pieces of the event's line. A short one has the card's names for boxes, and no flags."""
    names = game.names
    match event:
        case events.Called(seat, box):
            return [names[seat], "call", _word_for(box, is_short)]
        case events.Threw(seat, throw):
            return [names[seat], write_throw(throw)]
        case events.Kept(seat, kept, thrown):
            before = [write_throw(thrown)] if thrown else []
            return [names[seat], *before, "keep", write_dice(kept) or "none"]
        case events.Scored(seat):
            number = _doubled(event, game) if is_short else ""
            return [names[seat], *_score_parts(event, number, is_short)]
        case events.Placed(seat, throw):
            return ["timeup", names[seat], write_throw(throw)]
        case events.TieBreak(dice):
            return ["tiebreak", *(part for seat, die in dice for part in (names[seat], str(die)))]
        case events.TimeUp(spared=()):
            return ["timeup"]
        case events.TimeUp(spared):
            return ["timeup", "except", *(names[seat] for seat in spared)]
        case events.Ended():
            return ["end"]
        case events.PlayedOn():
            return ["undo", "the", "end"]
        case events.FixedTotal(seat, points):
            return ["fix", names[seat], f"total {points}"]
        case events.Fixed(seat, box):
            changes = [*_remarks(event), *_changes(event, game, is_short)]
            return ["fix", names[seat], _word_for(box, is_short), *changes]
        case events.FixedBonus(seat, points):
            return ["fix", names[seat], f"bonus {points}"]
        case events.FixedThrow(seat, throw):
            return ["fix", names[seat], write_throw(throw)]
        case events.FixedCall(seat, call):
            return ["fix", names[seat], f"call {_word_for(call, is_short)}" if call else "no call"]
        case events.TakenBack(seat):
            return ["undo", names[seat]]
        case events.Joined(name):
            return ["join", write_typed_name(name)]
        case events.Left(seat):
            return ["leave", names[seat]]
        case events.Renamed(seat, name):
            return ["rename", names[seat], write_typed_name(name)]
        case events.Reseated(seats):
            return ["reseat", *(names[seat] for seat in seats)]


def _word_for(box: Box, is_short: bool) -> str:
    return box.name.lower() if is_short else box.key


def _doubled(event: events.Scored | events.Fixed, game: Game) -> str:
    """Any points in a called box as the starred figure on the card, which leaves no doubt."""
    player = game.players[event.seat]
    if isinstance(event, events.Scored):
        is_called = event.called or player.call is not None
    else:
        was = player.filled.get(event.box)
        is_called = bool(was and was.called) if event.called is None else event.called
    return f"{with_call(event.points, called=True)}*" if event.points and is_called else ""


def _score_parts(scored: events.Scored, number: str, is_short: bool) -> list[str]:
    dice = [write_throw(scored.throw)] if scored.throw else []
    points = [] if scored.points is None else [number or str(scored.points)]
    if scored.box is None:
        return ["score", *dice, *points, *_remarks(scored)]
    parts = [*dice, _word_for(scored.box, is_short), *points, *_remarks(scored)]
    if not scored.called or number.endswith("*"):
        return parts
    return [*parts, "called"] if dice or points else ["score", *parts, "called"]


def _remarks(event: events.Scored | events.Fixed) -> list[str]:
    remarks = ["bonus"] if event.bonus else []
    if isinstance(event, events.Fixed) and event.bonus is False:
        remarks.append("no bonus")
    return [*remarks, "as written"] if event.as_written else remarks


def _changes(fixed: events.Fixed, game: Game, is_short: bool) -> Iterator[str]:
    """What a fix changes: in words to type, or else in flags, which are never in doubt."""
    if fixed.to and is_short:
        yield f"to {fixed.to.name.lower()}"
    if fixed.throw:
        yield write_throw(fixed.throw) if is_short else f"--dice {write_throw(fixed.throw)}"
    if fixed.points is not None:
        yield _doubled(fixed, game) or str(fixed.points) if is_short else f"--points {fixed.points}"
    if fixed.to and not is_short:
        yield f"--to {fixed.to.key}"
    if fixed.called is not None:
        words = "called" if fixed.called else "not called"
        yield words if is_short else f"--{words.replace(' ', '-')}"
    if fixed.owner is not None:
        yield f"{'to' if is_short else '--player'} {game.names[fixed.owner]}"
