"""Lines that may only tell of a saved turn again, and so must not go to the next player."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.cli.prompt.open_lines import entry_in, is_a_box_alone, query
from scorekeeper.cli.prompt.replays import throws_since_the_call
from scorekeeper.cli.prompt.slips import has_a_typo, player_named
from scorekeeper.engine import events
from scorekeeper.engine.apply import is_legal
from scorekeeper.engine.boxes import CHOICE, face_of
from scorekeeper.engine.dice import THROWS_PER_TURN, Throw
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game, pays_for
from scorekeeper.engine.log import Entry, Log
from scorekeeper.engine.made_hands import follows_from
from scorekeeper.engine.offers import offers
from scorekeeper.engine.remedies import Remedy, that_work
from scorekeeper.errors import ambiguous
from scorekeeper.notation.figures import after_keeping
from scorekeeper.notation.refusals import Refusal, refusal_of
from scorekeeper.notation.writing import write_line

_SaidOnce = events.Called | events.Scored | events.TieBreak | events.Joined


class LastLine(NamedTuple):
    """The latest line that this prompt entered, with the game before and after it."""

    text: str
    before: Game
    after: Game
    event: Entry | None

    def refusal_if_retyped(
        self, entry: Entry | None, line: str, game: Game, follows_a_slip: bool
    ) -> Refusal | None:
        """Refuse a line for the next player that may only tell of the last turn again."""
        last = self.event
        if game != self.after or not isinstance(last, events.Scored):
            return None
        if entry is None and line.casefold().startswith("no "):
            meant = entry_in(line[3:], game)
            if isinstance(meant, events.Scored):
                fixes = self._fixes_meant_by(meant, line, last.seat, follows_a_slip)
                return query(ambiguous("prompt_may_correct"), [it.entry for it in fixes], "", game)
        if entry is None:
            return self._refusal_of_late_dice(last, line) or self._refusal_of_its_end(last, line)
        if not isinstance(entry, ThrowOrChoice) or entry.seat == last.seat:
            return None
        fixes = self._fixes_meant_by(entry, line, last.seat, follows_a_slip)
        is_repeated = self._is_repeated_by(last, entry, line)
        if not (fixes or is_repeated) or player_named(line, game) is not None:
            return None
        doubt = ambiguous("prompt_retyped", text=self.text)
        if fixes:
            doubt = ambiguous("prompt_may_correct")
        return refusal_of(doubt, [*fixes, *that_work(game, offers([entry], game))], game, line)

    def _refusal_of_late_dice(self, last: events.Scored, line: str) -> Refusal | None:
        """Offer the dice that a keep was waiting for as a fix, if the box came before them."""
        throw = after_keeping(self.before.players[last.seat].kept, line)
        if throw is None or last.throw or last.points is not None:
            return None
        fix = events.Fixed(
            last.seat, self.after.players[last.seat].turns[-1].box, Throw(throw.dice)
        )
        return query(ambiguous("prompt_may_correct"), [fix], "", self.after)

    def _refusal_of_its_end(self, last: events.Scored, line: str) -> Refusal | None:
        """Offer a star or a bonus as a fix, if an early Enter has cut it from the last line."""
        turn = events.Fixed(last.seat, self.after.players[last.seat].turns[-1].box)
        fix = entry_in(f"{write_line(turn, self.after)} {line}", self.after)
        marked = [replace(turn, called=True), replace(turn, bonus=True)]
        if not isinstance(fix, events.Fixed) or fix not in marked:
            return None
        return query(ambiguous("prompt_may_correct"), [fix], "", self.after)

    def _fixes_meant_by(
        self, entry: ThrowOrChoice, line: str, seat: int, follows_a_slip: bool
    ) -> list[Remedy]:
        """The last turn with a late throw, in another box or, after a slip, with a die changed."""
        turn = self.after.players[seat].turns[-1]
        if entry.throw and self._is_its_late_throw(entry, entry.throw, seat):
            late = events.Fixed(seat, turn.box, Throw(entry.throw.dice))
            return that_work(self.after, offers([late], self.after))
        if not isinstance(entry, events.Scored) or not entry.box or not turn.dice:
            return []
        if entry.box == turn.box:
            fix = events.Fixed(seat, turn.box, entry.throw)
            changed = Counter(entry.throw.dice if entry.throw else ()) - Counter(turn.dice)
            is_likely = follows_a_slip and changed.total() == 1
        else:
            fix = events.Fixed(seat, turn.box, to=entry.box)
            pays = pays_for(self.before.players[seat], turn.dice, self.after.rules)
            if entry.throw:
                has_no_other_dice = entry.throw.dice == turn.dice
            else:  # "no fours" is also a count of none
                lacks_dice = entry.points is None and not is_legal(self.after, entry)
                has_no_other_dice = lacks_dice or line.casefold().startswith("no ")
            is_likely = has_no_other_dice and bool(pays.get(entry.box))
        return that_work(self.after, offers([fix], self.after)) if is_likely else []

    def _is_its_late_throw(self, entry: ThrowOrChoice, throw: Throw, seat: int) -> bool:
        """Whether a box alone ended the turn with a throw left, and these dice better it."""
        turn, player = self.after.players[seat].turns[-1], self.before.players[seat]
        if not is_a_box_alone(self.event) or len(player.throws) == THROWS_PER_TURN:
            return False
        if isinstance(entry, events.Scored) and entry.box not in (None, turn.box):
            return False
        face = face_of(turn.box)
        if not turn.dice or turn.box == CHOICE or (face and turn.dice.count(face) < 2):
            return False
        pays = pays_for(player, throw.dice, self.after.rules).get(turn.box, 0)
        return pays > turn.undoubled and follows_from(turn.dice, throw.dice)

    def _is_repeated_by(self, last: events.Scored, entry: ThrowOrChoice, line: str) -> bool:
        turn = self.after.players[last.seat].turns[-1]
        if self._is_its_cheer(last, entry, line):
            return True
        if not isinstance(entry, events.Scored) or (entry.box or turn.box) != turn.box:
            return False
        if entry.throw:
            return entry.throw.dice == turn.dice and (entry.called or not last.called)
        if last.points is None and entry.points:  # the same score, now said in points
            return entry.points == turn.undoubled
        # Two players often have the same points, but the typist may think that "fivs" was refused.
        if has_a_typo(self.text, self.before):
            return entry_in(line, self.before) == last
        if entry.points is None and not is_legal(self.after, entry):
            return True  # as when an early Enter cuts "full house"
        return line == self.text and (entry.points is None or not is_legal(self.after, entry))

    def _is_its_cheer(self, last: events.Scored, entry: ThrowOrChoice, line: str) -> bool:
        """Whether one of the two is a cheer with no dice, and the other makes the same box."""
        box = self.after.players[last.seat].turns[-1].box
        if entry.throw is None:
            return "!" in line and isinstance(entry, events.Scored) and entry.box == box
        pays = pays_for(self.before.players[last.seat], entry.throw.dice, self.after.rules)
        was_a_cheer = "!" in self.text or box.is_yacht  # or the offer that was taken for one
        return was_a_cheer and last.points is not None and bool(pays.get(box))

    def is_doubled_by(self, line: str, game: Game) -> bool:
        """Whether the line only says the same again, so that nothing is lost by refusing it.

        After a keep, a throw may well be followed by one with the same new dice.
        """
        entry = entry_in(line, game)
        is_a_whole_throw = isinstance(entry, events.Threw) and entry.throw.kept is None
        is_once_only = is_a_whole_throw or isinstance(entry, _SaidOnce)
        return game == self.after and is_once_only and entry == self.event


def refusal_of_the_same_turn(entry: Entry | None, line: str, log: Log) -> Refusal | None:
    """Query a box alone that ends the turn before all over again: its last throws, and its box."""
    game = log.game
    if not is_a_box_alone(entry):
        return None
    player, steps = game.players[entry.seat], throws_since_the_call(entry.seat, log)
    if not steps or len(steps) == log.position or player_named(line, game) is not None:
        return None
    before = log.steps[-len(steps) - 1]
    if not isinstance(before.event, events.Scored):
        return None
    turn = before.after.players[before.event.seat].turns[-1]
    own, earlier = ([throw.dice for throw in each.throws] for each in (player, turn))
    if entry.box != turn.box or own != earlier[-len(own) :]:
        return None
    return query(ambiguous("prompt_same_turn"), [entry], line, game)
