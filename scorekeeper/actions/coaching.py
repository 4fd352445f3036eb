"""Hints and chances. Importing this imports NumPy, so callers do it late."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorekeeper.actions.coaches import coach_for, forecaster_for
from scorekeeper.actions.replies import GameChances, Goal, Hint
from scorekeeper.actions.session import Progress, Session
from scorekeeper.coach.advice import Coach, seat_to_advise
from scorekeeper.coach.aims import aims_of
from scorekeeper.engine.game import Game
from scorekeeper.notation.names import read_any_player

if TYPE_CHECKING:  # a plain hint must not wait for these
    from scorekeeper.coach.forecasts import Forecaster
    from scorekeeper.files.chances_story import Story
    from scorekeeper.store.documents import Saved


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


def chances(session: Session, target: int | None) -> GameChances:
    from scorekeeper.coach.outlooks import chances_of

    game = session.load().game
    forecaster = _forecaster(session, game)
    with session.listener.progress("Working out chances", known_slow=False) as progress:
        return GameChances(chances_of(forecaster, game, target, progress))


def story(session: Session, saved: Saved) -> Story | None:
    """None, with a note, for a game that has none."""
    from scorekeeper.coach.swings import swings_of
    from scorekeeper.files.chances_story import story_of

    game, left_out = saved.game, "so the sheet has no chart of chances."
    if len(game.seated) == 1:
        session.listener.note(f"A lone player has nobody to beat, {left_out}")
        return None
    if not game.has_known_order:
        session.listener.note(f"A copied card does not say in which round a box fell, {left_out}")
        return None
    forecaster = _forecaster(session, game)
    with session.listener.progress("Working out chances", known_slow=False) as progress:
        return story_of(game, swings_of(forecaster, saved.log, progress))


def _forecaster(session: Session, game: Game) -> Forecaster:
    return forecaster_for(game.rules, session.folder.cache, session.listener, fills_cache=True)
