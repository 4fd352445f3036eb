"""The lines that were dropped, and the queries of what is typed in their absence."""

from dataclasses import replace

from scorekeeper.cli.prompt.open_lines import (
    HeldLine,
    entry_in,
    is_a_box_alone,
    query,
    seat_of_line,
)
from scorekeeper.cli.prompt.retyping import has_its_dice, is_retyped
from scorekeeper.cli.prompt.slips import player_named
from scorekeeper.engine import events
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.events import ThrowOrChoice
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Entry, Travel
from scorekeeper.engine.made_hands import follows_from
from scorekeeper.errors import ambiguous
from scorekeeper.notation.dice import has_faces
from scorekeeper.notation.refusals import Refusal

_MOST_LINES_TO_A_RETYPING = 2


class Drops:
    def __init__(self) -> None:
        self._lines: tuple[HeldLine, ...] = ()
        self._game: Game | None = None
        """The game in which those lines were dropped."""
        self._dice: HeldLine | None = None
        """Refused dice that were dropped, until they are typed again."""
        self._lines_typed_since = 0

    def note_dropped(self, lines: list[HeldLine], game: Game) -> None:
        self._lines, self._game = (*self.since_an_entry(game), *lines), game
        for line in lines:
            if has_faces(line.text) and not entry_in(line.text, line.seen.game):
                self._dice, self._lines_typed_since = line, 0

    def note_a_line(self) -> None:
        self._lines_typed_since += 1

    def follow(self, text: str) -> None:
        """Take note of a line that has changed the game."""
        if self._dice and is_retyped(self._dice.text, text, self._dice.seen.game):
            self._dice = None

    def since_an_entry(self, game: Game) -> tuple[HeldLine, ...]:
        """The lines that were dropped since the game last changed."""
        return self._lines if game == self._game else ()

    def refusal_if_retyped(self, entry: Entry | None, line: str, game: Game) -> Refusal | None:
        """Query dropped dice that are typed again, once the lines behind them have gone in."""
        dropped = self._dice
        if dropped is None or self._lines_typed_since > _MOST_LINES_TO_A_RETYPING:
            return None
        earlier = dropped.seen.game
        seat = seat_of_line(dropped.text, earlier)
        if seat is None or game.names != earlier.names or not isinstance(entry, ThrowOrChoice):
            return None
        player, was = game.players[seat], earlier.players[seat]
        turns = player.turns[len(was.turns) :]
        has_moved_on = len(turns) == 1 or (not turns and player.throws != was.throws)
        if not (entry.throw and has_moved_on) or player_named(line, game) not in (None, seat):
            return None
        old_dice = was.last_throw.dice if was.last_throw else None
        lacks_its_throw = old_dice is not None and any(turn.dice == old_dice for turn in turns)
        follows = old_dice is not None and follows_from(old_dice, entry.throw.dice)
        is_the_lost_throw = self._lines_typed_since > 0 and lacks_its_throw and follows
        if not (is_the_lost_throw or has_its_dice(dropped.text, line, earlier)):
            return None
        fixes = [events.Fixed(seat, turn.box, Throw(entry.throw.dice)) for turn in turns]
        doubt = ambiguous("prompt_dropped_dice", text=dropped.text)
        return query(doubt, [*fixes, entry], line, game)

    def refusal_of_the_old_dice(self, entry: Entry | None, line: str, game: Game) -> Refusal | None:
        """Query a box alone that follows a drop of refused dice, with none in their place."""
        is_after_the_drop = self._dice in self.since_an_entry(game) and self._lines_typed_since > 0
        if not is_after_the_drop or not is_a_box_alone(entry):
            return None
        if (last := game.players[entry.seat].last_throw) is None:
            return None
        doubt = ambiguous("prompt_old_dice", dice=last.dice)
        return query(doubt, [replace(entry, throw=Throw(last.dice))], line, game)


def refusal_of_a_doubtful_drop(entry: Entry | None, line: HeldLine, game: Game) -> Refusal | None:
    """Query a line that an oops may or may not have been meant for."""
    if not line.may_be_dropped or entry is None or isinstance(entry, Travel):
        return None
    return query(ambiguous("prompt_may_be_dropped"), [entry], line.text, game)
