"""Coaching that stays on while a game is played. A thread works it out, so no key waits for it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.coach.answers import Commentary, Topics
from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import play_is_over
from scorekeeper.session import Progress

if TYPE_CHECKING:  # NumPy is imported only by the thread, and only once a topic is on
    from scorekeeper.coach.chances.distributions import Predictor

_HEAD_START_SECONDS = 0.03  # for the screen to show the entry first


class _StoppedError(Exception):
    """Nobody wants the answer any more."""


class _Stopper(NamedTuple):
    """A listener that shows nothing, and ends the work when told to."""

    is_stopped: threading.Event

    def note(self, message: str) -> None:
        """Say nothing: the commentary's own place on the screen shows that work is going on."""

    def progress(self, label: str, known_slow: bool) -> AbstractContextManager[Progress]:
        return nullcontext(self.check)

    def check(self, done: int, total: int) -> None:
        if self.is_stopped.is_set():
            raise _StoppedError


class _Task:
    def __init__(self, blank: Commentary) -> None:
        self.found = blank
        self.is_stale, self.is_over = threading.Event(), threading.Event()


class Commentator:
    """Keeps a commentary on the latest game that it was shown, and drops work on earlier ones."""

    def __init__(self, cache: Path) -> None:
        self.topics = Topics()
        self.on_progress: Callable[[], None] = lambda: None
        """Called from the thread, whenever there is more to show."""
        self._cache = cache
        self._task: _Task | None = None
        self._predictor: Predictor | None = None
        self._told: Commentary | None = None
        self._is_closed = threading.Event()

    def about(self, game: Game, wait_seconds: float | None = 0) -> Commentary | None:
        """As much as is known after the wait, which None makes endless. It is never out of date."""
        is_off = play_is_over(game) or game.ended_after  # the solver plays a card to its end
        topics, task = Topics() if is_off else self.topics, self._task
        if task and (task.found.topics, task.found.game) != (topics, game):
            task.is_stale.set()
        if not (topics.hint or topics.chances):
            return None
        if task is None or task.is_stale.is_set():
            earlier, task = task, _Task(Commentary(game, topics))
            self._task, delay = task, _HEAD_START_SECONDS if wait_seconds == 0 else 0
            threading.Thread(target=self._work, args=(task, earlier, delay)).start()
        task.is_over.wait(wait_seconds)
        return task.found

    def news(self, game: Game, wait_seconds: float | None) -> Commentary | None:
        """Give each commentary once, when it is complete, for a prompt that prints it."""
        found = self.about(game, wait_seconds)
        if found is None or not found.is_complete or found is self._told:
            return None
        self._told = found
        return found

    def close(self) -> None:
        self._is_closed.set()
        if self._task:
            self._task.is_stale.set()
            self._task.is_over.wait()

    def _work(self, task: _Task, earlier: _Task | None, delay: float) -> None:
        try:
            if earlier:
                earlier.is_over.wait()
            if not task.is_stale.wait(delay):
                for found in self._stages(task.found, _Stopper(task.is_stale).check):
                    task.found = found
                    self.on_progress()
        except _StoppedError:
            pass
        except Exception as error:  # the scoring must go on
            task.found = task.found._replace(trouble=f"The coach stopped: {error!r}")
            self.on_progress()
        finally:
            task.is_over.set()

    def _stages(self, found: Commentary, progress: Progress) -> Iterator[Commentary]:
        """The commentary as it fills up, with the quickest parts first."""
        from scorekeeper.coach.cache import predictor_for
        from scorekeeper.coach.chances.wins import chances_of
        from scorekeeper.coach.hints import next_hint

        game, topics = found.game, found.topics
        if self._predictor is None or self._predictor.coach.rules != game.rules:
            # A new entry does not stop this, or a quick table would never see it end.
            listener = _Stopper(self._is_closed)
            self._predictor = predictor_for(game.rules, self._cache, listener, fills_cache=True)
        if topics.hint and topics.goal is None:
            found = found._replace(hint=next_hint(self._predictor, game, None, progress))
            yield found
        if topics.chances:
            chances = chances_of(self._predictor, game, topics.target, progress)
            found = found._replace(chances=chances)
            yield found
        if topics.goal:
            yield found._replace(hint=next_hint(self._predictor, game, topics.goal, progress))
