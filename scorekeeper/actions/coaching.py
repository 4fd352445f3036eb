"""Odds, hints and reviews. Importing this imports NumPy, so callers do it late."""

from collections.abc import Sequence

from scorekeeper.actions.replies import Hint, Reviews, TurnOdds
from scorekeeper.actions.session import Session
from scorekeeper.coach import cache
from scorekeeper.coach.advice import Coach, seat_to_advise
from scorekeeper.coach.review import review_of
from scorekeeper.coach.solver import solve
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import StorageError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_dice, read_throw
from scorekeeper.notation.names import read_player
from scorekeeper.notation.words import argument_words


def odds(
    session: Session,
    dice: Sequence[str],
    *,
    keep: str | None,
    throws: int,
    wanted: Sequence[str],
    rules: str | None,
) -> TurnOdds:
    from scorekeeper.coach.odds import odds_for  # a hint must not wait for fractions

    rule_set = session.rules(rules)
    hand = read_throw(" ".join(dice)).dice
    kept = None if keep is None else _read_keep(keep)
    boxes = [read_box(box, rule_set.card) for box in wanted]
    return TurnOdds(odds_for(rule_set, hand, throws, kept, boxes), rule_set)


def hint(session: Session, name: Sequence[str]) -> Hint:
    game = session.load().game
    player = game.players[seat_to_advise(game, _seat_named(name, game))]
    return Hint(player, _coach(session, game.rules).hint(player), game.rules)


def review(session: Session, name: Sequence[str]) -> Reviews:
    game = session.load().game
    seat = _seat_named(name, game)
    players = game.players if seat is None else [game.players[seat]]
    coach = _coach(session, game.rules)
    return Reviews([review_of(coach, player) for player in players])


def _read_keep(text: str) -> Dice:
    return Dice() if text.casefold() in ("none", "nothing") else read_dice(text)


def _seat_named(name: Sequence[str], game: Game) -> int | None:
    return read_player(argument_words(name), game.names) if name else None


def _coach(session: Session, rules: Rules) -> Coach:
    if not cache.is_slow(rules):
        return Coach(rules, solve(rules))
    table = cache.read_solve(session.folder.cache, rules)
    if table is None:
        session.listener.note("Working out best play for these rules; this is done once.")
        with session.listener.progress("Solving", known_slow=True) as progress:
            table = solve(rules, progress)
        try:
            cache.write_solve(session.folder.cache, rules, table)
        except StorageError as error:
            session.listener.note(f"The result could not be kept for next time. {error}")
    return Coach(rules, table)
