"""Lines that a script may mean as they stand, but that from a typist are probably slips."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.cli.prompt.open_lines import entry_in
from scorekeeper.cli.prompt.slips import has_a_typo, player_named
from scorekeeper.engine import events
from scorekeeper.engine.dice import Dice, Throw
from scorekeeper.engine.game import Game
from scorekeeper.engine.offers import offers
from scorekeeper.engine.remedies import that_work
from scorekeeper.errors import ambiguous
from scorekeeper.notation.refusals import Refusal, refusal_of

_SaidOnce = events.Called | events.Scored | events.TieBreak | events.Joined


def refusal_if_against_the_keep(line: str, game: Game) -> Refusal | None:
    """Refuse five dice that lack the kept ones: one is mistyped, or they are the next player's."""
    if all(player.kept is None for player in game.players):
        return None
    entry = entry_in(line, game)
    if not isinstance(entry, events.Threw | events.Kept | events.Scored) or not entry.throw:
        return None
    player, throw = game.players[entry.seat], entry.throw
    if not player.kept or throw.kept is not None or throw.dice.includes(player.kept):
        return None
    still_kept = Dice((Counter(player.kept) & Counter(throw.dice)).elements())
    mends = that_work(game, offers([replace(entry, throw=Throw(throw.dice, still_kept))], game))
    refusal = ambiguous("prompt_against_the_keep", player=player.name, kept=player.kept)
    return refusal_of(refusal, mends, game, line) if mends else None


class LastLine(NamedTuple):
    """The latest line that this prompt entered, with the game before and after it."""

    text: str
    before: Game
    after: Game

    def refusal_if_retyped(self, line: str, game: Game) -> Refusal | None:
        """Refuse "55512 fives" after "55512 fivs", which its typist may think was refused."""
        if game != self.after or not has_a_typo(self.text, self.before):
            return None
        if player_named(line, game) is not None:
            return None
        entry = entry_in(line, game)
        if not isinstance(entry, events.Scored) or not self._is_the_same(line, self.before):
            return None
        mends = that_work(game, offers([entry], game))
        return refusal_of(ambiguous("prompt_retyped", text=self.text), mends, game, line)

    def is_doubled_by(self, line: str, game: Game) -> bool:
        """Whether the line only says the same again, so that nothing is lost by refusing it.

        A throw may well be followed by one with the same new dice.
        """
        is_once_only = isinstance(entry_in(line, game), _SaidOnce)
        return game == self.after and is_once_only and self._is_the_same(line, game)

    def _is_the_same(self, line: str, game: Game) -> bool:
        entry = entry_in(line, game)
        return entry is not None and entry == entry_in(self.text, self.before)
