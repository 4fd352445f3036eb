"""Lessons: what the choices in one entry cost, and what the better move would have brought."""

import numpy as np

from scorekeeper.coach.answers import Choice, Lesson, Move, Prospect
from scorekeeper.coach.hints import likely_boxes
from scorekeeper.coach.reviews import Decision, decisions_in, decisions_of, judge
from scorekeeper.coach.solver.arrays import Workspace, first_best
from scorekeeper.coach.solver.lattice import final_hands
from scorekeeper.coach.solver.moves import EQUAL, Coach, endings_of
from scorekeeper.engine import events
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice, Throw
from scorekeeper.engine.game import Player
from scorekeeper.engine.log import Step
from scorekeeper.engine.rules import Rules


def lesson_in(coach: Coach, step: Step) -> Lesson | None:
    """The lesson of a step; None unless it is part of a turn."""
    if not isinstance(step.event, events.TurnEvent):
        return None
    was, now = step.before.players[step.event.seat], step.after.players[step.event.seat]
    card = was.between_turns(was.turns)
    if step.scorers:
        turn = now.turns[-1]
        made, throws = decisions_of(card, turn, coach.rules), turn.throws
    else:
        made, throws = _decisions_so_far(now, coach.rules), now.throws
    earlier = _decisions_so_far(was, coach.rules)
    choices = [
        _explained(coach, card, each)
        for each in made
        if each not in earlier and not _is_forced(card, each)
    ]
    lacks_dice = bool(step.scorers) and not now.turns[-1].has_dice
    return Lesson(was.name, choices, _unrecorded_keep(coach, was, throws), lacks_dice)


def _decisions_so_far(player: Player, rules: Rules) -> list[Decision]:
    """The decisions of the turn in progress."""
    if not (player.call or player.throws):
        return []
    decisions = decisions_in(player, player.call, player.throws, rules)
    if player.kept is not None:
        keep, throws_left = Move("keep", keep=player.kept), THROWS_PER_TURN - len(player.throws)
        decisions.append(Decision(keep, player.call, player.throws[-1].dice, throws_left))
    return decisions


def _is_forced(card: Player, decision: Decision) -> bool:
    """Whether it puts the final dice in the only box that can take them."""
    has_one_box = decision.call is not None or len(card.open_boxes) == 1
    return decision.made.action == "score" and has_one_box and not decision.throws_left


def _explained(coach: Coach, card: Player, decision: Decision) -> Choice:
    choice = judge(coach, card, decision)
    if not choice.cost:
        return choice
    made, best = (_prospect(coach, card, decision, move) for move in (choice.made, choice.best))
    return choice._replace(
        made_brings=choice.made_brings or made, best_brings=choice.best_brings or best
    )


def _unrecorded_keep(
    coach: Coach, was: Player, throws: tuple[Throw, ...]
) -> tuple[Dice, Move] | None:
    """The dice before a new throw whose keep was not entered, and the best move with them."""
    if not 0 < len(was.throws) < len(throws) or throws[-1].kept is not None or was.kept is not None:
        return None
    dice, card = was.throws[-1].dice, was.between_turns(was.turns)
    options = coach.after_throw(card, was.call, dice, THROWS_PER_TURN - len(was.throws))
    return dice, next(iter(options))


def _prospect(coach: Coach, card: Player, decision: Decision, move: Move) -> Prospect | None:
    """What a call or a keep brings in this turn, under best play from there. None for a box."""
    if move.action == "score":
        return None
    call = decision.call if move.action == "keep" else move.box
    keep, throws = move.keep or Dice(), decision.throws_left
    columns, finals = first_best(coach.worth(card)(call).T, EQUAL)
    hands = final_hands(finals[:, None], [keep], throws, EQUAL, Workspace(1, np.float64))[:, 0]
    earned = endings_of(card, call, coach.rules).earned[np.arange(len(columns)), columns]
    aims = (
        []
        if call
        else likely_boxes(card, coach.rules, [move], coach.worth(card), throws).get(move, [])
    )
    return Prospect(float(hands @ earned), aims)
