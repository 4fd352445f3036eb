"""A game at one moment: its rules, and each player's card and turn in progress."""

from typing import NamedTuple

from scorekeeper.engine.boxes import UPPER_BOXES, Box, Card
from scorekeeper.engine.dice import Hand, Throw
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points


class Turn(NamedTuple):
    """A finished turn, which fills one box."""

    box: Box
    throws: tuple[Throw, ...]
    called: bool
    points: int
    timed_out: bool = False
    throw_by_throw: bool = False
    """False when only the final dice were entered, so the number of throws is unknown."""

    @property
    def dice(self) -> Hand:
        return self.throws[-1].dice


class Player(NamedTuple):
    name: str
    card: Card
    turns: tuple[Turn, ...] = ()
    call: Box | None = None
    throws: tuple[Throw, ...] = ()
    out_of_time: bool = False
    """Time ran out before any dice were recorded, so the next ones are placed at once."""
    left: bool = False
    tie_break_dice: tuple[int, ...] = ()
    """In the order thrown."""
    lost_tie_break: bool = False

    @property
    def filled(self) -> dict[Box, Turn]:
        return {turn.box: turn for turn in self.turns}

    @property
    def open_boxes(self) -> list[Box]:
        filled = self.filled
        return [box for box in self.card if box not in filled]

    @property
    def mid_turn(self) -> bool:
        return bool(self.call or self.throws or self.out_of_time)

    @property
    def done(self) -> bool:
        return len(self.turns) == len(self.card)

    def after_turns(self, count: int) -> "Player":
        """The player as they stood after the first turns."""
        return Player(self.name, self.card, self.turns[:count])


class Game(NamedTuple):
    rules: Rules
    players: tuple[Player, ...] = ()
    touched: tuple[int, ...] = ()
    """The seats with an unfinished turn, the one touched last at the end."""

    @property
    def seated(self) -> list[int]:
        """The seats of the players who have not left."""
        return [seat for seat, player in enumerate(self.players) if not player.left]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def names_of(self, seats: list[int]) -> list[str]:
        return [self.players[seat].name for seat in seats]

    def with_player(self, seat: int, player: Player) -> "Game":
        players = (*self.players[:seat], player, *self.players[seat + 1 :])
        return Game(self.rules, players, self.touched)


def upper_sum(player: Player, rules: Rules) -> int:
    """Ones to Sixes, before any doubling."""
    upper = (turn for turn in player.turns if turn.box in UPPER_BOXES)
    return sum(points(turn.dice, turn.box, rules) for turn in upper)


def bonus(player: Player, rules: Rules) -> int:
    if rules.upper_bonus and upper_sum(player, rules) >= rules.upper_bonus_at:
        return rules.upper_bonus
    return 0


def total(player: Player, rules: Rules) -> int:
    return sum(turn.points for turn in player.turns) + bonus(player, rules)


def would_pay(player: Player, rules: Rules) -> dict[Box, int]:
    """What the last throw would pay in each box that may take it."""
    if not player.throws:
        return {}
    dice = player.throws[-1].dice
    boxes = [player.call] if player.call else player.open_boxes
    return {box: points(dice, box, rules, called=bool(player.call)) for box in boxes}
