"""The resolver: choosing among a line's readings, or refusing the line with an offer of each.

Only the readings of the best rank count, and rank comes before legality. Once Bob has scored, the
only legal reading of "b 66123" is a zero in another player's Big Straight.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.apply import outcome_of
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.offers import Reading, offers, turn_filled, with_a_rival_box
from scorekeeper.errors import AmbiguousError, MalformedError, YachtError, ambiguous, malformed
from scorekeeper.notation.parser import parse
from scorekeeper.notation.tokens import Lattice, Said
from scorekeeper.phrases import one_slip_from
from scorekeeper.reasons import Reason

_MALFORMED = ("line_box_elsewhere", "line_unknown_word")
"""The doubts about a word that has no meaning here. The others are about one that has two."""


class Candidate(NamedTuple):
    """A reading of the line, or else why the shape that it has cannot be read."""

    said: Said
    reading: Reading | None
    failure: YachtError | None = None


def candidates(lattice: Lattice, game: Game, doubt: Reason | None = None) -> list[Candidate]:
    """The candidates of the best rank that has any. `doubt` applies to them all."""
    for _, paths in groupby(parse(lattice), key=lambda found: found[0].rank):
        found: list[Candidate] = []
        for path, shapes in paths:
            said = Said(path.verb, path.tokens, game)
            reason = doubt or next((token.doubt for token in path.tokens if token.doubt), None)
            kind = MalformedError if reason and reason.code in _MALFORMED else AmbiguousError
            try:
                readings = next(filter(None, (shape.read(said) for shape in shapes)), [])
            except YachtError as failure:
                found.append(Candidate(said, None, kind(reason) if reason else failure))
                continue
            found += [
                Candidate(said, reading._replace(doubt=kind(reason)) if reason else reading)
                for reading in readings
            ]
        if found:
            return found
    return []


def resolve(found: list[Candidate], last_word: str, slip: str = "") -> tuple[Said, Entry]:
    """The one entry that the candidates come to. `slip` is any word that was respelt."""
    readings = [(said, reading) for said, reading, _ in found if reading]
    if not readings:
        failures = [each.failure for each in found if each.failure]
        raise next((failure for failure in failures if failure.remedies), failures[0])
    game = found[0].said.game
    if len(readings) > 1:
        readings = _distinct(readings, game)
    said, reading = readings[0]
    doubts = [each.doubt for _, each in readings if each.doubt]
    if len(readings) == 1 and not doubts:
        _require_no_slip(said, reading.entry, last_word, slip)
        return said, reading.entry
    if len(doubts) == len(readings):
        refusal = doubts[0]
    elif reason := next((each.rivalry for _, each in readings if each.rivalry), None):
        refusal = AmbiguousError(reason)
    elif len(seats := _seats(each.entry for _, each in readings)) > 1:
        refusal = ambiguous("line_whose", players=game.names_of(seats))
    else:
        refusal = ambiguous("line_several_readings")
    mends = [remedy for doubt in doubts for remedy in doubt.remedies]
    raise refusal.offering([*offers((each.entry for _, each in readings), game), *mends])


def _distinct(readings: list[tuple[Said, Reading]], game: Game) -> list[tuple[Said, Reading]]:
    """One reading for each outcome. An illegal one drops out, unless its words are in doubt."""
    by_outcome: dict[object, tuple[Said, Reading]] = {}
    is_any_legal = False
    for said, reading in sorted(readings, key=lambda each: each[1].doubt is not None):
        after = None if isinstance(reading.entry, Travel) else outcome_of(game, reading.entry)
        if after or isinstance(reading.entry, Travel):
            by_outcome.setdefault(_score_of(after) if after else reading.entry, (said, reading))
            is_any_legal = True
        elif _is_in_doubt(said, readings):
            by_outcome.setdefault(reading.entry, (said, reading))
    return list(by_outcome.values()) if is_any_legal else readings[:1]


def _is_in_doubt(said: Said, readings: list[tuple[Said, Reading]]) -> bool:
    """Whether its words could name another box or player, which the rules must not settle."""
    own = {token.text for token in said.tokens if token.kind == "who"}
    tokens = [token for other, _ in readings for token in other.tokens if token.is_firm]
    if any(token.text not in own and token.text.casefold() != "a" for token in tokens):
        return True  # it passes over a word that is a name in another reading
    firm = [token for token in said.tokens if token.is_firm]
    is_shared = all(token in other.tokens for token in firm for other, _ in readings)
    return not is_shared or any(token.doubt for token in said.tokens)


def _seats(entries: Iterable[Entry]) -> list[int]:
    seats = (entry.seat for entry in entries if isinstance(entry, events.TurnEvent | events.Mend))
    return list(dict.fromkeys(seats))


def _score_of(game: Game) -> object:
    """The game without the dice of its finished turns, which two readings need not share."""
    cards = [tuple((it.box, it.earned, it.called) for it in each.turns) for each in game.players]
    return *cards, *(player._replace(turns=()) for player in game.players)


def _require_no_slip(said: Said, entry: Entry, last_word: str, slip: str) -> None:
    """Refuse a zero in a roughly typed box, and a short word that is one key from a likely box.

    "23456 s" would be 6 in Sixes. "12345 as" would be 1 in French Ones, and a is next to s.
    """
    game, rough = said.game, next((token.text for token in said.tokens if token.is_rough), "")
    may_be_a_box = last_word == "as" or (last_word in ("is", "so", "ok") and not said.has("box"))
    if isinstance(entry, Travel) or not (rough or slip or may_be_a_box):
        return
    word, after = slip or rough or last_word, outcome_of(game, entry)
    forms = {box.short_forms[0]: box for box in game.rules.card}
    near = [forms[it] for it in one_slip_from(word, forms) if word != "as" or it == "ss"]
    if after and (meant := with_a_rival_box(entry, near, game)):
        raise ambiguous("line_lost_key", text=word).offering(offers(meant, game))
    filled = turn_filled(entry, after) if after else None
    if (rough or slip) and filled and not filled[1].points:
        refusal = malformed("line_rough_zero", text=word, box=filled[1].box)
        raise refusal.offering(offers([entry], game))
