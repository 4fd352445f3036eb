"""Asking the coach about the game in play. Importing this imports NumPy."""

from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.coach.answers import ChanceHistory, Chances, Goal, Hint, Odds
from scorekeeper.coach.cache import coach_for, predictor_for
from scorekeeper.coach.chances.wins import chances_of, history_of
from scorekeeper.coach.hints import hint_for_average, hint_for_goal, seat_to_advise
from scorekeeper.coach.odds import odds_for, odds_of_turn
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice, Throw
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Log
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.standings import play_is_over
from scorekeeper.errors import MalformedError, YachtError, illegal
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_dice, read_throw
from scorekeeper.notation.names import read_any_player
from scorekeeper.session import Session

_USUAL_THROWS = 2
_NOBODY = "An empty card"


def hint(session: Session, words: Sequence[str], goal: Goal | None, throws: int | None) -> Hint:
    """Rank the moves of the named player or of whoever is up, with any dice in the words."""
    cache, listener = session.folder.cache, session.listener
    name, dice = _name_and_dice(session, words)
    if dice:
        game, seat = _with_dice(session, name, dice, throws)
    elif throws is not None:
        raise MalformedError("--throws goes with dice, as in hint 44426 --throws 1.")
    else:
        game = session.load().game
        seat = seat_to_advise(game, read_any_player(name, game.names))
    if goal is None:
        return hint_for_average(coach_for(game.rules, cache, listener), game, seat)
    predictor = predictor_for(game.rules, cache, listener, fills_cache=False)
    with listener.progress("Solving", known_slow=False) as progress:
        return hint_for_goal(predictor, game, seat, goal, progress)


def _name_and_dice(session: Session, words: Sequence[str]) -> tuple[Sequence[str], Throw | None]:
    """Any name that the words open with, and any dice after it."""
    if _are_dice(session, words):
        return [], read_throw(" ".join(words))
    for at in range(1, len(words)):
        with suppress(YachtError):
            return words[:at], read_throw(" ".join(words[at:]))
    return words, None


def _with_dice(
    session: Session, name: Sequence[str], throw: Throw, throws_left: int | None
) -> tuple[Game, int]:
    """The game as if those dice were the player's next throw, and that player's seat.

    With no turn to play, they are the first throw on an empty card.
    """
    game = session.load().game if name or session.has_game() else None
    if game is None or (play_is_over(game) and not name):
        game = new_game(session.rules(None), [_NOBODY])
    seat = seat_to_advise(game, read_any_player(name, game.names))
    player = game.players[seat]
    if throws_left is not None:
        count = THROWS_PER_TURN - throws_left
    elif player.throws and player.throws[-1].dice == throw.dice and player.kept is None:
        count = len(player.throws)  # they are on record already
    else:
        count = min(len(player.throws) + 1, THROWS_PER_TURN)
    thrown = player._replace(throws=(Throw(throw.dice),) * count, keeps=())
    return game.with_turn_of(seat, thrown), seat


def chances(session: Session, target: int | None) -> Chances:
    """Everyone's chance to win, and to reach the target if there is one."""
    game, listener = session.load().game, session.listener
    if game.is_result or game.ended_after:
        raise illegal("only_totals") if game.is_result else illegal("no_chances_once_ended")
    predictor = predictor_for(game.rules, session.folder.cache, listener, fills_cache=True)
    with listener.progress("Working out chances", known_slow=False) as progress:
        return chances_of(predictor, game, target, progress)


def chance_history(session: Session, log: Log) -> ChanceHistory:
    """How the chances moved through a game."""
    rules, listener = log.game.rules, session.listener
    predictor = predictor_for(rules, session.folder.cache, listener, fills_cache=True)
    with listener.progress("Working out chances", known_slow=False) as progress:
        return history_of(predictor, log, progress)


def odds(
    session: Session,
    words: Sequence[str],
    *,
    keep: str | None,
    throws: int | None,
    wanted: Sequence[str],
    rules: str | None,
) -> Odds:
    """The odds for the dice in the words, or for the turn of a named player or whoever is up."""
    kept = None if keep is None else _read_keep(keep)
    if _are_dice(session, words):
        rule_set, hand = session.rules(rules), read_throw(" ".join(words)).dice
        boxes = [read_box(box, rule_set.card) for box in wanted]
        return odds_for(rule_set, hand, throws or _USUAL_THROWS, kept, boxes)
    if not session.has_game():
        raise MalformedError("There is no game to read a turn from; give dice, as in odds 44425.")
    if throws is not None or rules is not None:
        raise MalformedError(
            "A turn in progress has its own throws and rules; to choose others, give dice too, "
            "as in odds 44425 --throws 1."
        )
    game = session.load().game
    player = game.players[seat_to_advise(game, read_any_player(words, game.names))]
    boxes = [read_box(box, game.rules.card) for box in wanted]
    return odds_of_turn(player, game.rules, kept, boxes)


def _are_dice(session: Session, words: Sequence[str]) -> bool:
    """Tell dice from a name. Words that are neither count as whichever they look more like."""
    text = " ".join(words)
    with suppress(YachtError):
        read_throw(text)
        return True
    with suppress(YachtError):
        read_any_player(words, session.load().game.names)
        return False
    return bool(words) and (text[:1].isdigit() or not session.has_game())


def _read_keep(text: str) -> Dice:
    return Dice() if text.casefold() in ("none", "nothing") else read_dice(text)
