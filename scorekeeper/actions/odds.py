"""The odds of some dice, or of the turn in progress. Importing this imports NumPy."""

from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.actions.replies import TurnOdds
from scorekeeper.actions.session import Session
from scorekeeper.coach.advice import seat_to_advise
from scorekeeper.coach.odds import odds_for, odds_of_turn
from scorekeeper.engine.dice import Dice
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_dice, read_throw
from scorekeeper.notation.names import read_any_player

_USUAL_THROWS = 2


def odds(
    session: Session,
    words: Sequence[str],
    *,
    keep: str | None,
    throws: int | None,
    wanted: Sequence[str],
    rules: str | None,
) -> TurnOdds:
    """The words are dice, a player or nothing."""
    kept = None if keep is None else _read_keep(keep)
    if _are_dice(session, words):
        rule_set, hand = session.rules(rules), read_throw(" ".join(words)).dice
        boxes = [read_box(box, rule_set.card) for box in wanted]
        return TurnOdds(odds_for(rule_set, hand, throws or _USUAL_THROWS, kept, boxes), rule_set)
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
    return TurnOdds(odds_of_turn(player, game.rules, kept, boxes), game.rules, player)


def _are_dice(session: Session, words: Sequence[str]) -> bool:
    """Words that are neither are refused as whichever they look more like."""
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
