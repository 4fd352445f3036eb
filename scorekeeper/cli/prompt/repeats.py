"""Lines that may only tell of a saved turn again, and so must not go to the next player."""

from typing import NamedTuple

from scorekeeper.cli.prompt.open_lines import HeldLine, entry_in
from scorekeeper.cli.prompt.slips import has_a_typo, player_named
from scorekeeper.engine import events
from scorekeeper.engine.boxes import CHOICE
from scorekeeper.engine.dice import THROWS_PER_TURN
from scorekeeper.engine.game import Game, pays_for, would_pay
from scorekeeper.engine.offers import offers
from scorekeeper.engine.remedies import Remedy, that_work
from scorekeeper.errors import ambiguous
from scorekeeper.notation.refusals import Refusal, refusal_of

_PartOfATurn = events.Threw | events.Kept | events.Scored
_SaidOnce = events.Called | events.Scored | events.TieBreak | events.Joined


class LastLine(NamedTuple):
    """The latest line that this prompt entered, with the game before and after it."""

    text: str
    before: Game
    after: Game

    def refusal_if_retyped(self, line: str, game: Game) -> Refusal | None:
        """Refuse a line for the next player that may only tell of the last turn again."""
        is_cheered, says_no = "!" in self.text or "!" in line, line.casefold().startswith("no ")
        if game != self.after or not (
            is_cheered or says_no or line == self.text or has_a_typo(self.text, self.before)
        ):
            return None
        entry, last = entry_in(line, game), entry_in(self.text, self.before)
        if not isinstance(last, events.Scored) or not isinstance(entry, _PartOfATurn):
            return None
        if entry.seat == last.seat or player_named(line, game) is not None:
            return None
        mends = that_work(game, offers([entry], game))
        if says_no and (fixes := self._fixes_meant_by(entry, last.seat)):
            return refusal_of(ambiguous("prompt_may_correct"), [*fixes, *mends], game, line)
        is_plain = not (is_cheered or has_a_typo(self.text, self.before))
        if is_plain and mends and getattr(entry, "points", None) is not None:
            return None  # two players often have the same points, or the same zero
        # The typist may think that "55512 fivs" was refused, and "yacht!" may be only a cheer.
        if not (self._is_the_same(line, self.before) or self._is_its_cheer(last, entry, line)):
            return None
        return refusal_of(ambiguous("prompt_retyped", text=self.text), mends, game, line)

    def _fixes_meant_by(self, entry: _PartOfATurn, seat: int) -> list[Remedy]:
        """The move that "no fours" may ask for, if the last turn's dice pay in that box."""
        turn = self.after.players[seat].turns[-1]
        if not isinstance(entry, events.Scored) or not entry.box or not turn.dice:
            return []
        if not pays_for(self.before.players[seat], turn.dice, self.after.rules).get(entry.box):
            return []
        fix = events.Fixed(seat, turn.box, to=entry.box)
        return that_work(self.after, offers([fix], self.after))

    def _is_its_cheer(self, last: events.Scored, entry: _PartOfATurn, line: str) -> bool:
        """Whether one of the two is a cheer with no dice, and the other makes the same box."""
        box = self.after.players[last.seat].turns[-1].box
        if entry.throw is None:
            return "!" in line and isinstance(entry, events.Scored) and entry.box == box
        pays = pays_for(self.before.players[last.seat], entry.throw.dice, self.after.rules)
        return "!" in self.text and last.points is not None and bool(pays.get(box))

    def is_doubled_by(self, line: str, game: Game) -> bool:
        """Whether the line only says the same again, so that nothing is lost by refusing it.

        A throw may well be followed by one with the same new dice.
        """
        is_once_only = isinstance(entry_in(line, game), _SaidOnce)
        return game == self.after and is_once_only and self._is_the_same(line, game)

    def _is_the_same(self, line: str, game: Game) -> bool:
        entry = entry_in(line, game)
        return entry is not None and entry == entry_in(self.text, self.before)


def with_late_mends_marked(waiting: list[HeldLine], mend: HeldLine) -> list[HeldLine]:
    """The waiting lines. The latest may be the typist's first try at the mend, on looking up."""
    game = mend.seen.game
    entry = entry_in(mend.text, game)
    if not isinstance(entry, _PartOfATurn):
        return waiting
    latest = 2 if entry.throw else 1  # dice may have been followed by their box

    def marked(line: HeldLine) -> HeldLine:
        other = entry_in(line.text, game)
        is_the_same = isinstance(other, _PartOfATurn) and _in_brief(other) == _in_brief(entry)
        return line._replace(repeats=game) if is_the_same else line

    return [*waiting[:-latest], *map(marked, waiting[-latest:])]


def _in_brief(entry: _PartOfATurn) -> tuple[object, ...]:
    dice = entry.throw.dice if entry.throw else None
    return (
        type(entry),
        entry.seat,
        dice,
        getattr(entry, "box", None),
        getattr(entry, "points", None),
    )


def refusal_of_a_late_mend(line: HeldLine, game: Game) -> Refusal | None:
    """Query such a line if it would go to another turn. A box alone must end that one badly."""
    if line.repeats is None:
        return None
    entry, meant = entry_in(line.text, game), entry_in(line.text, line.repeats)
    if not isinstance(entry, _PartOfATurn) or not isinstance(meant, _PartOfATurn):
        return None
    player, was = game.players[entry.seat], line.repeats.players[meant.seat]
    if (player.arrival, len(player.turns)) == (was.arrival, len(was.turns)):
        return None
    if entry.throw is None:
        box = entry.box if isinstance(entry, events.Scored) else None
        pays = {
            each: paid for each, paid in would_pay(player, game.rules).items() if each != CHOICE
        }
        is_early = 0 < len(player.throws) < THROWS_PER_TURN
        if not is_early or box not in pays or 0 < pays[box] == max(pays.values()):
            return None
    mends = that_work(game, offers([entry], game))
    return refusal_of(ambiguous("prompt_late_mend"), mends, game, line.text) if mends else None
