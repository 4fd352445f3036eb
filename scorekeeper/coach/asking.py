"""Asking the coach about the game in play. Importing this imports NumPy."""

from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.coach.answers import ChanceHistory, Chances, Goal, Hint, Odds
from scorekeeper.coach.cache import coach_for, predictor_for
from scorekeeper.coach.chances.wins import chances_of, history_of
from scorekeeper.coach.hints import hint_for_average, hint_for_goal, seat_to_advise
from scorekeeper.coach.odds import odds_for, odds_of_turn
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.log import Log
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_dice, read_throw
from scorekeeper.notation.names import read_any_player
from scorekeeper.session import Session

_USUAL_THROWS = 2


def hint(session: Session, name: Sequence[str], goal: Goal | None) -> Hint:
    """Rank the moves of the named player, or of whoever is up."""
    game, cache, listener = session.load().game, session.folder.cache, session.listener
    seat = seat_to_advise(game, read_any_player(name, game.names))
    if goal is None:
        return hint_for_average(coach_for(game.rules, cache, listener), game, seat)
    predictor = predictor_for(game.rules, cache, listener, fills_cache=False)
    with listener.progress("Solving", known_slow=False) as progress:
        return hint_for_goal(predictor, game, seat, goal, progress)


def chances(session: Session, target: int | None) -> Chances:
    """Everyone's chance to win, and to reach the target if there is one."""
    game, listener = session.load().game, session.listener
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
