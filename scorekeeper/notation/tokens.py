"""What the lexer makes of a word, and what a shape of the grammar is given and gives back."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.order import who_is_up
from scorekeeper.notation.words import THROW_AGAIN
from scorekeeper.reasons import Reason


class Rank(IntEnum):
    """How good a meaning is. A reading's rank is the sum of its tokens', and the lowest wins."""

    WHOLE_NAME = -10
    PHRASE = -1
    """A word that gives a line its shape, where it could also be passed over as filler."""
    WORD = 0
    """A whole word, or the start of a name."""
    PART = 2
    """The start of a box."""


class Token(NamedTuple):
    """One meaning of a word, or of several in a row."""

    kind: str
    value: Any = None
    length: int = 1
    rank: int = Rank.WORD
    text: str = ""
    doubt: Reason | None = None
    """Why a reading with this token may be offered, but never entered."""
    is_firm: bool = False
    """A player whose line goes to nobody else, even if they may not enter it now."""
    is_rough: bool = False
    """A box that is too roughly typed to be given a zero."""


Lattice = list[list[Token]]
"""For each word of a line, the meanings that start there."""


class Count(NamedTuple):
    """So many dice of one face, as in "three fives"."""

    dice: int
    face: int
    may_be_points: bool = False
    """As the 4 may in "4 fours" and "four in twos"."""
    may_be_dice: str = ""
    """The single dice that the words could also be, as 1 and 6 for "one six"."""
    is_a_pair: bool = False
    are_more: bool = False
    """They are new dice, as in "two more fours"."""


class Said(NamedTuple):
    """A line that has one of the grammar's shapes."""

    verb: str
    tokens: Sequence[Token]
    game: Game

    def first(self, *kinds: str) -> Token | None:
        for token in self.tokens:
            if token.kind in kinds:
                return token
        return None

    def has(self, *kinds: str) -> bool:
        return self.first(*kinds) is not None

    @property
    def says_again(self) -> bool:
        return self.has("again") or any(word in THROW_AGAIN for word in self.values("thrown"))

    def values(self, *kinds: str) -> list[Any]:
        return [token.value for token in self.tokens if token.kind in kinds]

    def split_at(self, *kinds: str) -> tuple["Said", "Said"]:
        """The words before the first token of those kinds, and the words from it on."""
        places = (at for at, token in enumerate(self.tokens) if token.kind in kinds)
        at = next(places, len(self.tokens))
        return self._replace(tokens=self.tokens[:at]), self._replace(tokens=self.tokens[at:])

    @property
    def seat(self) -> int:
        """The seat of the player who is named, or else of the one who is up."""
        named = self.first("who")
        return int(named.value) if named else who_is_up(self.game)

    @property
    def player(self) -> Player:
        return self.game.players[self.seat]
