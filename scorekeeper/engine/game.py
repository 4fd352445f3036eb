"""A game at one moment: its rules, and each player's card and turn in progress."""

from typing import NamedTuple

from scorekeeper.engine import jokers
from scorekeeper.engine.boxes import UPPER_BOXES, Box, Card, is_five_alike
from scorekeeper.engine.dice import Dice, Hand, Throw
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import points, without_call


class Keep(NamedTuple):
    """A keep that was entered on its own."""

    after_throws: int
    dice: Dice


class Turn(NamedTuple):
    """A finished turn, which fills one box."""

    box: Box
    throws: tuple[Throw, ...]
    """Those whose dice are known."""
    called: bool
    points: int
    has_dice: bool = True
    """False when the turn ended on a further throw, of which only the points were given."""
    timed_out: bool = False
    yacht_bonus: int = 0
    """What the turn earned by extra_yacht, beside its points."""
    is_joker: bool = False
    """Whether it has its points only because the dice were wild."""
    said_five_alike: bool = False
    """Its dice are unknown, but the player says that they were five alike."""
    is_copied: bool = False
    """It comes from a score sheet, so its place among the turns is not its round."""
    # What was on record before the entry that filled the box, for taking that entry back:
    earlier_throws: int = 0
    earlier_keeps: tuple[Keep, ...] = ()
    earlier_call: bool = False
    earlier_time_up: bool = False

    @property
    def dice(self) -> Hand | None:
        return self.throws[-1].dice if self.has_dice else None

    @property
    def undoubled(self) -> int:
        return without_call(self.points, self.called)

    @property
    def earned(self) -> int:
        return self.points + self.yacht_bonus

    @property
    def throw_by_throw(self) -> bool:
        """Whether its throws were entered, and not only its result."""
        return self.earlier_throws > 0


class Player(NamedTuple):
    name: str
    card: Card
    id: str
    """What the player is known by outside the engine. No rename, reseat or rematch changes it."""
    turns: tuple[Turn, ...] = ()
    call: Box | None = None
    throws: tuple[Throw, ...] = ()
    keeps: tuple[Keep, ...] = ()
    """All that were entered this turn, so that each can be taken back."""
    out_of_time: bool = False
    """Time ran out before any dice were recorded, so the next ones are placed at once."""
    left: bool = False
    tie_break_dice: tuple[int, ...] = ()
    """In the order thrown."""
    lost_tie_break: bool = False
    copied_bonus: int = 0
    """The Yacht bonus that a score sheet states, which belongs to no known turn."""
    stated_total: int | None = None
    """The total in a result, whose boxes are unknown."""

    @property
    def filled(self) -> dict[Box, Turn]:
        return {turn.box: turn for turn in self.turns}

    @property
    def open_boxes(self) -> list[Box]:
        filled = self.filled
        return [box for box in self.card if box not in filled]

    @property
    def has_yacht(self) -> bool:
        """Whether the Yacht box holds more than zero."""
        return any(turn.box.is_yacht and turn.points > 0 for turn in self.turns)

    @property
    def last_throw(self) -> Throw | None:
        """The latest throw of the turn in progress."""
        return self.throws[-1] if self.throws else None

    @property
    def kept(self) -> Dice | None:
        """The dice that are held while the others are thrown again."""
        if self.keeps and self.keeps[-1].after_throws == len(self.throws):
            return self.keeps[-1].dice
        return None

    @property
    def mid_turn(self) -> bool:
        return bool(self.call or self.throws or self.out_of_time)

    @property
    def done(self) -> bool:
        return len(self.turns) == len(self.card)

    def after_turns(self, count: int) -> "Player":
        """The player as they stood after the first turns."""
        return self.between_turns(self.turns[:count])

    def between_turns(self, turns: tuple[Turn, ...]) -> "Player":
        return Player(self.name, self.card, self.id, turns, copied_bonus=self.copied_bonus)


class Game(NamedTuple):
    rules: Rules
    players: tuple[Player, ...] = ()
    touched: tuple[int, ...] = ()
    """The seats with an unfinished turn, the one touched last at the end."""
    ended_after: int | None = None
    """The round after which the table ended the game early."""

    @property
    def last_round(self) -> int:
        return self.ended_after or self.rules.rounds

    @property
    def is_result(self) -> bool:
        """Whether only the totals are known. Either every player has a stated one, or none."""
        return self.players[0].stated_total is not None

    @property
    def seated(self) -> list[int]:
        """The seats of the players who have not left."""
        return [seat for seat, player in enumerate(self.players) if not player.left]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def has_one_player(self) -> bool:
        """Whether only one player ever sat down, counting any who have left."""
        return len(self.players) == 1

    @property
    def has_known_order(self) -> bool:
        """Whether the round of every turn is known."""
        turns = (turn for player in self.players for turn in player.turns)
        return not (self.is_result or any(turn.is_copied for turn in turns))

    def has_played_out(self, player: Player) -> bool:
        """Whether the player has no turn left to play."""
        return len(player.turns) >= self.last_round or player.stated_total is not None

    def seat_with(self, player_id: str) -> int | None:
        """The seat of the player with that id, if the game has them."""
        return next((seat for seat, it in enumerate(self.players) if it.id == player_id), None)

    def names_of(self, seats: list[int]) -> list[str]:
        return [self.players[seat].name for seat in seats]

    def with_player(self, seat: int, player: Player) -> "Game":
        return Game(self.rules, self._players_with(seat, player), self.touched, self.ended_after)

    def with_turn_of(self, seat: int, player: Player) -> "Game":
        """The game with a player whose turn in progress has been touched, or has ended."""
        touched = [other for other in self.touched if other != seat]
        if player.call or player.throws:
            touched.append(seat)
        return Game(self.rules, self._players_with(seat, player), tuple(touched), self.ended_after)

    def _players_with(self, seat: int, player: Player) -> tuple[Player, ...]:
        return (*self.players[:seat], player, *self.players[seat + 1 :])


def upper_sum(player: Player) -> int:
    """Ones to Sixes, before any doubling."""
    return sum(turn.undoubled for turn in player.turns if turn.box in UPPER_BOXES)


def bonus(player: Player, rules: Rules) -> int:
    if player.stated_total is not None:
        return 0
    if rules.upper_bonus and upper_sum(player) >= rules.upper_bonus_at:
        return rules.upper_bonus
    return 0


def yacht_bonus(player: Player) -> int:
    return sum(turn.yacht_bonus for turn in player.turns) + player.copied_bonus


def total(player: Player, rules: Rules) -> int:
    if player.stated_total is not None:
        return player.stated_total
    earned = sum(turn.points + turn.yacht_bonus for turn in player.turns)
    return earned + player.copied_bonus + bonus(player, rules)


def yacht_bonus_for(player: Player, hand: Hand, rules: Rules) -> int:
    """What the hand would earn by extra_yacht in the player's next box, whichever that is."""
    return rules.extra_yacht if is_five_alike(hand) and player.has_yacht else 0


def pays_for(player: Player, hand: Hand, rules: Rules) -> dict[Box, int]:
    """What the hand would pay in each box that may take it. A call outranks a forced joker."""
    open_boxes = player.open_boxes
    boxes = [player.call] if player.call else jokers.allowed_boxes(hand, open_boxes, rules)
    is_wild = jokers.is_wild(hand, open_boxes, rules)
    return {box: points(hand, box, rules, bool(player.call), is_wild) for box in boxes}


def would_pay(player: Player, rules: Rules) -> dict[Box, int]:
    """What the last throw would pay in each box that may take it; empty before any."""
    return pays_for(player, player.throws[-1].dice, rules) if player.throws else {}
