"""The chance of each final total, for a player who plays for the average from here on.

A distribution is built backward from a full card, as the solver's table is. Where too many
positions lie ahead for that, it is estimated from seeded games.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorekeeper.coach.chances.turns import MOST_STEPPED, Outcomes, Play, Steps
from scorekeeper.coach.solver.arrays import Indices, Values, Workers, Workspace, first_best, slices
from scorekeeper.coach.solver.lattice import final_hands
from scorekeeper.coach.solver.moves import EQUAL, Coach, endings_of
from scorekeeper.coach.solver.positions import NOWHERE
from scorekeeper.engine.dice import THROWS_PER_TURN, Dice
from scorekeeper.engine.game import Player, total
from scorekeeper.session import Progress

_MOST_POSITIONS = 45_000
"""With an upper bonus, about two seconds' work. A count, so that every machine answers alike."""
GAMES = 24_000
"""The games in an estimate. The players share them, so that it takes about as long."""
_FEWEST_GAMES_EACH = 1000
_STANDARD_ERRORS = 2.58  # the truth is within the margin 99 times in 100
_SEED = 1938
_BLOCK = 256
_FEWEST_FOR_THREADS = 5000
_MOST_MIXED = 100_000  # figures at once, so that they stay in the processor's cache


class Distribution(NamedTuple):
    chances: Values
    """By final total, from zero."""
    expected: float
    """The average final total, which is always exact."""
    margin: float
    """How far out a chance that rests on this may be. It is zero if the chances are exact."""


class _AfterTurn(NamedTuple):
    """Where a card may stand once the turn in progress is over, with the chance of each place."""

    positions: Indices
    earned: Indices
    chances: Values


class DistributionTable(NamedTuple):
    """For some positions, end to end, the chance of each number of points still to come."""

    starts: Indices
    ends: Indices
    """Both by the position's number."""
    chances: Values

    def to_come(self, after: _AfterTurn) -> Values:
        """The chance of each number of points, in the turn in progress and all that follow."""
        lengths = self.ends[after.positions] - self.starts[after.positions]
        mixed = np.zeros((after.earned + lengths).max())
        for position, earned, chance in zip(*(each.tolist() for each in after), strict=True):
            later = self.chances[self.starts[position] : self.ends[position]]
            mixed[earned : earned + len(later)] += chance * later
        return mixed


