"""A card's total, split into the average at the start, luck, and the cost of choices."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.coach.advice import Coach
from scorekeeper.coach.moves import Move, Options
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Player, Turn, total
from scorekeeper.engine.turns import may_call


class Choice(NamedTuple):
    round: int
    dice: Dice | None
    """What lay on the table; None before the first throw."""
    made: Move
    best: Move
    cost: float


class Unjudged(NamedTuple):
    """How many choices the record does not show. Whatever they cost counts as luck."""

    turns_with_final_dice_only: int
    keeps_not_recorded: int
    turns_placed_by_the_timer: int
    turns_with_unknown_dice: int


class Review(NamedTuple):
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


def review_of(coach: Coach, player: Player) -> Review:
    choices = [
        choice
        for index, turn in enumerate(player.turns)
        if not turn.is_copied  # which boxes were open at the time is unknown
        for choice in _judge_turn(coach, player.after_turns(index), turn)
    ]
    return Review(
        player,
        start=coach.expected(Player(player.name, player.card, player.arrival)),
        cost=sum(choice.cost for choice in choices),
        total=total(player, coach.rules),
        expected=coach.expected(player),
        choices=choices,
        unjudged=Unjudged(
            sum(turn.has_dice and not turn.throw_by_throw for turn in player.turns),
            sum(throw.kept is None for turn in player.turns for throw in turn.throws[1:]),
            sum(turn.timed_out for turn in player.turns),
            sum(not turn.has_dice for turn in player.turns),
        ),
    )


def _judge_turn(coach: Coach, player: Player, turn: Turn) -> Iterator[Choice]:
    def judge(made: Move, options: Options, dice: Dice | None) -> Choice:
        best = next(iter(options))
        cost = options[best] - options[made]
        return Choice(len(player.turns) + 1, dice, made, best if cost else made, cost)

    call = turn.box if turn.called else None
    had_no_time_to_call = turn.timed_out and not (turn.called or turn.throw_by_throw)
    if may_call(coach.rules, len(player.turns)) and not had_no_time_to_call:
        yield judge(Move("call" if call else "no_call", call), coach.before_throw(player), None)
    for count, (before, after) in enumerate(pairwise(turn.throws), start=1):
        if after.kept is not None:
            options = coach.after_throw(player, call, before.dice, THROWS_PER_TURN - count)
            yield judge(Move("keep", keep=after.kept), options, before.dice)
    if turn.dice and not turn.timed_out:
        throws_left = THROWS_PER_TURN - len(turn.throws) if turn.throw_by_throw else 0
        options = coach.after_throw(player, call, turn.dice, throws_left)
        yield judge(Move("score", turn.box), options, turn.dice)
