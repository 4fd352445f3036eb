"""Reviews: what each recorded choice cost, in one game."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.coach.answers import Choice, Move, Prospect, Review, Unjudged
from scorekeeper.coach.cache import coach_for
from scorekeeper.coach.solver.lattice import ROW
from scorekeeper.coach.solver.moves import Coach, call_move, endings_of
from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice, Throw
from scorekeeper.engine.game import Player, Turn, total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.turns import may_call
from scorekeeper.errors import StorageError, illegal
from scorekeeper.notation.names import read_any_player
from scorekeeper.session import Session
from scorekeeper.store.reviews import CardCost


class Decision(NamedTuple):
    """A move that is on record, and where in its turn it was made."""

    made: Move
    call: Box | None = None
    dice: Dice | None = None
    """None before the first throw."""
    throws_left: int = THROWS_PER_TURN


def review_of(coach: Coach, player: Player) -> Review:
    choices = [
        judge(coach, player.after_turns(index), decision)
        for index, turn in enumerate(player.turns)
        if not turn.is_copied  # which boxes were open at the time is unknown
        for decision in decisions_of(player.after_turns(index), turn, coach.rules)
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


def decisions_in(
    card: Player, call: Box | None, throws: tuple[Throw, ...], rules: Rules
) -> list[Decision]:
    """The decisions that a turn's call and throws show: whether to call, and each known keep."""
    decisions = [Decision(call_move(call))] if may_call(rules, len(card.turns)) else []
    for count, (before, after) in enumerate(pairwise(throws), start=1):
        if after.kept is not None:
            keep = Move("keep", keep=after.kept)
            decisions.append(Decision(keep, call, before.dice, THROWS_PER_TURN - count))
    return decisions


def decisions_of(card: Player, turn: Turn, rules: Rules) -> list[Decision]:
    """The decisions on record in a finished turn, which was played on that card."""
    call = turn.box if turn.called else None
    if turn.timed_out and not (turn.called or turn.throw_by_throw):  # there was no time to call
        return []
    decisions = decisions_in(card, call, turn.throws, rules)
    if turn.dice and not turn.timed_out:
        throws_left = THROWS_PER_TURN - len(turn.throws) if turn.throw_by_throw else 0
        decisions.append(Decision(Move("score", turn.box), call, turn.dice, throws_left))
    return decisions


def judge(coach: Coach, card: Player, decision: Decision) -> Choice:
    made, call, dice, throws_left = decision
    if dice is None:
        options = coach.before_throw(card)
    else:
        options = coach.after_throw(card, call, dice, throws_left)
    best = next(iter(options))
    cost, number = options[best] - options[made], len(card.turns) + 1
    if not cost:
        return Choice(number, dice, made, made, cost)
    brings = (_in_its_box(move, card, decision, coach.rules) for move in (made, best))
    return Choice(number, dice, made, best, cost, *brings)


def _in_its_box(move: Move, card: Player, decision: Decision, rules: Rules) -> Prospect | None:
    """What the dice earn in the move's box; None if the move is a call or a keep."""
    if move.action != "score" or move.box is None or decision.dice is None:
        return None
    endings = endings_of(card, decision.call, rules)
    return Prospect(int(endings.earned[ROW[decision.dice], endings.boxes.index(move.box)]))


def review_game(session: Session, name: Sequence[str]) -> list[Review]:
    """Review each card of the game, or the named player's."""
    game = session.load().game
    if game.is_result:
        raise illegal("only_totals")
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
