"""Finding the games that stand twice in one file, exactly or with a slip."""

from collections import defaultdict, deque

from scorekeeper.files.import_steps import ImportStep, Pending
from scorekeeper.files.likeness import differ_in_one_total, distance
from scorekeeper.files.twins import UNDATED, Known
from scorekeeper.store.fingerprints import Fingerprint

_MOST_COMPARED_IN_A_FILE = 20
_MOST_DAYS_MISCOPIED = 31


def _latest_few() -> deque[ImportStep]:
    return deque(maxlen=_MOST_COMPARED_IN_A_FILE)


class EarlierInFile:
    """The games so far of one file, of which a later one may be a copy."""

    def __init__(self) -> None:
        self._by_fingerprint: dict[Fingerprint, ImportStep] = {}
        self._by_day: defaultdict[str, deque[ImportStep]] = defaultdict(_latest_few)
        self._by_score: defaultdict[object, deque[ImportStep]] = defaultdict(_latest_few)

    def add(self, step: ImportStep) -> None:
        for score in step.pending.game.sketch.scores:
            self._by_score[score].append(step)
        fingerprint = step.pending.fingerprint
        self._by_fingerprint.setdefault(fingerprint, step)
        if step.pending.game.has_full_cards:
            self._by_fingerprint.setdefault(fingerprint._replace(day=UNDATED), step)
        if step.pending.own_day:
            self._by_day[step.pending.own_day].append(step)

    def same_cards_as(self, pending: Pending) -> ImportStep | None:
        """An earlier game with the same cards or, if they are not full, the same date as well."""
        undated = pending.fingerprint._replace(day=UNDATED)
        step = self._by_fingerprint.get(pending.fingerprint)
        if pending.game.has_full_cards:
            return step or self._by_fingerprint.get(undated)
        is_chance = pending.game.outline.is_result and pending.game.outline.is_solo
        return None if is_chance or (step and are_numbered_apart(pending, step.pending)) else step

    def near(self, pending: Pending) -> ImportStep | None:
        """An earlier game of its day that is nearly the same, and has no other number."""
        for step in self._by_day.get(pending.own_day, ()):
            apart = distance(pending.game.sketch, step.pending.game.sketch, is_same_day=False)
            if apart is not None and not are_numbered_apart(pending, step.pending):
                return step
        return None

    def miscopied_as(self, pending: Pending) -> ImportStep | None:
        """A game on another worksheet, of which one is a result with a slip in a total or date."""
        for step in (it for score in pending.game.sketch.scores for it in self._by_score[score]):
            other = step.pending
            is_elsewhere = other.origin.place.worksheet != pending.origin.place.worksheet
            if (
                is_elsewhere
                and _is_miscopied(pending, other.game)
                and not are_numbered_apart(pending, other)
            ):
                return step
        return None


def _is_miscopied(pending: Pending, other: Known) -> bool:
    """Whether two games that share a player's total differ only by a slip, or by a lone winner."""
    game = pending.game
    if not (game.sketch.is_result or other.sketch.is_result):
        return False
    days_apart = abs((game.filing.date - other.filing.date).days)
    has_a_lone_player = game.outline.is_solo or other.outline.is_solo
    if pending.own_day and not days_apart:
        is_near = distance(game.sketch, other.sketch, is_same_day=True) is not None
        return has_a_lone_player or is_near or differ_in_one_total(game.sketch, other.sketch)
    has_same_totals = game.sketch.scores == other.sketch.scores
    # Among many games, two totals can agree by chance, but three do not.
    is_close = days_apart <= _MOST_DAYS_MISCOPIED or game.filing.date.day == other.filing.date.day
    return has_same_totals and not has_a_lone_player and (is_close or len(game.sketch.cards) > 2)


def are_numbered_apart(one: Pending, other: Pending) -> bool:
    numbers = one.origin.number, other.origin.number
    return all(numbers) and numbers[0] != numbers[1]