class Predictor:
    """Finds players' distributions: exactly if that is affordable, and otherwise by estimate."""

    def __init__(self, coach: Coach, whole_table: DistributionTable | None = None) -> None:
        """Take the table of every position, if there is one; otherwise it solves what it needs."""
        self.coach, self._whole_table = coach, whole_table

    def distributions(
        self, players: Sequence[Player], progress: Progress, games: int = GAMES
    ) -> list[Distribution]:
        """Each player's distribution. If not all can be exact, those of the fullest cards are."""
        found: dict[int, Distribution] = {}
        for filled in sorted({len(player.turns) for player in players}):
            fullest = [at for at, player in enumerate(players) if len(player.turns) >= filled]
            if exact := self.exact([players[at] for at in fullest], False, progress):
                found = dict(zip(fullest, exact, strict=True))
                break
        if rest := [at for at in range(len(players)) if at not in found]:
            estimates = self._estimated([players[at] for at in rest], games, progress)
            found |= zip(rest, estimates, strict=True)
        return [found[at] for at in sorted(found)]

    def exact(
        self, players: Sequence[Player], at_any_cost: bool, progress: Progress
    ) -> list[Distribution] | None:
        """Each player's exact distribution, or None if that would take too long."""
        afters = [_after_turn(self.coach, player) for player in players]
        table = self._whole_table
        if table is None:
            wanted = np.concatenate([after.positions for after in afters])
            most = _MOST_POSITIONS if self.coach.rules.upper_bonus and not at_any_cost else math.inf
            table = exact_table(self.coach, wanted, most, progress)
        if table is None:
            return None
        return [
            self._distribution(player, after, table.to_come(after), margin=0)
            for player, after in zip(players, afters, strict=True)
        ]

    def _estimated(
        self, players: list[Player], games: int, progress: Progress
    ) -> list[Distribution]:
        """Estimate from seeded games. Like cards pool theirs, so that luck favours neither."""
        afters = [_after_turn(self.coach, player) for player in players]
        each = max(games // len(players), _FEWEST_GAMES_EACH)
        keys = [tuple(array.tobytes() for array in after) for after in afters]
        different, alike = dict(zip(keys, afters, strict=True)), Counter(keys)
        counts = [each * alike[key] for key in different]
        sampled = _sampled(self.coach, list(different.values()), counts, progress)
        by_key = dict(zip(different, sampled, strict=True))
        margin = _STANDARD_ERRORS * 0.5 / math.sqrt(each)  # an even chance is the least sure
        return [
            self._distribution(player, after, by_key[key], margin)
            for player, after, key in zip(players, afters, keys, strict=True)
        ]

    def _distribution(
        self, player: Player, after: _AfterTurn, to_come: Values, margin: float
    ) -> Distribution:
        so_far = total(player, self.coach.rules)
        chances = np.concatenate([np.zeros(so_far), to_come / to_come.sum()])
        average = float(after.chances @ (after.earned + self.coach.to_come[after.positions]))
        return Distribution(chances, so_far + average, margin)


def _after_turn(coach: Coach, player: Player) -> _AfterTurn:
    """Play out the turn in progress. Between turns the card stays put, and earns nothing."""
    if not player.mid_turn:
        return _AfterTurn(np.array([coach.positions.number_of(player)]), np.array([0]), np.ones(1))
    endings = endings_of(player, player.call, coach.rules)
    to_come = endings.where_allowed(endings.earned + coach.to_come[endings.positions])
    columns, finals = first_best(to_come.T, EQUAL)
    kept, throws = Dice(), THROWS_PER_TURN
    if player.out_of_time:  # nothing is known of the dice, so they count as one throw
        columns, throws = endings.placed_at_once(coach.rules), 1
    elif player.throws:  # as if all five were kept for that throw, which then changed nothing
        kept, throws = player.throws[-1].dice, THROWS_PER_TURN - len(player.throws) + 1
    hands = final_hands(finals[:, None], [kept], throws, EQUAL, Workspace(1, np.float64))[:, 0]
    chances: dict[tuple[int, int], float] = defaultdict(float)
    for row in np.flatnonzero(hands):
        cell = row, columns[row]
        chances[endings.positions[cell], endings.earned[cell]] += hands[row]
    positions, earned = np.array(list(chances)).T
    return _AfterTurn(positions, earned, np.array(list(chances.values())))


def exact_table(
    coach: Coach, wanted: Indices, most: float, progress: Progress
) -> DistributionTable | None:
    """A table of the wanted positions, or None if more than `most` positions lie ahead of them."""
    play = Play(coach.rules, wanted)
    layers = _layers_ahead(play.outcomes, wanted, most)
    if layers is None:
        return None
    starts, ends = np.zeros((2, coach.positions.count), dtype=np.intp)
    is_wanted = np.zeros(coach.positions.count, dtype=bool)
    is_wanted[wanted] = True
    pieces, length = [], 0
    for layer, chances in zip(layers, _by_layer(coach, play, layers, progress), strict=True):
        numbers, kept = layer[is_wanted[layer]], chances[is_wanted[layer]]
        widths = kept.shape[1] - (kept[:, ::-1] > 0).argmax(axis=1)  # without the zeros at the end
        pieces.append(kept[np.arange(kept.shape[1]) < widths[:, None]])
        ends[numbers] = length + widths.cumsum()
        starts[numbers] = ends[numbers] - widths
        length += len(pieces[-1])
    return DistributionTable(starts, ends, np.concatenate(pieces))


def _layers_ahead(outcomes: Outcomes, wanted: Indices, most: float) -> list[Indices] | None:
    """The positions that can follow, by how many boxes are open, from none upward."""
    boxes_open = outcomes.positions.open_boxes(wanted).sum(axis=0)
    layers: list[Indices] = []
    for count in range(boxes_open.max(), -1, -1):
        is_reached = np.zeros(outcomes.positions.count + 1, dtype=bool)
        is_reached[wanted[boxes_open == count]] = True
        for part in slices(len(layers[0]) if layers else 0, MOST_STEPPED):
            is_reached[outcomes.leads_to(layers[0][part])] = True
        layers.insert(0, np.flatnonzero(is_reached[:NOWHERE]))
        if sum(map(len, layers)) > most:
            return None
    return layers


def _by_layer(
    coach: Coach, play: Play, layers: list[Indices], progress: Progress
) -> Iterator[Values]:
    """Each layer's chances, with a row for each position and a column for each number of points."""
    chances: Values = np.ones((len(layers[0]), 1))  # a full card is sure to earn nothing more
    yield chances
    with Workers(sum(map(len, layers[1:])), progress, _FEWEST_FOR_THREADS, _BLOCK) as workers:
        for later, layer in pairwise(layers):
            chances = _one_turn_back(coach, play, layer, later, chances, workers)
            yield chances


def _one_turn_back(
    coach: Coach,
    play: Play,
    layer: Indices,
    later: Indices,
    later_chances: Values,
    workers: Workers,
) -> Values:
    row_of = np.zeros(coach.positions.count, dtype=np.intp)
    row_of[later] = range(len(later))
    most = play.outcomes.most_earned
    width = later_chances.shape[1] + most
    moved = sliding_window_view(np.pad(later_chances, [(0, 0), (most, most)]), width, axis=1)
    chances = np.empty((len(layer), width))

    def solve_block(block: slice) -> int:
        steps, taken = play.for_the_average(layer[block], coach.to_come, workers.space)
        _mix(taken, Steps(row_of[steps.positions], most - steps.earned), moved, chances[block])
        return len(layer[block])

    workers.run(solve_block, slices(len(layer), _BLOCK))
    return chances[:, : np.flatnonzero(chances.any(axis=0))[-1] + 1]


def _mix(chances: Values, cells: Steps, moved: Values, out: Values) -> None:
    """Add up the later distributions, each moved up by what is earned on the way to it."""
    counts = (chances > 0).sum(axis=0)
    taken = np.argsort(chances == 0, axis=0, kind="stable")[: counts.max()]
    weights = np.take_along_axis(chances, taken, 0).T
    rows, offsets = (np.take_along_axis(each, taken, 0).T for each in cells)
    for part in slices(len(out), max(_MOST_MIXED // (len(taken) * out.shape[1]), 1)):
        used = part, slice(counts[part].max())
        np.matmul(weights[used][:, None], moved[rows[used], offsets[used]], out=out[part, None])


def _sampled(
    coach: Coach, afters: Sequence[_AfterTurn], games: Sequence[int], progress: Progress
) -> list[Values]:
    """For each card, the part of that many seeded games that earned each number of points."""
    random = np.random.default_rng(_SEED)
    drawn = [
        (after, random.choice(len(after.chances), count, p=after.chances))
        for after, count in zip(afters, games, strict=True)
    ]
    positions = np.concatenate([after.positions[which] for after, which in drawn])
    earned = np.concatenate([after.earned[which] for after, which in drawn])
    play = Play(coach.rules, positions)
    boxes_open = coach.positions.open_boxes(positions).sum(axis=0)
    draws = np.empty(len(positions))

    def play_a_turn(which: Indices) -> int:
        numbers, columns = np.unique(positions[which], return_inverse=True)
        steps, chances = play.for_the_average(numbers, coach.to_come, workers.space)
        # Laid end to end, each position's chances take up one unit of the line.
        cells = np.flatnonzero(chances.T)
        ends = chances.T.ravel()[cells].cumsum()
        cell = cells[np.minimum(ends.searchsorted(columns + draws[which]), len(cells) - 1)]
        column, outcome = np.divmod(cell, len(chances))
        positions[which] = steps.positions[outcome, column]
        earned[which] += steps.earned[outcome, column]
        return len(which)

    with Workers(int(boxes_open.sum()), progress, _FEWEST_FOR_THREADS, _BLOCK) as workers:
        for count in range(boxes_open.max(), 0, -1):
            random.random(out=draws)
            workers.run(play_a_turn, _in_blocks(np.flatnonzero(boxes_open >= count), positions))
    by_card = np.split(earned, np.cumsum(games)[:-1])
    return [np.bincount(points) / len(points) for points in by_card]


def _in_blocks(games: Indices, positions: Indices) -> list[Indices]:
    """Split up the games. Those in one position share a block, so its turn is solved once."""
    in_order = games[np.argsort(positions[games], kind="stable")]
    firsts = np.unique(positions[in_order], return_index=True)[1]
    return np.split(in_order, firsts[_BLOCK::_BLOCK])
