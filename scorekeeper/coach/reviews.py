"""Reviews: what each recorded choice cost, in one game."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from scorekeeper.coach.answers import Choice, Move, Options, Review, Unjudged
from scorekeeper.coach.cache import coach_for
from scorekeeper.coach.solver.moves import Coach, call_move
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Player, Turn, total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.turns import may_call
from scorekeeper.errors import StorageError
from scorekeeper.notation.names import read_any_player
from scorekeeper.session import Session
from scorekeeper.store.reviews import CardCost


def review_of(coach: Coach, player: Player) -> Review:
    choices = [
        choice
        for index, turn in enumerate(player.turns)
        if not turn.is_copied  # which boxes were open at the time is unknown
        for choice in _judge_turn(coach, player.after_turns(index), turn)
    ]
    return Review(
        player,
        start=coach.expected(Player(player.name, player.card, player.id)),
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
        yield judge(call_move(call), coach.before_throw(player), None)
    for count, (before, after) in enumerate(pairwise(turn.throws), start=1):
        if after.kept is not None:
            options = coach.after_throw(player, call, before.dice, THROWS_PER_TURN - count)
            yield judge(Move("keep", keep=after.kept), options, before.dice)
    if turn.dice and not turn.timed_out:
        throws_left = THROWS_PER_TURN - len(turn.throws) if turn.throw_by_throw else 0
        options = coach.after_throw(player, call, turn.dice, throws_left)
        yield judge(Move("score", turn.box), options, turn.dice)


def review_game(session: Session, name: Sequence[str]) -> list[Review]:
    """Review each card of the game, or the named player's."""
    game = session.load().game
    seat = read_any_player(name, game.names)
    players = game.players if seat is None else [game.players[seat]]
    coach = coach_for(game.rules, session.folder.cache, session.listener)
    return [review_of(coach, player) for player in players]


def card_reviewer(session: Session, rules: Rules) -> Callable[[Player, Rules], CardCost]:
    """Solve those rules, and give a function that finds what a card cost under its game's rules."""
    coach = coach_for(rules, session.folder.cache, session.listener)

    def cost_of(player: Player, played_under: Rules) -> CardCost:
        if played_under != rules:
            raise StorageError("A game's rules were changed during the review; run it again.")
        if not player.done:
            return CardCost(0.0, judged=0)
        review = review_of(coach, player)
        return CardCost(review.cost, len(review.choices))

    return cost_of
