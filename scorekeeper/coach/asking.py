"""Asking the coach about the game in play. Importing this imports NumPy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.coach import cache
from scorekeeper.coach.advice import Coach, seat_to_advise
from scorekeeper.coach.aims import aims_of
from scorekeeper.coach.answers import Goal, Hint, TurnOdds
from scorekeeper.coach.odds import odds_for, odds_of_turn
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import MalformedError, StorageError, YachtError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_dice, read_throw
from scorekeeper.notation.names import read_any_player
from scorekeeper.session import Listener, Progress, Session

if TYPE_CHECKING:
    from scorekeeper.coach.forecasts import Forecaster
    from scorekeeper.coach.outlooks import Chances
    from scorekeeper.coach.swings import Swings


def coach_for(rules: Rules, folder: Path, listener: Listener, always_caches: bool = False) -> Coach:
    """A quick solve is cached only if asked: for a caller that has slower work to do as well."""
    table = cache.read_solve(folder, rules)
    if table is not None:
        return Coach(rules, table)
    from scorekeeper.coach.solver import solve

    is_slow = cache.is_slow(rules)
    if is_slow:
        listener.note("Working out best play for these rules; this is done once.")
        with listener.progress("Solving", known_slow=True) as progress:
            table = solve(rules, progress)
    else:
        table = solve(rules)
    if always_caches or is_slow:
        with _noting_failure(listener):
            cache.write_solve(folder, rules, table)
    return Coach(rules, table)


def forecaster_for(rules: Rules, folder: Path, listener: Listener, fills_cache: bool) -> Forecaster:
    """Where the spreads of a whole card are few enough, they are all worked out once and kept."""
    from scorekeeper.coach.forecasts import Forecaster

    coach = coach_for(rules, folder, listener, always_caches=True)
    spreads = None if cache.is_slow(rules) else cache.read_spreads(folder, rules)
    if spreads is None and fills_cache and _has_few_spreads(coach):
        from scorekeeper.coach.spreads import every_spread

        with listener.progress("Solving", known_slow=False) as progress:
            spreads = every_spread(coach, progress)
        with _noting_failure(listener):
            cache.write_spreads(folder, rules, spreads)
    return Forecaster(coach, spreads)


def _has_few_spreads(coach: Coach) -> bool:
    from scorekeeper.coach.bounds import bounds_of

    longest = bounds_of(coach, Player("", coach.rules.card, arrival=0)).most + 1
    is_small = coach.positions.count * longest <= cache.MOST_SPREAD_FIGURES
    return is_small and not cache.is_slow(coach.rules)


@contextmanager
def _noting_failure(listener: Listener) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        listener.note(f"The result could not be kept for next time. {error}")


def hint(session: Session, name: Sequence[str], goal: Goal | None) -> Hint:
    game, cache, listener = session.load().game, session.folder.cache, session.listener
    seat = seat_to_advise(game, read_any_player(name, game.names))
    if goal is None:
        return hint_for_average(coach_for(game.rules, cache, listener), game, seat)
    forecaster = forecaster_for(game.rules, cache, listener, fills_cache=False)
    with listener.progress("Solving", known_slow=False) as progress:
        return hint_for_goal(forecaster, game, seat, goal, progress)


def hint_for_average(coach: Coach, game: Game, seat: int) -> Hint:
    player = game.players[seat]
    options = coach.hint(player)
    aims = aims_of(player, list(options), coach.endings(player, player.call), coach.worth(player))
    return Hint(game, player, options, aims)


def hint_for_goal(
    forecaster: Forecaster, game: Game, seat: int, goal: Goal, progress: Progress
) -> Hint:
    from scorekeeper.coach.winning import play_for_goal

    coach, player = forecaster.coach, game.players[seat]
    chances, worth = play_for_goal(forecaster, game, seat, goal.target, progress)
    endings = coach.endings(player, player.call)
    aims = aims_of(player, list(chances), endings, worth or coach.worth(player))
    return Hint(game, player, coach.hint(player), aims, goal, chances)


def chances(session: Session, target: int | None) -> Chances:
    from scorekeeper.coach.outlooks import chances_of

    game = session.load().game
    forecaster = _forecaster(session, game)
    with session.listener.progress("Working out chances", known_slow=False) as progress:
        return chances_of(forecaster, game, target, progress)


def swings(session: Session, log: Log) -> Swings:
    """How the chances moved through a game."""
    from scorekeeper.coach.swings import swings_of

    forecaster = _forecaster(session, log.game)
    with session.listener.progress("Working out chances", known_slow=False) as progress:
        return swings_of(forecaster, log, progress)


def _forecaster(session: Session, game: Game) -> Forecaster:
    return forecaster_for(game.rules, session.folder.cache, session.listener, fills_cache=True)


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
