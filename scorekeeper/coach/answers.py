"""What the coach is asked for, and what it answers. Nothing here needs NumPy."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from math import fsum
from typing import Literal, NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.rules import Rules

_LEAST_CHANGE = 0.5
"""In points a game. A habit that changes by less is steady."""
_GAMES_FOR_A_TREND = 4


class Move(NamedTuple):
    action: Literal["call", "no_call", "keep", "score"]
    box: Box | None = None
    keep: Dice | None = None


Options = dict[Move, float]
"""What each move is worth: an average final total, or a chance."""


class Chance(NamedTuple):
    """A chance, with what is known beyond its figure, so that no possible outcome is rounded away.

    Play for the average may never bring about what other play could, so the value can be 0 for
    what is possible, and 1 for what is not certain.
    """

    value: float
    is_possible: bool = True
    is_certain: bool = False


NO_CHANCE, CERTAINTY = Chance(0.0, is_possible=False), Chance(1.0, is_certain=True)


class BoxOdds(NamedTuple):
    chance: Fraction
    """Of scoring above zero, when playing for that."""
    keep: Dice
    expected: Fraction
    """The average points, when playing for those."""
    keep_for_points: Dice


class Odds(NamedTuple):
    rules: Rules
    player: Player | None
    """Whose turn it is; None for dice that were typed."""
    dice: Dice
    """Empty before the first throw."""
    throws: int
    kept: Dice | None
    boxes: dict[Box, BoxOdds]
    wanted: list[Box]
    any_chance: Fraction
    """Of making at least one wanted box."""
    any_keep: Dice


class Goal(NamedTuple):
    """What a hint plays for, in place of the average."""

    target: int | None
    """None is the win."""


class Hint(NamedTuple):
    game: Game
    player: Player
    options: Options
    """By their average, the best first."""
    likely_boxes: dict[Move, list[Box]]
    """What each keep is aiming for."""
    goal: Goal | None = None
    chances: dict[Move, Chance] | None = None
    """Of the goal, the best first."""


class PlayerChances(NamedTuple):
    player: Player
    total: int
    expected: float
    most: int
    win: Chance
    reach: Chance | None
    """Of the target, if there is one."""


class Chances(NamedTuple):
    game: Game
    players: list[PlayerChances]
    """In seat order."""
    target: int | None
    margin: float
    """Zero if they are exact."""


class TurningPoint(NamedTuple):
    """A turn, with its player's chance to win before and after it."""

    player: Player
    round: int
    turn: Turn
    before: Chance
    after: Chance


class ChanceHistory(NamedTuple):
    by_round: dict[str, list[Chance]]
    """For each player who has not left: at the start, and after each round that all have played."""
    turning_point: TurningPoint | None
    """The turn that moved its player's chance most; None before the first turn."""
    margin: float
    """Zero if the chances are exact."""


class Prospect(NamedTuple):
    """What a move brings in its own turn."""

    points: float
    """With any bonus. For a call or a keep, it is the average under best play."""
    aims: Sequence[Box] = ()


class Choice(NamedTuple):
    round: int
    dice: Dice | None
    """What lay on the table; None before the first throw."""
    made: Move
    best: Move
    cost: float
    made_brings: Prospect | None = None
    best_brings: Prospect | None = None
    """Each is worked out only if there is a cost to explain."""


class Lesson(NamedTuple):
    """What one entry shows of a player's choices."""

    name: str
    choices: list[Choice]
    unrecorded_keep: tuple[Dice, Move] | None
    """The dice that were thrown again with no keep on record, and the best move with them."""
    lacks_dice: bool
    """The turn was scored by its points alone."""


class Unjudged(NamedTuple):
    """How many choices the record does not show. Whatever they cost counts as luck."""

    turns_with_final_dice_only: int
    keeps_not_recorded: int
    turns_placed_by_the_timer: int
    turns_with_unknown_dice: int


class Review(NamedTuple):
    """A card's total, split into the average at the start, luck, and the cost of choices."""

    player: Player
    start: float
    cost: float
    total: int
    expected: float
    """The total once the card is finished; until then, where best play leads on average."""
    choices: list[Choice]
    unjudged: Unjudged

    @property
    def luck(self) -> float:
        """All that the dice added or took away: what the judged choices do not explain."""
        return self.expected - self.start + self.cost


class GameCost(NamedTuple):
    day: date
    number: int
    cost: float
    judged: int
    """How many choices."""


class Habit(NamedTuple):
    """What a player's choices cost over many games, and whether that is falling."""

    name: str
    rules_label: str
    games: list[GameCost]
    """The oldest first. There is at least one."""

    @property
    def cost(self) -> float:
        return fsum(game.cost for game in self.games) / len(self.games)

    @property
    def judged(self) -> float:
        return sum(game.judged for game in self.games) / len(self.games)

    @property
    def halves(self) -> tuple[float, float] | None:
        """The cost a game in the earlier half and in the later. A middle game is in neither."""
        half, costs = len(self.games) // 2, [game.cost for game in self.games]
        return (fsum(costs[:half]) / half, fsum(costs[-half:]) / half) if half else None

    @property
    def trend(self) -> Literal["falling", "rising", "steady"] | None:
        """Which way the cost is going; None until there are games enough to tell."""
        if self.halves is None or len(self.games) < _GAMES_FOR_A_TREND:
            return None
        earlier, later = self.halves
        if abs(later - earlier) < _LEAST_CHANGE:
            return "steady"
        return "falling" if later < earlier else "rising"


class Habits(NamedTuple):
    habits: list[Habit]
    selection: str
    """In words."""
    of_one_player: bool


class Topics(NamedTuple):
    """The coaching that stays on."""

    hint: bool = False
    goal: Goal | None = None
    chances: bool = False
    target: int | None = None


class Commentary(NamedTuple):
    game: Game
    topics: Topics
    hint: Hint | str | None = None
    """The hint, or why there is none."""
    chances: Chances | None = None
    """Like the hint, None until it has been worked out."""
    trouble: str = ""

    def __hash__(self) -> int:
        return hash((self.game, self.topics))

    @property
    def is_complete(self) -> bool:
        lacks_hint = self.topics.hint and self.hint is None
        lacks_chances = self.topics.chances and self.chances is None
        return bool(self.trouble) or not (lacks_hint or lacks_chances)
